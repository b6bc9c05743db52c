"""Copies of Word, OpenDocument and EPUB files with other text and the same formatting."""

import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

from srstylo.corpus.readers import opendocument, word
from srstylo.corpus.readers.archives import opened
from srstylo.corpus.readers.sources import Source
from srstylo.corpus.readers.xml import Element, name_of, parse, read_part, serialized, tags
from srstylo.corpus.streams import text_in
from srstylo.text.runs import Change, change_runs
from srstylo.text.transliteration.latin import script_of

_WORD_PARTS = r"word/(?:document|footnotes|endnotes|comments|header|footer)\d*\.xml"
_KEEP_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_WORD_LANGUAGES = {"cyrillic": "sr-Cyrl-RS", "latin": "sr-Latn-RS"}


class _Slot(NamedTuple):
    """Where XML keeps a run of text: an element's `text` or its `tail`."""

    element: Element
    side: str = "text"


def rewrite(file: Source, output: Path, change: Change) -> None:
    changed_parts = {"odt": _opendocument, "epub": _book}.get(file.ending, _word)
    with opened(file, f".{file.ending} file") as archive, ZipFile(output, "w") as copy:
        parts = changed_parts(archive, file, change)
        for member in archive.infolist():
            name = member.filename
            data = parts[name] if name in parts else read_part(archive, name, file)
            copy.writestr(name, data, member.compress_type)


def _change_slots(slots: list[_Slot | None], change: Change) -> str:
    """Change the text as one, with None for a break in it, and return it."""
    runs = [(getattr(*slot) or "") if slot else "\n" for slot in slots]
    changed = change_runs(runs, change)
    for slot, old, new in zip(slots, runs, changed, strict=True):
        if slot and new != old:
            setattr(*slot, new)
    return "".join(changed)


def _word(archive: ZipFile, file: Source, change: Change) -> dict[str, bytes]:
    word.main_part(archive, file)
    names = [it for it in archive.namelist() if re.fullmatch(f"{_WORD_PARTS}|word/styles.xml", it)]
    roots = {name: parse(read_part(archive, name, file), file) for name in names}
    slots = [slot for root in roots.values() for slot in _word_slots(root)]
    text = _change_slots(slots, change)
    for element, _ in filter(None, slots):
        if element.text and element.text != element.text.strip():
            element.set(_KEEP_SPACE, "preserve")
    # Or Word would check the spelling in the old script, and underline every word.
    if language := _WORD_LANGUAGES.get(str(script_of(text))):
        for element in (it for root in roots.values() for it in root.iter("{*}lang")):
            for key, value in element.items():
                if re.fullmatch("sr-(?:Cyrl|Latn)-(?:RS|CS)", value):
                    element.set(key, language)
    return {name: serialized(root) for name, root in roots.items()}


def _word_slots(root: Element) -> Iterator[_Slot | None]:
    for paragraph in root.iter("{*}p"):
        is_nested = paragraph.find(".//{*}p") is not None
        for wanted in ("t", "delText"):  # deleted text is changed too, but is no part of a word
            for element in paragraph.iter(*tags(" ".join([wanted, *word.CHARACTERS]))):
                if not is_nested or next(element.iterancestors("{*}p")) is paragraph:
                    yield _Slot(element) if name_of(element) == wanted else None
            yield None


def _opendocument(archive: ZipFile, file: Source, change: Change) -> dict[str, bytes]:
    names = ["content.xml", *(it for it in archive.namelist() if it == "styles.xml")]
    roots = {it: opendocument.content_of(read_part(archive, it, file), file) for it in names}
    paragraphs = [it for root in roots.values() for it in root.iter(*opendocument.PARAGRAPHS)]
    _change_slots([slot for it in paragraphs for slot in (*_inline_slots(it), None)], change)
    return {name: serialized(root) for name, root in roots.items()}


def _inline_slots(element: Element) -> Iterator[_Slot | None]:
    yield _Slot(element)
    for child in element:
        if name_of(child) in opendocument.CHARACTERS:
            yield None
        elif opendocument.is_inline(child):
            yield from _inline_slots(child)
        yield _Slot(child, "tail")


def _book(archive: ZipFile, file: Source, change: Change) -> dict[str, bytes]:
    from srstylo.corpus.readers.webpages import chapter_names

    pages = [it for it in archive.namelist() if re.search(r"(?i)\.(?:x?html?|ncx)$", it)]
    parts = {}
    for name in {*chapter_names(archive, file), *pages}:
        markup = text_in(BytesIO(read_part(archive, name, file)), file.name)
        parts[name] = "".join(map(change, markup)).encode()
    return parts
