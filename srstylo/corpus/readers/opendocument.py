"""OpenDocument text, as LibreOffice saves it."""

from collections.abc import Iterator
from contextlib import suppress

from lxml import etree

from srstylo.corpus.documents import Document
from srstylo.corpus.readers.archives import opened
from srstylo.corpus.readers.sources import APPARATUS, COMMENTS, FOOTNOTES, HEADS, UNSEEN, Source
from srstylo.corpus.readers.xml import Element, name_of, parse, read_part, tags
from srstylo.errors import SrstyloError
from srstylo.messages import tr

PARAGRAPHS = tags("p h")
CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}

_APPARATUS = (
    "note annotation tracked-changes table-of-content alphabetical-index ruby-text number "
    "hidden-text desc binary-data"
)
_OMITTED = {"note": FOOTNOTES, "annotation": COMMENTS, "deletion": UNSEEN}
_OMITTED |= dict.fromkeys(["table-of-content", "alphabetical-index"], APPARATUS)
_OMITTED |= {it + side: HEADS for it in ("header", "footer") for side in ("", "-left", "-first")}
_MOST_SPACES = 1000


def read_odt(file: Source) -> Iterator[Document]:
    """The paragraphs as they read with changes accepted, without notes, comments or headers."""
    with opened(file, "OpenDocument text") as archive:
        root = content_of(read_part(archive, "content.xml", file), file)
        if "styles.xml" in archive.namelist():
            with suppress(SrstyloError):  # the text is whole without it
                _record_omissions(parse(read_part(archive, "styles.xml", file), file), file)
    _record_omissions(root, file)
    etree.strip_elements(root, *tags(_APPARATUS), with_tail=False)
    hidden = {
        _attribute(it.getparent(), "name")
        for it in root.iter("{*}text-properties")
        if _attribute(it, "display") == "none"
    } - {None}
    for element in list(root.iter(*tags("span p h section" if hidden else "section"))):
        if _attribute(element, "style-name") in hidden or _attribute(element, "display") == "none":
            file.omit(UNSEEN, "".join(element.itertext()))
            element.clear(keep_tail=True)
            element.tag = "note"
    etree.strip_elements(root, "note", with_tail=False)
    yield Document(file.id, "\n".join("".join(_text(it)) for it in root.iter(*PARAGRAPHS)))


def _record_omissions(root: Element, file: Source) -> None:
    for element in root.iter(*tags(" ".join(_OMITTED))):
        paragraphs = ("".join(_text(it)) for it in element.iter(*PARAGRAPHS))
        file.omit(_OMITTED[name_of(element)], " ".join(paragraphs))


def content_of(xml: bytes, file: Source) -> Element:
    if b"<office:" not in xml[:1000] and b"opendocument" not in xml[:10_000]:
        raise file.error(
            tr("not an OpenDocument text, or one with a password; save it again as .odt")
        )
    return parse(xml, file)


def is_inline(element: Element) -> bool:
    """Not a drawing or a note, whose paragraphs are their own."""
    return ":text:" in element.tag and name_of(element) != "note"


def _attribute(element: Element, name: str) -> str | None:
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), None)


def _text(element: Element) -> Iterator[str]:
    yield _unwrapped(element.text)
    for child in element:
        if character := CHARACTERS.get(name_of(child)):
            count = _attribute(child, "c") or "1"
            yield character * (min(int(count[:9]), _MOST_SPACES) if count.isdecimal() else 1)
        elif is_inline(child):
            yield from _text(child)
        yield _unwrapped(child.tail)


def _unwrapped(text: str | None) -> str:
    """A line end in the XML is a space."""
    return " ".join(f"|{text}|".split())[1:-1] if text and "\n" in text else text or ""
