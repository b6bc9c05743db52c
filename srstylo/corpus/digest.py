"""The short fingerprint of a corpus that stands in every signature."""

import hashlib
from collections.abc import Hashable, Iterable
from typing import Self

from srstylo.corpus.documents import Document, author_key, work_key
from srstylo.text.normalization.normalize import normalize


class Digest:
    """A fingerprint of texts with their authors and works, whatever their order and script."""

    def __init__(self) -> None:
        self._sum = 0

    def add(self, normalized: str, author: str | None = None, work: Hashable = None) -> None:
        content = f"{author and author_key(author)}\0{work_key(work)}\0{normalized}".encode()
        self._sum += int.from_bytes(hashlib.sha256(content).digest()[:6])

    def __iadd__(self, other: Self) -> Self:
        self._sum += other._sum
        return self

    def __str__(self) -> str:
        return f"{self._sum % 2**48:012x}"


def digest_of(documents: Iterable[Document]) -> str:
    digest = Digest()
    for document in documents:
        digest.add(normalize(document.text), document.author, document.work)
    return str(digest)
