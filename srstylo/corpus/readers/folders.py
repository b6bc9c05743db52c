"""Folders whose layout names the authors: `Author/text.txt`, or stylo's `Author_Title.txt`."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from srstylo.corpus.documents import Document, author_key
from srstylo.corpus.limits import LimitError
from srstylo.corpus.readers.formats import format_of, read_file, readers
from srstylo.corpus.readers.sources import MANIFEST, Source, cause_of, clean_name, is_blank
from srstylo.errors import SrstyloError, note
from srstylo.messages import tr
from srstylo.text.diacritics import stripped
from srstylo.text.lexicon import terms
from srstylo.text.normalization.normalize import normalize

# These match a name as `author_key` gives it.
_SET = re.compile(
    r"(?:primary|secondary|reference) set|set (?:test|train|training)|test|train|training|dev"
    r"|known|unknown|disputed|corpus|korpus|texts|tekstovi|trening|(?:ne)?poznati|sporni"
)
_ANONYMOUS = re.compile(r"unknown|anon|anonym(?:ous)?|(?:autor )?nepoznati?|anonim(?:an|ni)?")
_NOT_A_NAME = re.compile(
    rf"[\d\W]*|(?:{_ANONYMOUS.pattern}|disputed|sporn[iao]|te(?:ks|x|s)t|doc|do[ck]ument|file|sample"
    r"|uzorak)[\d ]*"
)
# Notes on the corpus, and what stylo leaves beside it.
_ABOUT_THE_CORPUS = re.compile(
    rf"(?:{MANIFEST}|read_?me|licen[cs]e|copying|pro[cč]itaj[ _]?me|wordlist|final_results"
    r"|(?:stylo|classify)_config|table_with_frequencies|freq_table_\w+_set)(?:\.txt|\.md)?",
    re.IGNORECASE,
)
_STYLO_NAME = re.compile(r"([^_]+)_(.+?)(?:_\d+)?")
_STYLO_SETS = ("primary_set", "secondary_set")
_SURNAME = re.compile(r"[a-z]{2,}ic|[a-z]{3,}(?:ov|ev)(?:ski)?")

# The author and the work.
StyloName = tuple[str | None, str]


def read_folder(folder: Source) -> Iterator[Document]:
    """Each folder inside is an author, and each folder inside that a work."""
    children = _children(folder)
    if manifest := next((child for child in children if child.label == MANIFEST), None):
        yield from _as_exported(folder, manifest)
        children = _children(folder)
    if _is_stylo(folder, children):
        yield from readers["stylo"](folder)
        children = [child for child in children if child.is_folder]
    for child in children:
        if not child.is_folder:
            yield from _read(child, _author(child.stem) if child.ending == "zip" else None)
        elif child.label == folder.label and len(children) == 1:
            yield from read_folder(child)  # as Windows unpacks a ZIP
        elif _SET.fullmatch(author_key(child.label)):
            yield from _labelled(read_folder(child), None, {"set": child.label})
        else:
            for text in _children(child):
                yield from _read(text, _author(child.label), text.label if text.is_folder else None)


def read_stylo(folder: Source) -> Iterator[Document]:
    """Files named `Author_Title.txt`; `Author_Title_2.txt` is a part of the same work."""
    files = [child for child in _children(folder) if not child.is_folder]
    names = [_stylo_name(file) for file in files]
    if folder.label not in _STYLO_SETS and _has_full_names(folder, [*filter(None, names)]):
        names = [_full_name(*name) if name else None for name in names]
    for file, name in zip(files, names, strict=True):
        yield from _read(file, *name or ())


def _has_full_names(folder: Source, names: list[StyloName]) -> bool:
    """Whether an underscore also parts a given name from a surname: `Milan_Ilic_pismo.txt`."""
    works: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    for first, title in names:
        if first:
            second, _, rest = title.partition("_")
            works[first, second].add(rest)
    if 3 * sum(_is_full_name(*pair) for pair in works) >= 2 * len(works):
        return True
    if len(works) > len({first for first, _ in works}) and all(
        len(rests) > 1 and second.istitle() for (_, second), rests in works.items()
    ):
        note(
            "{name}: an author's name is taken to end at the first underscore; if it goes on, "
            "write it with a hyphen, as in Ana-Horvat_pismo.txt",
            name=folder.name,
        )
    return False


def _is_full_name(first: str, second: str) -> bool:
    first, second = (stripped(normalize(name)).lower() for name in (first, second))
    if _SURNAME.fullmatch(first):
        return second in _given_names()
    return bool(_SURNAME.fullmatch(second))


@cache
def _given_names() -> set[str]:
    return {stripped(name).strip(",").lower() for name in terms("given-names.txt")}


def _full_name(first: str | None, title: str) -> StyloName:
    second, _, rest = title.partition("_")
    if first is None or second.isdigit() or (first[0].isupper() and second[:1].islower()):
        return first, title
    return f"{first} {second}", "" if rest.isdigit() else rest


def _as_exported(folder: Source, manifest: Source) -> Iterator[Document]:
    """The files that `corpus export` listed, with the ids, authors and fields that they had."""
    files = dict(_files(folder))
    folder.reading.taken.add(manifest.name)
    try:
        listed = {path: dict(about) for path, about in json.loads(manifest.read_text()).items()}
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise manifest.error(tr("this list of exported texts is damaged; delete it")) from error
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


def _is_stylo(folder: Source, children: list[Source]) -> bool:
    """Whether the underscores in file names set off authors, and do not just stand for spaces."""
    if folder.label in _STYLO_SETS:
        return True
    texts = [
        child
        for child in children
        if (child.is_folder or format_of(child)) and not _ABOUT_THE_CORPUS.fullmatch(child.label)
    ]
    names = [name for text in texts if (name := _stylo_name(text))]
    authors = {author for author, _ in names if author}
    if 2 * len(names) <= len(texts) or not authors:
        return False
    # A single author must look like one: not pismo_uredniku.txt, nor Pismo_1.txt.
    return len(authors) > 1 or not (min(authors).islower() or all(it.isdigit() for _, it in names))


def _stylo_name(file: Source) -> StyloName | None:
    if file.is_folder or not (name := _STYLO_NAME.fullmatch(file.stem)):
        return None
    return None if _NOT_A_NAME.fullmatch(author_key(name[1])) else name[1].strip(), name[2]


def _author(label: str) -> str | None:
    key = author_key(label)
    return None if _ANONYMOUS.fullmatch(key) or _SET.fullmatch(key) else label.strip()


def _children(folder: Source) -> list[Source]:
    return [child for child in folder.children() if child.name not in folder.reading.taken]


def _read(source: Source, author: str | None = None, work: str | None = None) -> Iterator[Document]:
    """Every text in or under a source. A file that gives none is left out, not fatal."""
    if source.is_folder:
        for child in _children(source):
            yield from _read(child, author, work)
        return
    if _ABOUT_THE_CORPUS.fullmatch(source.label):
        source.reading.leave_out(source.name, tr("taken to be about the corpus, not a text of it"))
        return
    documents = _labelled(read_file(source), author, {"work": work} if work else {})
    try:
        yield next(documents)
    except LimitError:
        raise
    except (SrstyloError, OSError) as error:
        source.reading.leave_out(source.name, cause_of(error, source.name))
    yield from documents


def _labelled(
    documents: Iterable[Document], author: str | None, fields: dict[str, str]
) -> Iterator[Document]:
    """What a file says of itself counts for more than where it lies."""
    for it in documents:
        yield Document(it.id, it.text, it.author or author, {**fields, **it.fields})
