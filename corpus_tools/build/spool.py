"""Articles wait on disk until all have been seen, so that memory does not follow their text."""

import os
import pickle
from typing import IO

from corpus_tools.articles import Article


class ArticleSpool:
    """Articles by their number among the inputs."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._offsets: dict[int, int] = {}

    def __setitem__(self, number: int, article: Article) -> None:
        self._offsets[number] = self._file.seek(0, os.SEEK_END)
        pickle.dump(article, self._file)

    def __getitem__(self, number: int) -> Article:
        self._file.seek(self._offsets[number])
        return pickle.load(self._file)
