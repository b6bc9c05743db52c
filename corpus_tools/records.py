"""Documents as these commands take and write them."""

import json
import os
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from corpus_tools.dates import cell_date, day_month_order
from srstylo.corpus.digest import Digest
from srstylo.corpus.documents import Document
from srstylo.corpus.loading import stream_corpus
from srstylo.errors import SrstyloError
from srstylo.files import PathLike
from srstylo.text.normalization.normalize import normalize
from srstylo.text.wording import wording

# A path, or documents that are already in memory.
CorpusLike = PathLike | Iterable[Document]

_encode = json.JSONEncoder(ensure_ascii=False, default=str).encode


def documents_of(corpus: CorpusLike, reading: dict[str, Any]) -> Iterator[Document]:
    if isinstance(corpus, str | os.PathLike):
        return stream_corpus(corpus, **reading)
    if reading:
        raise SrstyloError(f"{', '.join(reading)}: only for reading a file, and this is no path")
    return iter(corpus)


def paths_of(*inputs: object) -> list[PathLike]:
    """The inputs that are files, and not in memory."""
    return [it for it in inputs if isinstance(it, str | os.PathLike)]


def name_of(corpus: CorpusLike) -> str:
    """How a message names a corpus."""
    paths = paths_of(corpus)
    return str(paths[0]) if paths else getattr(corpus, "source", "") or "the corpus"


def check_jsonl(path: PathLike) -> None:
    if Path(path).suffix.lower() != ".jsonl":
        raise SrstyloError(f"{path}: a corpus is written as JSON Lines; end its name in .jsonl")


def check_folder(path: PathLike) -> None:
    if Path(path).is_file() or Path(path).suffix.lower() in (".jsonl", ".csv", ".xlsx", ".zip"):
        raise SrstyloError(f"{path}: this names a file, and a folder is written; name a new folder")


def write_jsonl(documents: Iterable[Document], path: Path) -> None:
    with path.open("w", encoding="utf-8", errors="replace", newline="\n") as file:
        for it in documents:
            line = _encode({"id": it.id, "author": it.author, **it.fields, "text": it.text})
            # Some programs would end the line at these.
            for separator in "\u2028\u2029\x85":
                if separator in line:
                    line = line.replace(separator, f"\\u{ord(separator):04x}")
            file.write(line + "\n")


def digest_of(documents: Iterable[Document]) -> Digest:
    digest = Digest()
    for document in documents:
        digest.add(normalize(document.text), document.author)
    return digest


def size_of(document: Document) -> int:
    return len(normalize(document.text).encode())


def date_of(document: Document) -> str | None:
    written = str(document.fields.get("date") or "")
    if day_month_order(written) == "month":
        raise SrstyloError(
            f"{document.id}: {written} has the month first; `corpus build` puts such dates right"
        )
    return cell_date(written)


def section_of(document: Document) -> str:
    """The section as a key, so that ДРУШТВО, Društvo and drustvo count together."""
    return section_key(str(document.fields.get("section") or ""))


@lru_cache(maxsize=1 << 12)
def section_key(section: str) -> str:
    return wording(section).decode()
