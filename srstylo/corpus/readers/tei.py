"""TEI editions: what the author wrote, what the header says of it, and any annotation."""

import re
from collections.abc import Iterator
from functools import partial

from lxml import etree

from srstylo.corpus.documents import Document, author_key
from srstylo.corpus.readers.exported import from_tei
from srstylo.corpus.readers.loose_xml import well_formed
from srstylo.corpus.readers.sources import FOOTNOTES, HEADS, UNSEEN, Source, clean_name, is_blank
from srstylo.corpus.readers.tei_annotation import as_conllu
from srstylo.corpus.readers.xml import Element, name_of, parse, tags
from srstylo.errors import SrstyloError
from srstylo.messages import tr
from srstylo.text.codepage import LOWER
from srstylo.text.marks import DIVIDING_HYPHENS

# What the editor, the printer or the transcriber added, and what the author took back.
_EDITORIAL = (
    "note head trailer fw figure del gap surplus witDetail wit desc incident kinesic vocal writing"
)
_OMISSIONS = {
    "note": FOOTNOTES,
    "fw": HEADS,
    "del": UNSEEN,
    **dict.fromkeys(["head", "trailer", "figure"], tr("headings and captions")),
    **dict.fromkeys(
        ["desc", "incident", "kinesic", "vocal", "writing"], tr("transcribers' remarks")
    ),
}
_BLOCKS = "p l lg div ab item sp u speaker stage row opener closer salute signed dateline"
# Of alternatives, the author's spelling is read, with misprints corrected.
_PREFERRED = ("lem", "corr", "orig", "abbr")
# Marks that outlive the collapsing of white space.
_PARAGRAPH, _JOIN, _INSIDE_A_WORD, _LINE, _TRUE_HYPHEN = "\u2029\ufdd0\ufdd1\ufdd2\ufdd3"
_XINCLUDE = "{http://www.w3.org/2001/XInclude}include"


def read_tei(file: Source) -> Iterator[Document]:
    """The body of each TEI element, described by its own header or by that of its corpus."""
    if (root := parse_tei(file)) is None:
        return
    if any(not [*it.iterancestors("{*}teiHeader")] for it in root.iter(_XINCLUDE)):
        raise file.error(
            tr(
                "it takes text from other files with xi:include, which is not followed; name "
                "those files, or their folder"
            )
        )
    editions = list(root.iter(*tags("TEI TEI.2")))
    if not editions:
        raise file.error(tr("this XML is not TEI; save its text as .txt"))
    for number, edition in enumerate(editions, 1):
        id = file.id if len(editions) == 1 else f"{file.id}:{number}"
        yield from_tei(edition, partial(_document, edition, id, file))


def parse_tei(file: Source) -> Element | None:
    """The root, or None for an empty file. Stray marks and unpaired tags are put up with."""
    if not (text := file.read_text()).strip():
        return None
    try:
        # The declared encoding is not believed: editors keep it when they save in another.
        return parse(text.lstrip().encode(), file, "utf-8")
    except SrstyloError:
        return parse(well_formed(text.lstrip()).encode(), file, "utf-8")


def _document(edition: Element, id: str, file: Source) -> Document:
    titles, authors = _in_header(edition, "title"), _authors(edition)
    title = re.sub(r"\s*:\s*ELTeC.*", "", titles[0]) if titles else ""
    bodies = [it for it in edition.iter("{*}body") if not [*it.iterancestors("{*}body")]]
    text = "\n".join(_body_text(body, file) for body in bodies)
    fields = {
        "title": title,
        "work": title or id,
        "coauthors": "; ".join(authors) if len(authors) > 1 else "",
        "gender": _key(edition, "authorGender"),
        "year": _year(edition),
        "period": _key(edition, "timeSlot"),
        "conllu": as_conllu(bodies, text),
    }
    author = authors[0] if len(authors) == 1 else None
    return Document(id, text, author, {name: value for name, value in fields.items() if value})


def _authors(edition: Element) -> list[str]:
    """Each author once, without the years of life."""
    owners = [edition, *edition.iterancestors("{*}teiCorpus")]
    found = next(filter(None, (_in_header(owner, "author") for owner in owners)), [])
    distinct: dict[str, str] = {}
    for name in (re.sub(r"[\s,]*\([^()]*[\d?][^()]*\)$", "", it) for it in found):
        distinct.setdefault(author_key(name), name)
    return list(filter(None, distinct.values()))


def _in_header(owner: Element, tag: str) -> list[str]:
    """The entries of the first statement that has any."""
    for place in ("titleStmt", "sourceDesc/"):
        for first in owner.iterfind(f"{{*}}teiHeader//{{*}}{place}/{{*}}{tag}"):
            if entries := list(
                filter(None, map(_entry, first.getparent().iterchildren(first.tag)))
            ):
                return entries
    return []


def _entry(element: Element) -> str:
    etree.strip_elements(element, *tags("note idno birth death date"), with_tail=False)
    return clean_name(" ".join(" ".join(element.itertext()).split()).replace(" ,", ","))


def _key(edition: Element, tag: str) -> str:
    element = edition.find(f"{{*}}teiHeader//{{*}}{tag}")
    return "" if element is None else element.get("key", "")


def _year(edition: Element) -> str:
    """The year of the first edition, or else of the writing, or else of the source."""
    for place in ("bibl[@type='firstEdition']", "creation", "sourceDesc"):
        for date in edition.iterfind(f"{{*}}teiHeader//{{*}}{place}//{{*}}date"):
            if year := re.search(r"\d{4}", f"{date.get('when')} {''.join(date.itertext())}"):
                return year[0]
    return ""


def _body_text(body: Element, file: Source) -> str:
    _record_omissions(body, file)
    _drop_apparatus(body)
    _mark_paragraphs(body)
    for gap in body.iter(*tags("lb pb cb cell")):
        if gap.get("break") == "no":
            gap.text = _INSIDE_A_WORD
        elif name_of(gap) != "pb":
            gap.tail = (" " if name_of(gap) == "cell" else _LINE) + (gap.tail or "")
    for token in body.iter(*tags("w pc")):
        if (join := token.get("join")) in ("left", "both"):
            token.text = _JOIN + (token.text or "")
        if join in ("right", "both"):
            token.tail = _JOIN + (token.tail or "")
        if token.get("force") == "strong":
            token.tail = _TRUE_HYPHEN + (token.tail or "")
    text = _rejoined(etree.tostring(body, method="text", encoding="unicode", with_tail=False))
    return "\n".join(filter(None, map(_one_line, text.split(_PARAGRAPH))))


def _mark_paragraphs(body: Element) -> None:
    for block in body.iter(*tags(_BLOCKS)):
        # The marks go outside the block, since rewriting its own long text is slow.
        if (before := block.getprevious()) is None:
            block.getparent().text = (block.getparent().text or "") + _PARAGRAPH
        elif before.tag != block.tag or not is_blank(before.tail):
            before.tail = (before.tail or "") + _PARAGRAPH
        block.tail = _PARAGRAPH + (block.tail or "")


def _rejoined(text: str) -> str:
    """The text with its words whole, and without the hyphens that only end a line."""
    if _LINE in text or _INSIDE_A_WORD in text:
        gap = f"[ \t\n{_JOIN}]*+"
        broken = f"(?:{_INSIDE_A_WORD}|{_LINE}(?={gap}[{LOWER}]))"
        text = re.sub(rf"[{DIVIDING_HYPHENS}](?<=[\w{_JOIN}].){gap}{broken}", _JOIN, text)
    text = text.replace(_INSIDE_A_WORD, _JOIN).replace(_LINE, " ").replace(_TRUE_HYPHEN, "")
    if _JOIN in text:
        text = "".join(piece.strip(" \t\n") for piece in text.split(_JOIN))
    return text


def _one_line(paragraph: str) -> str:
    line = paragraph.strip()
    return " ".join(line.split()) if "\n" in line or "  " in line or "\t" in line else line


def _record_omissions(body: Element, file: Source) -> None:
    for element in body.iter(*tags(" ".join(_OMISSIONS))):
        if not any(name_of(it) in _OMISSIONS for it in element.iterancestors()):
            file.omit(_OMISSIONS[name_of(element)], "".join(element.itertext()))


def _drop_apparatus(body: Element) -> None:
    for element in list(body.iter(*tags("div ref choice app rdgGrp subst"))):
        name = name_of(element)
        if name not in ("div", "ref"):
            _keep_one_reading(element)
        elif (name == "div" and element.get("type") == "notes") or (
            name == "ref" and re.fullmatch(r"[\d\W]*", "".join(element.itertext()))
        ):
            element.tag = "note"
    etree.strip_elements(body, *tags(_EDITORIAL), with_tail=False)


def _keep_one_reading(group: Element) -> None:
    # These elements hold no text of their own, so any space in them is the file's indentation.
    if is_blank(group.text):
        group.text = None
    for child in group:
        if is_blank(child.tail):
            child.tail = None
    if name_of(group) != "subst":
        readings = [it for it in group if name_of(it) not in _EDITORIAL.split()]
        for other in sorted(readings, key=_is_preferred, reverse=True)[1:]:
            other.tag = "note"


def _is_preferred(reading: Element) -> bool:
    return name_of(reading) in _PREFERRED or reading.find("{*}lem") is not None
