"""Texts in XML: TEI editions and Word documents."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from srstylo.corpus import limits
from srstylo.corpus.documents import Document
from srstylo.corpus.readers.archives import opened
from srstylo.corpus.readers.sources import Source, clean_name

Element = Any

# What the editor or the printer added, and what the author took back.
_EDITORIAL = "note head trailer fw figure del gap"
_BLOCKS = "p l lg div ab item sp speaker stage row opener closer salute signed dateline"
_PARAGRAPH, _JOIN = "\u2029", "\ufdd0"  # marks that outlive the collapsing of white space


def _parse(xml: bytes, file: Source, encoding: str | None = None) -> Element:
    parser = etree.XMLParser(
        encoding=encoding,
        resolve_entities="internal",
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,
    )
    try:
        return etree.fromstring(xml, parser)
    except etree.XMLSyntaxError as error:
        external = " (entities from other files are never loaded)" if "ntity" in error.msg else ""
        raise file.error(f"not well-formed XML: {error.msg}{external}; mend it there") from error


def _tags(names: str) -> list[str]:
    return [f"{{*}}{name}" for name in names.split()]


def read_tei(file: Source) -> Iterator[Document]:
    """The body of each TEI element, with the author and title from its header."""
    # The declared encoding is not believed: editors keep it when they save in another.
    if not (xml := file.read_text().lstrip().encode()):
        return
    root = _parse(xml, file, "utf-8")
    editions = list(root.iter(*_tags("TEI TEI.2")))
    if not editions:
        raise file.error("this XML is not TEI; save its text as .txt")
    for number, edition in enumerate(editions, 1):
        id = file.id if len(editions) == 1 else f"{file.id}:{number}"
        title = re.sub(r"\s*:\s*ELTeC.*", "", _in_header(edition, "title"))
        author = re.sub(r"[\s,]*\([^()]*[\d?][^()]*\)$", "", _in_header(edition, "author"))
        bodies = [it for it in edition.iter("{*}body") if not [*it.iterancestors("{*}body")]]
        text = "\n".join(map(_body_text, bodies))
        fields = {"title": title, "work": title} if title else {"work": id}
        yield Document(id, text, author or None, fields)


def _in_header(edition: Element, tag: str) -> str:
    for place in ("titleStmt", "sourceDesc/"):
        for element in edition.iterfind(f"{{*}}teiHeader//{{*}}{place}/{{*}}{tag}"):
            etree.strip_elements(element, *_tags("note idno birth death date"), with_tail=False)
            if words := " ".join(element.itertext()).split():
                return clean_name(" ".join(words).replace(" ,", ","))
    return ""


def _body_text(body: Element) -> str:
    _drop_apparatus(body)
    for block in body.iter(*_tags(_BLOCKS)):
        block.text = _PARAGRAPH + (block.text or "")
        block.tail = _PARAGRAPH + (block.tail or "")
    for gap in body.iter(*_tags("lb pb cb cell")):
        if gap.get("break") == "no":
            gap.text = _JOIN
        elif not gap.tag.endswith("pb"):
            gap.tail = " " + (gap.tail or "")
    for token in body.iter(*_tags("w pc")):
        join = token.get("join")
        token.text = _JOIN * (join in ("left", "both")) + (token.text or "")
        token.tail = _JOIN * (join in ("right", "both")) + (token.tail or "")
    text = etree.tostring(body, method="text", encoding="unicode", with_tail=False)
    if _JOIN in text:
        text = "".join(piece.strip(" \t\n") for piece in text.split(_JOIN))
    return "\n".join(filter(None, map(_one_line, text.split(_PARAGRAPH))))


def _one_line(paragraph: str) -> str:
    line = paragraph.strip()
    return " ".join(line.split()) if "\n" in line or "  " in line or "\t" in line else line


def _drop_apparatus(body: Element) -> None:
    for element in body.iter(*_tags("div ref sic rdg reg expan")):
        tag, parent = etree.QName(element).localname, element.getparent()
        is_alternative = len(parent) > 1 and etree.QName(parent).localname == "choice"
        if (
            (tag == "div" and element.get("type") == "notes")
            or (tag == "ref" and re.fullmatch(r"[\d\W]*", "".join(element.itertext())))
            or (tag == "rdg" and element.getprevious() is not None)
            or (tag in ("sic", "reg", "expan") and is_alternative)
        ):
            element.tag = "note"
    etree.strip_elements(body, *_tags(_EDITORIAL), with_tail=False)


_DOCX_CHARACTERS = {"p": "\n", "br": "\n", "cr": "\n", "tab": "\t", "noBreakHyphen": "-"}


def read_docx(file: Source) -> Iterator[Document]:
    """The paragraphs as they read with changes accepted, without notes, comments or headers.

    Word's own "author" is whoever owned the computer, so it is not used.
    """
    with opened(file, "Word document") as archive:
        names = [
            name for name in archive.namelist() if re.fullmatch(r"word/document\d*\.xml", name)
        ]
        if not names:
            raise file.error("not a Word document; save it again as .docx")
        limits.check_size(file.name, archive.getinfo(names[0]).file_size, limits.WHOLE_BYTES)
        root = _parse(archive.read(names[0]), file)
    etree.strip_elements(root, *_tags("pPr del moveFrom Fallback"))
    pieces = [
        _DOCX_CHARACTERS.get(element.tag.rpartition("}")[2]) or element.text or ""
        for element in root.iter("{*}t", *_tags(" ".join(_DOCX_CHARACTERS)))
    ]
    yield Document(file.id, "".join(pieces).removeprefix("\n"))
