"""Word documents."""

import re
from collections.abc import Iterator
from zipfile import ZipFile

from lxml import etree

from srstylo.corpus.documents import Document
from srstylo.corpus.readers.archives import opened
from srstylo.corpus.readers.sources import Source
from srstylo.corpus.readers.xml import Element, name_of, parse, read_part, tags
from srstylo.messages import tr

CHARACTERS = {"br": "\n", "cr": "\n", "tab": "\t", "ptab": "\t", "noBreakHyphen": "-"}


def read_docx(file: Source) -> Iterator[Document]:
    """The paragraphs as they read with changes accepted, without notes, comments or headers.

    Word's own "author" is whoever owned the computer, so it is not used.
    """
    with opened(file, tr("Word document")) as archive:
        root = parse(read_part(archive, main_part(archive, file), file), file)
        hidden_styles = _hidden_styles(archive, file)
    _choose_alternatives(root)
    _drop_unseen(root, hidden_styles)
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


def _drop_unseen(root: Element, hidden_styles: set[str | None]) -> None:
    """Drop hidden text and deleted rows."""
    hidden = {it.getparent().getparent(): _is_on(it) for it in root.iter("{*}vanish")}
    for style in root.iter(*tags("rStyle pStyle")) if hidden_styles else ():
        if _value(style) in hidden_styles:
            for run in style.getparent().getparent().iter("{*}r"):
                hidden.setdefault(run, True)
    runs = [it for it, is_hidden in hidden.items() if is_hidden and name_of(it) == "r"]
    rows = [it.getparent() for it in root.iter("{*}trPr") if it.find("{*}del") is not None]
    for element in runs + rows:
        element.clear()


def _join_paragraphs(root: Element) -> None:
    """A paragraph whose closing mark was deleted or hidden runs on into the next."""
    for mark in list(root.iter(*tags("del moveFrom vanish"))):
        above = list(mark.iterancestors())[:3]
        if [*map(name_of, above)] == ["rPr", "pPr", "p"] and _is_on(mark):
            following = next(above[2].itersiblings(*tags("p tbl run-on")), None)
            if following is not None and name_of(following) == "p":
                following.tag = "run-on"
