"""Texts saved as web pages, and the books that are made of such pages."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import unquote
from zipfile import ZipFile

from selectolax.lexbor import LexborHTMLParser

from srstylo.corpus import limits
from srstylo.corpus.documents import Document
from srstylo.corpus.readers.archives import opened
from srstylo.corpus.readers.formats import readers
from srstylo.corpus.readers.sources import APPARATUS, FOOTNOTES, HEADS, UNSEEN, Source
from srstylo.corpus.readers.xml import parse, read_part
from srstylo.messages import tr
from srstylo.text.decoding import decode

Node = Any

_APPARATUS = (
    "cover titlepage toc landmarks copyright-page colophon imprint pagebreak noteref "
    "footnote footnotes endnote endnotes rearnote rearnotes"
)
_NOT_TEXT = (
    "script, style, noscript, template, svg, iframe, object, video, audio, title, rt, select, "
    'textarea, button, a[href^="#_ftn"], a.sdfootnoteanc, [epub\\:type~=noteref], '
    "[role=doc-noteref]"
)


def _of_types(names: list[str]) -> str:
    return ", ".join(f'[epub\\:type~="{it}"], [role="doc-{it}"]' for it in names)


_NOTES = [it for it in _APPARATUS.split() if "note" in it]
_OMITTED = {
    FOOTNOTES: f'[style*="mso-element:footnote"], div[id^=sdfootnote], {_of_types(_NOTES)}',
    HEADS: "div[title=header], div[title=footer]",
    UNSEEN: 'del, [hidden], [style*="display:none"], [style*="display: none"]',
    tr("captions"): "figcaption",
    APPARATUS: f"nav, {_of_types(_APPARATUS.split())}",
}
_SITE_FURNITURE = (
    "aside, footer, dialog, body > header, #comments, .comments, #sidebar, .sidebar, #footer, "
    ".footer, [role=navigation], [role=banner], [role=contentinfo], [role=complementary]"
)
_BLOCKS = (
    "p, div, h1, h2, h3, h4, h5, h6, li, dt, dd, td, th, caption, blockquote, pre, br, hr, "
    "section, article, header, footer, aside, address, center, ul, ol, table"
)
# Marks that outlive the collapsing of white space.
_PARAGRAPH, _LINK, _LINK_END = "\u2029\ufdd0\ufdd1"
_NESTED = re.compile(r"<(/?)(div|section|article|blockquote|center|[uod]l|span|table)\b")
_EMPHASIS = re.compile(rb"(?i)<(?:[bisu]|big|code|em|font|nobr|small|strike|strong|tt)\b")
_HARMLESS_BYTES, _HARMLESS_TAGS, _HARMLESS_ELEMENTS = 300_000, 10_000, 1_000_000
_SITE_LINKS, _SITE_LINK_SHARE = 15, 0.05
_FONT_MASKS = ("http://www.idpf.org/2008/embedding", "http://ns.adobe.com/pdf/enc#RC")


def read_html(file: Source) -> Iterable[Document]:
    """The page's own text, without menus, lists of links and notes."""
    limits.check_size(file.name, file.size(), limits.PAGE_BYTES)
    page = _body(file.read_text(), file)
    links = [_size(it) for it in page.css('a[href]:not([href^="#"])')]
    _remove_apparatus(page, file)
    size = _size(page)
    # On a page of a site, teasers and comments may well outweigh the article.
    is_of_a_site = len(links) >= _SITE_LINKS and sum(links) > _SITE_LINK_SHARE * size
    if is_of_a_site and "article" in readers and (article := [*readers["article"](file)]):
        kept = " ".join(article[0].text.split())
        for paragraph in _text(page, file).split("\n"):
            if " ".join(paragraph.split()) not in kept:
                file.omit(APPARATUS, paragraph)
        return article
    _omit([it for it in page.css(_SITE_FURNITURE) if 2 * _size(it) < size], APPARATUS, file)
    return [Document(file.id, _text(page, file))]


def read_epub(file: Source) -> Iterator[Document]:
    """The chapters in reading order, without the cover, title page, contents and notes."""
    chapters = []
    with opened(file, "EPUB book") as archive:
        names = chapter_names(archive, file)
        pages = [it for it in archive.namelist() if it.endswith((".xhtml", ".html", ".htm"))]
        for name in dict.fromkeys([*names, *pages]):
            markup = decode(read_part(archive, name, file), file.name)
            limits.check_size(file.name, len(markup), limits.PAGE_BYTES)
            # HTML has no empty <title/> or <a/>, and would take all that follows to be inside.
            closed = re.sub(r"<(?!br|hr)([\w:]++)([^<>]*+)(?<=/)>", r"<\1\2></\1>", markup)
            body = _body(closed, file)
            if name in names:
                _remove_apparatus(body, file)
                chapters.append(_text(body, file))
            else:
                file.omit(APPARATUS, body.text(separator=" "))
    yield Document(file.id, "\n".join(filter(None, chapters)))


def chapter_names(archive: ZipFile, file: Source) -> list[str]:
    def part(name: str) -> Node:
        return parse(read_part(archive, name, file), file)

    if "META-INF/encryption.xml" in archive.namelist():
        methods = part("META-INF/encryption.xml").iter("{*}EncryptionMethod")
        if any(method.get("Algorithm") not in _FONT_MASKS for method in methods):
            raise file.error(tr("the book is locked against copying (DRM); use an unlocked copy"))
    rootfile = part("META-INF/container.xml").find(".//{*}rootfile")
    path = "" if rootfile is None else rootfile.get("full-path", "")
    package = part(path)
    items = {it.get("id"): it for it in package.iter("{*}item")}
    apparatus = {
        it.get("href")
        for it in package.iter("{*}reference")
        if it.get("type", "").replace("title-", "title") in _APPARATUS.split()
    }
    spine = (items.get(it.get("idref")) for it in package.iter("{*}itemref") if _is_linear(it))
    return [
        posixpath.normpath(posixpath.join(posixpath.dirname(path), unquote(it.get("href", ""))))
        for it in dict.fromkeys(spine)
        if it is not None
        and "html" in it.get("media-type", "")
        and "nav" not in it.get("properties", "").split()
        and it.get("href") not in apparatus
    ]


def _is_linear(reference: Node) -> bool:
    return reference.get("linear") != "no"


def is_harmless(page: bytes) -> bool:
    """Whether a page is sure to parse quickly, and so needs no watchdog.

    At worst, a parser opens every emphasis again for every tag that follows it.
    """
    if len(page) > _HARMLESS_BYTES or b"\0" in page:
        return False
    tags = page.count(b"<")
    return tags < _HARMLESS_TAGS and tags * len(_EMPHASIS.findall(page)) < _HARMLESS_ELEMENTS


def check_nesting(markup: str) -> None:
    """The standard way of parsing HTML takes time that grows with the square of its depth."""
    if markup.count("<") <= limits.NESTING:
        return
    depths: Counter[str] = Counter()
    for slash, tag in _NESTED.findall(markup.lower()):
        depths[tag] = max(depths[tag] + (-1 if slash else 1), 0)
        if depths[tag] > limits.NESTING:
            raise limits.LimitError(
                tr(
                    "its boxes are nested over the limit of {limit:,} deep; save it as plain text",
                    limit=limits.NESTING,
                )
            )


def _body(markup: str, file: Source) -> Node:
    try:
        check_nesting(markup)
    except limits.LimitError as error:
        raise limits.LimitError("{name}: {problem}", name=file.name, problem=error) from None
    return LexborHTMLParser(markup).body or LexborHTMLParser("").body  # a frameset has none


def _remove_apparatus(body: Node, file: Source) -> None:
    _remove(body.css(_NOT_TEXT))
    for kind, selector in _OMITTED.items():
        _omit([it for it in body.css(selector) if it.tag != "body"], kind, file)
    marks = [it for it in body.css('a[href*="#"]') if re.fullmatch(r"[\d\W]*", it.text())]
    _omit(marks, tr("marks of notes"), file)


def _omit(nodes: list[Node], kind: str, file: Source) -> None:
    # From the inside out, so that a list of notes counts as its notes and no more.
    texts = []
    for node in reversed(nodes):
        texts.append(node.text())
        node.remove(recursive=False)
    for text in reversed(texts):
        file.omit(kind, text)


def _remove(nodes: list[Node]) -> None:
    for node in nodes:
        node.remove(recursive=False)  # some of the others may be inside it


def _size(node: Node) -> int:
    return len("".join(node.text().split()))


def _text(root: Node, file: Source) -> str:
    for block in root.css("pre"):
        for node in [it for it in block.traverse(include_text=True) if it.is_text_node]:
            node.replace_with(node.text_content.replace("\n", _PARAGRAPH))
    for selector, before, after in (_BLOCKS, _PARAGRAPH, _PARAGRAPH), ("a[href]", _LINK, _LINK_END):
        for node in root.css(selector):
            node.insert_before(before)
            node.insert_after(after)
    text = re.sub(f"{_LINK}[^{_LINK_END}]*", _linked_paragraphs, root.text())
    return "\n".join(filter(None, (_paragraph(it, file) for it in text.split(_PARAGRAPH))))


def _linked_paragraphs(link: re.Match[str]) -> str:
    """One link around several paragraphs becomes a link in each."""
    return link[0].replace(_PARAGRAPH, _LINK_END + _PARAGRAPH + _LINK)


def _paragraph(marked: str, file: Source) -> str:
    """The text on one line, or nothing if it is only links."""
    if _LINK in marked:
        if not re.search(r"[^\W\d]", re.sub(f"{_LINK}[^{_LINK_END}]*", "", marked)):
            file.omit(APPARATUS, marked.replace(_LINK, "").replace(_LINK_END, ""))
            return ""
        marked = marked.replace(_LINK, "")
    return re.sub(r"[ \t\r\n]{2,}|[\t\r\n]", " ", marked.replace(_LINK_END, "")).strip()
