"""The corpus that a study starts from, and the size and date of its texts."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from srstylo.corpus.documents import Document
from srstylo.corpus.loading import CorpusLike, columns_only, documents_of
from srstylo.errors import SrstyloError, listed, option, several
from srstylo.files import PathLike
from srstylo.messages import tr
from srstylo.progress import track
from srstylo.text.normalization.normalize import normalize

_FILE_ENDING = re.compile(
    r"(?i)\.(?:jsonl?|[ct]sv|xlsx?|ods|zip|xml|tei|conllu?|ve?rt|txt|docx?|odt|rtf|pdf|epub|html?)"
)


class InputCorpus:
    """A corpus argument that can be read many times. No output may replace one of its `inputs`."""

    def __init__(self, corpus: CorpusLike, reading: dict[str, Any]) -> None:
        items: list[Any] = [corpus] if isinstance(corpus, str | os.PathLike) else several(corpus)
        self._items, self._reading = items, reading
        self.paths = [os.fspath(it) for it in items if not isinstance(it, Document)]
        source: str = getattr(corpus, "source", "")
        self.name = listed(self.paths, 3) or source or tr("the corpus")
        if (columns := columns_only(reading)) and not self.paths:
            raise SrstyloError(
                "{option} is for reading files, and none is given", option=option(min(columns))
            )
        self.inputs = [*self.paths, *filter(None, [reading.get("metadata")])]
        self.count = 0  # the texts of the last reading

    def __iter__(self) -> Iterator[Document]:
        self.count = 0
        for document in track(documents_of(self._items, **self._reading), tr("Reading")):
            self.count += 1
            yield document


def check_folder(path: PathLike, other_endings: Sequence[str] = ()) -> None:
    """Refuse a file's name for a folder. `other_endings` are those of files that can be written."""
    if Path(path).is_file() or _FILE_ENDING.fullmatch(Path(path).suffix):
        if other_endings:
            raise SrstyloError(
                "{path}: this names a file; name a folder, or end it in {names}",
                path=path,
                names=listed(other_endings),
            )
        raise SrstyloError(
            "{path}: this names a file, and a folder is written; name a new folder", path=path
        )


def size_of(document: Document) -> int:
    return len(normalize(document.text).encode())
