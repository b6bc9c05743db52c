"""Word documents."""

import re
from collections.abc import Iterator
from zipfile import ZipFile

from lxml import etree

from srstylo.corpus.documents import Document
from srstylo.corpus.readers.archives import opened
from srstylo.corpus.readers.sources import COMMENTS, FOOTNOTES, HEADS, UNSEEN, Source
from srstylo.corpus.readers.xml import Element, name_of, parse, read_part, tags
from srstylo.errors import SrstyloError
from srstylo.messages import tr

CHARACTERS = {"br": "\n", "cr": "\n", "tab": "\t", "ptab": "\t", "noBreakHyphen": "-"}
_OTHER_PARTS = {"footnotes": FOOTNOTES, "endnotes": FOOTNOTES, "comments": COMMENTS}
_OTHER_PARTS |= {"header": HEADS, "footer": HEADS}


def read_docx(file: Source) -> Iterator[Document]:
    """The paragraphs as they read with changes accepted, without notes, comments or headers.

    Word's own "author" is whoever owned the computer, so it is not used.
    """
    with opened(file, tr("Word document")) as archive:
        root = parse(read_part(archive, main_part(archive, file), file), file)
        hidden_styles = _hidden_styles(archive, file)
        _record_other_parts(archive, file)
    _choose_alternatives(root)
    _drop_unseen(root, hidden_styles, file)
    # A text box is anchored inside a paragraph, often in mid-sentence. It is read after it.
    for box in reversed(list(root.iter("{*}txbxContent"))):
        for anchor in list(box.iterancestors("{*}p"))[:1]:
            anchor.addnext(box)
    _join_paragraphs(root)
    etree.strip_elements(root, *tags("pPr del moveFrom rt"))
    written = {"p": "\n", **CHARACTERS}
    pieces = [
        written.get(name_of(element)) or element.text or ""
        for element in root.iter("{*}t", *tags(" ".join(written)))
    ]
    yield Document(file.id, "".join(pieces).removeprefix("\n"))


def _record_other_parts(archive: ZipFile, file: Source) -> None:
    for name in archive.namelist():
        if part := re.fullmatch(rf"word/({'|'.join(_OTHER_PARTS)})\d*\.xml", name):
            try:
                root = parse(read_part(archive, name, file), file)
            except SrstyloError:  # the text is whole without it
                continue
            _choose_alternatives(root)
            for item in root if part[1].endswith("s") else [root]:
                file.omit(_OTHER_PARTS[part[1]], _written(item))


def _written(element: Element) -> str:
    pieces = element.iter(*tags("t delText p tab br"))
    return "".join(it.text or "" if name_of(it) in ("t", "delText") else " " for it in pieces)


def main_part(archive: ZipFile, file: Source) -> str:
    for name in archive.namelist():
        if re.fullmatch(r"word/document\d*\.xml", name):
            return name
    raise file.error(tr("not a Word document; save it again as .docx"))


def _value(element: Element, name: str = "val") -> str | None:
    return element.get(element.tag.removesuffix(name_of(element)) + name)


def _is_on(switch: Element) -> bool:
    return _value(switch) not in ("0", "false", "off")


def _hidden_styles(archive: ZipFile, file: Source) -> set[str | None]:
    name = "word/styles.xml"
    if name not in archive.namelist() or b"vanish" not in (xml := read_part(archive, name, file)):
        return set()
    switches = parse(xml, file).iterfind("{*}style/{*}rPr/{*}vanish")
    return {_value(it.getparent().getparent(), "styleId") for it in switches if _is_on(it)}


def _choose_alternatives(root: Element) -> None:
    """Word writes some things twice, for new programs and old. An emoji is text only for old."""
    for group in list(root.iter("{*}AlternateContent")):
        for other in sorted(group, key=lambda it: it.find(".//{*}t") is None)[1:]:
            group.remove(other)


def _drop_unseen(root: Element, hidden_styles: set[str | None], file: Source) -> None:
    """Drop hidden text and deleted rows."""
    hidden = {it.getparent().getparent(): _is_on(it) for it in root.iter("{*}vanish")}
    for style in root.iter(*tags("rStyle pStyle")) if hidden_styles else ():
        if _value(style) in hidden_styles:
            for run in style.getparent().getparent().iter("{*}r"):
                hidden.setdefault(run, True)
    runs = [it for it, is_hidden in hidden.items() if is_hidden and name_of(it) == "r"]
    rows = [it.getparent() for it in root.iter("{*}trPr") if it.find("{*}del") is not None]
    for element in runs + rows:
        file.omit(UNSEEN, _written(element))
        element.clear()
    for element in root.iter("{*}del"):
        file.omit(UNSEEN, _written(element))


def _join_paragraphs(root: Element) -> None:
    """A paragraph whose closing mark was deleted or hidden runs on into the next."""
    for mark in list(root.iter(*tags("del moveFrom vanish"))):
        above = list(mark.iterancestors())[:3]
        if [*map(name_of, above)] == ["rPr", "pPr", "p"] and _is_on(mark):
            following = next(above[2].itersiblings(*tags("p tbl run-on")), None)
            if following is not None and name_of(following) == "p":
                following.tag = "run-on"
