"""Folders whose layout names the authors: `Author/text.txt`, or stylo's `Author_Title.txt`."""

import json
import re
from collections.abc import Iterable, Iterator

from srstylo.corpus.documents import Document, author_key
from srstylo.corpus.formats import format_of, read_file, readers
from srstylo.corpus.limits import LimitError
from srstylo.corpus.sources import MANIFEST, Source, clean_name, is_blank
from srstylo.errors import SrstyloError

# These match a name as `author_key` gives it.
_SET = re.compile(
    r"(?:primary|secondary|reference) set|set (?:test|train|training)|test|train|training|dev"
    r"|known|unknown|disputed|corpus|korpus|texts|tekstovi|trening|(?:ne)?poznati|sporni"
)
_NOBODY = re.compile(
    r"[\d\W]*|(?:unknown|anon|anonym(?:ous)?|disputed|(?:autor )?nepoznati?|anonim(?:an|ni)?"
    r"|sporn[iao]|te(?:ks|x|s)t|doc|do[ck]ument|file|sample|uzorak)[\d ]*"
)
_ABOUT_THE_CORPUS = re.compile(
    r"\.documents\.json|(?:read_?me|licen[cs]e|copying|pro[cč]itaj[ _]?me|wordlist|stylo_config|classify_config"
    r"|table_with_frequencies|final_results|freq_table_(?:primary|secondary)_set)(?:\.txt|\.md)?",
    re.IGNORECASE,
)
_STYLO_NAME = re.compile(r"([^_]+)_(.+?)(?:_\d+)?")


def read_folder(folder: Source) -> Iterator[Document]:
    """Each folder inside is an author, and each folder inside that a work."""
    children = _children(folder)
    if manifest := next((child for child in children if child.label == MANIFEST), None):
        yield from _as_exported(folder, manifest)
        children = _children(folder)
    if _is_stylo(children):
        yield from readers["stylo"](folder)
        return
    for child in children:
        if not child.is_folder:
            yield from _read(child)
        elif child.label == folder.label and len(children) == 1:
            yield from read_folder(child)  # as Windows unpacks a ZIP
        elif _SET.fullmatch(author_key(child.label)):
            yield from _labelled(read_folder(child), None, {"set": child.label})
        else:
            for text in _children(child):
                work = text.label if text.is_folder else None
                yield from _read(text, _author(child.label), work)


def read_stylo(folder: Source) -> Iterator[Document]:
    """Files named `Author_Title.txt`; `Author_Title_2.txt` is a part of the same work."""
    for child in _children(folder):
        author, work = _stylo_name(child) or (None, None)
        yield from _read(child, author, work)


def _as_exported(folder: Source, manifest: Source) -> Iterator[Document]:
    """The files that `corpus export` listed, with the ids, authors and fields that they had."""
    files = dict(_files(folder))
    folder.reading.taken.add(manifest.name)
    try:
        listed = {path: dict(about) for path, about in json.loads(manifest.read_text()).items()}
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise manifest.error("this list of exported texts is damaged; delete it") from error
    for path, about in listed.items():
        if (file := files.get(clean_name(path))) and not is_blank(text := file.read_text()):
            folder.reading.taken.add(file.name)
            id, author = about.pop("id", file.id), about.pop("author", None)
            yield Document(str(id), text, None if author is None else str(author), about)


def _files(folder: Source, prefix: str = "") -> Iterator[tuple[str, Source]]:
    for child in folder.children():
        if child.is_folder:
            yield from _files(child, f"{prefix}{child.label}/")
        else:
            yield prefix + child.label, child


def _is_stylo(children: list[Source]) -> bool:
    if any(child.is_folder for child in children):
        return False
    texts = [it for it in children if format_of(it) and not _ABOUT_THE_CORPUS.fullmatch(it.label)]
    names = [name for text in texts if (name := _stylo_name(text))]
    authors = {author for author, _ in names if author}
    if len(authors) == 1 and all(work.isdigit() for _, work in names):
        return False  # pismo_1.txt, pismo_2.txt
    return 2 * len(names) > len(texts) and any(len(authors) > 1 or not a.islower() for a in authors)


def _stylo_name(file: Source) -> tuple[str | None, str] | None:
    match = _STYLO_NAME.fullmatch(file.stem)
    return (_author(match[1]), match[2]) if match else None


def _author(name: str) -> str | None:
    return None if _NOBODY.fullmatch(author_key(name)) else name.strip()


def _children(folder: Source) -> list[Source]:
    return [child for child in folder.children() if child.name not in folder.reading.taken]


def _read(source: Source, author: str | None = None, work: str | None = None) -> Iterator[Document]:
    """Every text in or under a source. A file that gives none is left out, not fatal."""
    if source.is_folder:
        for child in _children(source):
            yield from _read(child, author, work)
        return
    if _ABOUT_THE_CORPUS.fullmatch(source.label):
        source.reading.leave_out(source.name, "taken to be about the corpus, not a text of it")
        return
    documents = _labelled(read_file(source), author, {"work": work} if work else {})
    try:
        yield next(documents)
    except LimitError:
        raise
    except SrstyloError as error:
        source.reading.leave_out(source.name, str(error).removeprefix(f"{source.name}: "))
    except OSError as error:
        source.reading.leave_out(source.name, error.strerror or str(error))
    yield from documents


def _labelled(
    documents: Iterable[Document], author: str | None, fields: dict[str, str]
) -> Iterator[Document]:
    """What a file says of itself counts for more than where it lies."""
    for it in documents:
        yield Document(it.id, it.text, it.author or author, {**fields, **it.fields})
