"""What the readers leave out of documents, listed so that a user can check it."""

from collections import Counter
from dataclasses import dataclass

from srstylo.corpus.digest import Digest
from srstylo.corpus.loading import read_source, sources_at
from srstylo.corpus.readers.sources import Omission
from srstylo.errors import several
from srstylo.files import PathLike
from srstylo.messages import joined, tr
from srstylo.signature import signature
from srstylo.tables import Column, Result, Table, keeps_notes


@dataclass(frozen=True)
class Omissions(Result):
    items: list[Omission]
    signature: str = ""

    @property
    def summary(self) -> str:
        kinds = Counter(item.kind for item in self.items).most_common()
        counts = joined(tr("{kind} ({n:,})", kind=kind, n=n) for kind, n in kinds)
        return (
            tr("Reading leaves out: {counts}.", counts=counts)
            if kinds
            else tr("Nothing was left out.")
        )

    def tables(self) -> list[Table]:
        columns = [
            Column("id", tr("File")),
            Column("kind", tr("Kind")),
            Column("page", tr("Page")),
            Column("text", tr("Text")),
        ]
        caption = "" if self.items else tr("Nothing was left out.")
        return [Table(tr("Left out"), columns, self.items, caption=caption, name="results")]


@keeps_notes
def omissions(corpus: PathLike | list[PathLike]) -> Omissions:
    """List the footnotes, running heads, page numbers and the like that reading leaves out.

    Args:
        corpus: Files, folders or ZIP archives.

    Returns:
        The result, whose `items` each have an `id`, a `kind`, a `page` or None, and a `text`.
    """
    items: list[Omission] = []
    digest = Digest()
    for source in sources_at(several(corpus) if isinstance(corpus, list | tuple) else [corpus]):
        source.reading.listed = items
        for document in read_source(source):
            digest.add(document.text)
    return Omissions(items, signature({"corpus": digest}))
