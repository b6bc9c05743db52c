"""Copies of Word, OpenDocument and EPUB files with other prose and the same formatting."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

from srstylo.corpus.non_prose import Styles, attribute, opendocument_styles, word_styles
from srstylo.corpus.readers import opendocument, word
from srstylo.corpus.readers.archives import opened
from srstylo.corpus.readers.sources import Source
from srstylo.corpus.readers.xml import Element, name_of, parse, read_part, serialized, tags
from srstylo.corpus.soft_hyphens import mark_soft_hyphens
from srstylo.corpus.streams import changed_text, text_in
from srstylo.errors import note
from srstylo.text import syntaxes
from srstylo.text.marks import SOFT_HYPHEN
from srstylo.text.runs import Change, change_runs
from srstylo.text.script_tags import new_script, retagged

_WORD_PARTS = (
    r"word/(?:document|footnotes|endnotes|comments|header|footer|styles|settings"
    r"|diagrams/(?:data|drawing))\d*\.xml|docProps/core\.xml"
)
_WORD = "wordprocessingml"
_KEEP_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_DUBLIN_CORE = "{http://purl.org/dc/elements/1.1/}"
_DESCRIBING = "title subject description"
_FORMATTING = "{urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"


class _Slot(NamedTuple):
    """Where XML keeps a run of text: an element's `text` or its `tail`."""

    element: Element
    side: str = "text"
    kind: str = "prose"


# A string is a character that the document writes as an element, such as a line break.
_Slots = Iterable[_Slot | str]


def rewrite(file: Source, output: Path, change: Change) -> None:
    with opened(file, f".{file.ending} file") as archive, ZipFile(output, "w") as copy:
        parts = (_book if file.ending == "epub" else _document)(archive, file, change)
        for member in archive.infolist():
            name = member.filename
            data = parts[name] if name in parts else read_part(archive, name, file)
            copy.writestr(name, data, member.compress_type)


def has_code(file: Source) -> bool:
    """Whether a document marks some of its text as code or equations, which reading would hide."""
    with opened(file, f".{file.ending} file") as archive:
        if file.ending == "epub":
            pages = (read_part(archive, name, file) for name in _pages(archive, file))
            return any(re.search(rb"<(?:\w+:)?(?:code|kbd|samp|var|tt|math)\b", it) for it in pages)
        slots = _parts_and_slots(archive, file)[1]
        return bool(_kept_kinds(slots) & {it.kind for it in slots if isinstance(it, _Slot)})


def _document(archive: ZipFile, file: Source, change: Change) -> dict[str, bytes]:
    roots, slots = _parts_and_slots(archive, file)
    texts = [it.element for it in slots if isinstance(it, _Slot) and _WORD in it.element.tag]
    unbroken = [it for it in texts if SOFT_HYPHEN not in (it.text or "")]
    script = _change_slots(slots, change, file)
    for element in texts:
        if element.text != (element.text or "").strip():
            element.set(_KEEP_SPACE, "preserve")
    if broken := {it for it in unbroken if SOFT_HYPHEN in (it.text or "")}:
        mark_soft_hyphens(roots.values(), broken)
    for root in roots.values() if script else ():
        _declare(root, str(script))
    return {name: serialized(root) for name, root in roots.items()}


def _parts_and_slots(
    archive: ZipFile, file: Source
) -> tuple[dict[str, Element], list[_Slot | str]]:
    if file.ending == "odt":
        names = [
            "content.xml",
            *(it for it in archive.namelist() if it in ("styles.xml", "meta.xml")),
        ]
        roots = {it: opendocument.content_of(read_part(archive, it, file), file) for it in names}
        styles, slots_of = opendocument_styles(roots.values()), _opendocument_slots
    else:
        word.main_part(archive, file)
        names = [it for it in archive.namelist() if re.fullmatch(_WORD_PARTS, it)]
        roots = {name: parse(read_part(archive, name, file), file) for name in names}
        styles, slots_of = word_styles(roots.values()), _word_slots
    return roots, [
        slot
        for root in roots.values()
        for slot in (*slots_of(root, styles), *_described(root, _DESCRIBING))
    ]


def _text_of(slot: _Slot | str) -> str:
    return slot if isinstance(slot, str) else getattr(slot.element, slot.side) or ""


def _kept_kinds(slots: _Slots) -> set[str]:
    """A typewriter's font marks code, unless it is the font of the document itself."""
    sizes: Counter[str] = Counter()
    for slot in slots:
        if isinstance(slot, _Slot):
            sizes[slot.kind] += len(_text_of(slot))
    return {"code", "typed"} if sizes["typed"] < sizes["prose"] else {"code"}


def _change_slots(slots: list[_Slot | str], change: Change, file: Source) -> str | None:
    """Change the prose as one text. Returns its script, if that is new."""
    kept = _kept_kinds(slots)
    slots = [it for it in slots if _text_of(it)]
    if typed := [it for it in slots if isinstance(it, _Slot) and it.kind in kept - {"code"}]:
        note(
            "{name}: text in a typewriter's font was taken for code and left as it is, such as "
            "'{text}'; give it another font to change it",
            name=file.name,
            text=max(map(_text_of, typed), key=len).strip()[:40],
        )
    slots = ["0" if isinstance(it, _Slot) and it.kind in kept else it for it in slots]
    runs = list(map(_text_of, slots))
    changed = change_runs(runs, change, syntaxes.document("".join(runs)))
    for slot, old, new in zip(slots, runs, changed, strict=True):
        if isinstance(slot, _Slot) and new != old:
            # A title is searched for, and a diagram has no soft hyphens.
            is_whole = _DUBLIN_CORE in slot.element.tag or "drawingml" in slot.element.tag
            setattr(slot.element, slot.side, new.replace(SOFT_HYPHEN, "") if is_whole else new)
    return new_script("".join(runs), "".join(changed))


def _described(root: Element, names: str) -> Iterator[_Slot | str]:
    for element in root.iter(*(_DUBLIN_CORE + name for name in names.split())):
        yield from (_Slot(element), "\n")


def _declare(root: Element, script: str) -> None:
    """Or the spelling would be checked in the old script, and every word underlined."""
    for element in root.iter(f"{_DUBLIN_CORE}language"):
        element.text = retagged(element.text or "", script)
    for element in root.iter(*tags("lang themeFontLang text-properties package")):
        for key, value in element.items():
            element.set(key, retagged(value, script))
        if attribute(element, "language") in ("sr", "sh"):
            _declare_in_style(element, script)


def _declare_in_style(properties: Element, script: str) -> None:
    """To LibreOffice, Serbian with no script named is Cyrillic, and Serbo-Croatian is Latin."""
    country = attribute(properties, "country").replace("none", "")
    properties.set(f"{_FORMATTING}language", "sr")
    properties.set(f"{_FORMATTING}script", script)
    properties.set(f"{_STYLE}rfc-language-tag", f"sr-{script}-{country}".rstrip("-"))


def _word_slots(root: Element, styles: Styles) -> Iterator[_Slot | str]:
    for paragraph in root.iter("{*}p"):
        is_nested = paragraph.find(".//{*}p") is not None
        style = attribute(paragraph.find("{*}pPr/{*}pStyle"), "val")
        for wanted in ("t", "delText"):  # deleted text is changed too, but is no part of a word
            for element in paragraph.iter(*tags(" ".join([wanted, *word.CHARACTERS]))):
                if is_nested and next(element.iterancestors("{*}p")) is not paragraph:
                    continue
                if name_of(element) != wanted:
                    yield word.CHARACTERS[name_of(element)]
                elif element.tag.endswith("math}t"):
                    yield _Slot(element, kind="code")
                else:
                    run = element.getparent()
                    font = attribute(run.find("{*}rPr/{*}rFonts"), "ascii")
                    own_style = attribute(run.find("{*}rPr/{*}rStyle"), "val")
                    yield _Slot(element, kind=styles.kind(font, own_style, style))
            yield "\n"


def _opendocument_slots(root: Element, styles: Styles) -> Iterator[_Slot | str]:
    for paragraph in root.iter(*opendocument.PARAGRAPHS):
        yield from _inline_slots(paragraph, styles, ())
        yield "\n"


def _inline_slots(
    element: Element, styles: Styles, outer: tuple[str, ...]
) -> Iterator[_Slot | str]:
    names = attribute(element, "style-name"), *outer
    kind = styles.kind("", *names)
    yield _Slot(element, "text", kind)
    for child in element:
        if name_of(child) in opendocument.CHARACTERS:
            yield opendocument.CHARACTERS[name_of(child)]
        elif opendocument.is_inline(child):
            yield from _inline_slots(child, styles, names)
        yield _Slot(child, "tail", kind)


def _pages(archive: ZipFile, file: Source) -> set[str]:
    from srstylo.corpus.readers.webpages import chapter_names

    pages = [it for it in archive.namelist() if re.search(r"(?i)\.(?:x?html?|ncx)$", it)]
    return {*chapter_names(archive, file), *pages}


def _book(archive: ZipFile, file: Source, change: Change) -> dict[str, bytes]:
    parts, scripts = {}, Counter[str | None]()
    for name in _pages(archive, file):
        old = "".join(text_in(BytesIO(read_part(archive, name, file)), file.name))
        new = "".join(changed_text([old], change, ".xhtml"))
        parts[name] = new.encode()
        scripts[new_script(old, new)] += len(old)
    script = max(filter(None, scripts), key=scripts.__getitem__, default=None)
    for name in (it for it in archive.namelist() if it.lower().endswith(".opf")):
        root = parse(read_part(archive, name, file), file)
        slots = [*_described(root, f"{_DESCRIBING} creator contributor publisher")]
        if declared := _change_slots(slots, change, file) or script:
            _declare(root, declared)
        parts[name] = serialized(root)
    return parts
