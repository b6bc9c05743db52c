"""Everything under the paths given to a build, each as a page, an article or a reason why not."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

from corpus_tools.articles import PAGE_BYTES, TOO_LARGE, Article, Input, LeftOut, Page
from corpus_tools.extract.archives import read_mhtml, read_warc
from corpus_tools.extract.markup import is_html
from corpus_tools.extract.wordpress import is_wordpress_json, read_posts
from corpus_tools.issues.reading import IssueReader
from srstylo.corpus.documents import Document
from srstylo.corpus.limits import LimitError
from srstylo.corpus.loading import sources_at
from srstylo.corpus.readers.archives import as_folder
from srstylo.corpus.readers.formats import format_of, read_file, readers
from srstylo.corpus.readers.sources import MANIFEST, Source, cause_of
from srstylo.errors import SrstyloError
from srstylo.files import PathLike
from srstylo.messages import tr

_DEEPEST_FIELD = 50  # far deeper ones cannot be sent to a worker
_WEB_FORMATS = dict.fromkeys(["html", "htm", "xhtml", "shtml", "php", "asp", "aspx"], "page")
_WEB_FORMATS |= dict.fromkeys(["mhtml", "mht"], "mhtml")
# What a crawler leaves among the pages: robots.txt, forms, films' subtitles.
_ATTACHMENTS = (None, "txt", "print", "opendocument", "rich-text", "e-book", "subtitles")
_STARTS_WITH_A_TAG = re.compile(r"\s*<(?:p|div|h\d|article|section|figure)\b[^<>]*>", re.I)
# Beside a page saved as "complete", browsers put a folder with its pictures and advertisements.
_ASSETS = re.compile(r"(.+?)[_-](?:files|datoteke|fajlovi|датотеке|Dateien)")


def inputs_at(
    paths: Sequence[PathLike], as_issue: IssueReader, **reading: str | None
) -> Iterator[Input]:
    for source in sources_at(paths, **reading):
        source.reading.skips_damage = True
        yield from _inputs(source, as_issue)
        for cause, names in source.reading.left_out.items():
            yield from (LeftOut(name, tr("unreadable"), cause) for name in names)


def _inputs(source: Source, as_issue: IssueReader) -> Iterator[Input]:
    """A file that gives nothing is left out."""
    inputs = _in_folder(source, as_issue) if source.is_folder else _in_file(source, as_issue)
    try:
        empty = (
            None
            if source.is_folder
            else LeftOut(source.name, tr("no text"), tr("it has no article"))
        )
        first = next(inputs, empty)
    except (SrstyloError, OSError) as error:
        if isinstance(error, LimitError) or isinstance(error.__cause__, ImportError):
            raise
        first = LeftOut(source.name, tr("unreadable"), cause_of(error, source.name))
    if first:
        yield first
        yield from inputs


def _in_folder(folder: Source, as_issue: IssueReader) -> Iterator[Input]:
    children = folder.children()
    if not any(map(_has_pages, children)):
        yield from _issues_in(folder, as_issue)
        yield from _articles(readers["folder"](folder))
        return
    stems = {child.stem for child in children if not child.is_folder}
    for child in children:
        if child.is_folder and (page := _ASSETS.fullmatch(child.label)) and page[1] in stems:
            continue
        if not child.is_folder and not _web_format(child) and format_of(child) in _ATTACHMENTS:
            cure = tr("not a page; to read it, name it itself")
            yield from as_issue(child) or [LeftOut(child.name, tr("not an article"), cure)]
        elif child.label != MANIFEST:
            yield from _inputs(child, as_issue)


def _issues_in(folder: Source, as_issue: IssueReader) -> Iterator[Input]:
    """The issues at any depth. They are marked as taken, so the folder's reader passes them by."""
    children = folder.children()
    for child in children if all(it.label != MANIFEST for it in children) else ():
        if child.is_folder:
            yield from _issues_in(child, as_issue)
        elif child.ending == "zip":
            with suppress(SrstyloError), as_folder(child) as inner:  # the reader reports damage
                yield from _issues_in(inner, as_issue)
                if _is_taken(inner):
                    folder.reading.taken.add(child.name)
        elif items := as_issue(child):
            folder.reading.taken.add(child.name)
            yield from items


def _is_taken(source: Source) -> bool:
    if source.is_folder:
        return bool(children := source.children()) and all(map(_is_taken, children))
    return source.name in source.reading.taken


def _has_pages(source: Source) -> bool:
    try:
        return (
            any(map(_has_pages, source.children()))
            if source.is_folder
            else bool(_web_format(source))
        )
    except OSError:
        return False


def _web_format(file: Source) -> str | None:
    """What a file from the web is. Crawlers save pages with any ending, or none."""
    if web_format := _WEB_FORMATS.get(file.ending):
        return web_format
    if file.label.lower().endswith((".warc", ".warc.gz")):
        return "warc"
    if file.ending not in ("", "json") and format_of(file) and file.depth:
        return None
    with file.open() as stream:
        start = stream.read(2000)
    return "posts" if is_wordpress_json(start) else "page" if is_html(start) else None


def _in_file(file: Source, as_issue: IssueReader) -> Iterator[Input]:
    web_format = _web_format(file)
    if web_format == "warc":
        yield from read_warc(file)
    elif web_format == "posts":
        yield from read_posts(file.read_bytes(), file.name)
    elif web_format and file.size() > PAGE_BYTES:
        yield LeftOut(file.name, tr("unreadable"), TOO_LARGE)
    elif web_format == "mhtml":
        yield read_mhtml(file)
    elif web_format == "page":
        yield Page(file.name, file.id, file.read_bytes())
    elif file.ending == "zip":
        with as_folder(file) as folder:
            yield from _in_folder(folder, as_issue)
    else:
        yield from as_issue(file) or _articles(read_file(file))


def _articles(documents: Iterable[Document]) -> Iterator[Article | LeftOut]:
    for it in documents:
        if _is_nested_deeper(it.fields, _DEEPEST_FIELD):
            cause = tr(
                "a field has lists within lists over {deepest_field} deep; remove it",
                deepest_field=_DEEPEST_FIELD,
            )
            yield LeftOut(it.id, tr("unreadable"), cause)
            continue
        fields = dict(it.fields)
        named = (fields.pop(key) for key in list(fields) if key.lower() in ("byline", "potpis"))
        byline = str(next(named, it.author) or "")
        has_tags = bool(_STARTS_WITH_A_TAG.match(it.text))
        yield Article(it.id, it.id, it.text, byline, it.author, fields=fields, is_html=has_tags)


def _is_nested_deeper(value: object, levels: int) -> bool:
    inner = (
        value.values() if isinstance(value, Mapping) else value if isinstance(value, list) else ()
    )
    return any(levels == 0 or _is_nested_deeper(it, levels - 1) for it in inner)
