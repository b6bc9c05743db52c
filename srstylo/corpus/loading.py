"""From paths to documents, whatever the format."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, cast

from srstylo.corpus.documents import Corpus, Document, Numbering
from srstylo.corpus.fields import Where, narrowed, parse_where, with_field_as_author
from srstylo.corpus.readers.formats import WITHOUT_COLUMNS, format_of, read_file, readers
from srstylo.corpus.readers.sources import DiskSource, ReadContext, Source, clean_name
from srstylo.errors import SrstyloError, carry_notes, collected_notes, listed, option, several
from srstylo.files import PathLike, is_model

# A path, several paths, or documents that are already in memory.
CorpusLike = PathLike | Iterable[PathLike] | Iterable[Document]

COLUMN_OPTIONS = ("author_column", "text_column")
READING_OPTIONS = (*COLUMN_OPTIONS, "metadata", "where", "as_author")


def documents_of(corpus: CorpusLike, **reading: Any) -> Iterable[Document]:
    """The documents of a job's corpus, however it was given. Files are read as a stream."""
    if isinstance(corpus, Corpus):
        carry_notes(corpus.notes)
    if isinstance(corpus, Iterator):
        return _arranged(cast(Iterator[Document], corpus), **reading)
    items: list[Any] = [corpus] if isinstance(corpus, str | os.PathLike) else several(corpus)
    if not items:
        raise SrstyloError("a corpus is empty; give some texts")
    if all(isinstance(item, Document) for item in items):
        return list(_arranged(iter(items), **reading))
    if models := [str(path) for path in items if is_model(path)]:
        raise SrstyloError(
            "{models}: this is a model, and the job needs a corpus of texts", models=models[0]
        )
    return stream_corpus(*items, **reading)


def pop_reading_options(options: dict[str, Any]) -> dict[str, Any]:
    """Take out of a job's options those that are for `documents_of`."""
    return {name: options.pop(name) for name in READING_OPTIONS if name in options}


def columns_only(reading: Mapping[str, Any]) -> dict[str, Any]:
    """The reading options for disputed texts, all of which get an answer whatever their fields."""
    return {name: reading[name] for name in COLUMN_OPTIONS if name in reading}


def read_corpus(
    *paths: PathLike,
    author_column: str | None = None,
    text_column: str | None = None,
    metadata: PathLike | None = None,
    where: Where | None = None,
    as_author: str | None = None,
) -> Corpus:
    """Read files, folders and ZIP archives into memory, in the order given.

    Args:
        paths: The files and folders.
        author_column: The column with the author, if a table's header does not make it plain.
        text_column: The same for the text.
        metadata: A table (.csv or .xlsx) of more fields, with a row for each id or file name.
        where: Keep only the texts with these values: `"gender=F"`, a list of such conditions, or
            `{"gender": "F", "period": ["T1", "T2"]}`.
        as_author: A field that stands in for the author, who becomes the field `real_author`.
    """
    with collected_notes() as notes:
        documents = stream_corpus(
            *paths,
            author_column=author_column,
            text_column=text_column,
            metadata=metadata,
            where=where,
            as_author=as_author,
        )
        corpus = Corpus(documents, listed([os.fspath(path) for path in paths], 3))
    corpus.notes = notes
    return corpus


def stream_corpus(*paths: PathLike, **reading: Any) -> Iterator[Document]:
    """The documents of `read_corpus` one at a time, with each author spelled as found."""
    sources = sources_at(paths, **columns_only(reading))
    if table := reading.get("metadata"):
        _pass_over(_existing(table), sources)
    documents = _tidied(document for source in sources for document in read_source(source))
    return _arranged(documents, **reading)


def _arranged(
    documents: Iterator[Document],
    metadata: PathLike | None = None,
    where: Where | None = None,
    as_author: str | None = None,
    **columns: str | None,
) -> Iterator[Document]:
    if unknown := sorted(columns.keys() - COLUMN_OPTIONS):
        raise SrstyloError(
            "there is no option {option} for reading a corpus", option=option(unknown[0])
        )
    if metadata:
        from srstylo.corpus.metadata import Metadata

        documents = Metadata(*sources_at([metadata])).joined(documents)
    if where:
        documents = narrowed(documents, parse_where(where))
    return with_field_as_author(documents, as_author) if as_author else documents


def _pass_over(table: Path, sources: list[Source]) -> None:
    """A table of metadata often lies in the folder that it describes, and is none of its texts."""
    for source in sources:
        if table.resolve().is_relative_to(folder := Path(source.name).resolve()):
            inside = table.resolve().relative_to(folder)
            source.reading.taken.add(os.path.join(source.name, inside))  # noqa: PTH118 (keeps "./")


def sources_at(
    paths: Sequence[PathLike], author_column: str | None = None, text_column: str | None = None
) -> list[Source]:
    """Ids start at the path's own name, or at the whole path where two share that name."""
    if not paths:
        raise SrstyloError("there is nothing to read; name a file or a folder")
    chosen = {"text": text_column, "author": author_column}
    columns = {part: name for part, name in chosen.items() if name}
    found = list(map(_existing, paths))
    labels = [clean_name(path.name or path.resolve().name) for path in found]
    uses = Counter(labels)
    sources: list[Source] = []
    for path, label in zip(found, labels, strict=True):
        id = label if uses[label] == 1 else clean_name(path.as_posix())
        if len(paths) == 1 and (path.is_dir() or path.suffix.lower() == ".zip"):
            id = ""
        sources.append(DiskSource(str(path), id, label, ReadContext(columns), path.is_dir()))
    return sources


def has_columns(source: Source) -> bool:
    """Whether the column options can mean anything for what is at this path."""
    if source.is_folder:
        return any(map(has_columns, source.children()))
    return format_of(source) not in (None, *WITHOUT_COLUMNS)


def _existing(path: PathLike) -> Path:
    found = Path(os.path.expanduser(path))  # noqa: PTH111 (Path fails on Word's "~$" names)
    if not (os.fspath(path) and os.path.exists(found)):  # noqa: PTH110 (and on too long ones)
        raise SrstyloError(
            "{path}: there is no such file or folder; check the path", path=str(path)[:300]
        )
    return found


def read_source(source: Source) -> Iterator[Document]:
    """The texts of a file or folder, and then the notes on what was left out."""
    try:
        documents = iter(readers["folder"](source) if source.is_folder else read_file(source))
        if not (first := next(documents, None)):
            raise source.no_texts()
        yield first
        yield from documents
    except OSError as error:
        raise SrstyloError(
            "{value}: {strerror}", value=error.filename or source.name, strerror=error.strerror
        ) from error
    source.reading.report()


def _tidied(documents: Iterator[Document]) -> Iterator[Document]:
    """The space around a text is its format's doing: a .txt file ends in a newline, a cell not."""
    ids = Numbering()
    for it in documents:
        id, text = ids.unique(it.id), it.text.strip()
        yield it if id is it.id and text is it.text else Document(id, text, it.author, it.fields)
