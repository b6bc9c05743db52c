"""`build`: from pages and scraped tables to one clean, bylined corpus."""

import os
import pickle
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple

from corpus_tools.accounts import Build, left_out_table
from corpus_tools.articles import LeftOut
from corpus_tools.authors import Authors, one_spelling
from corpus_tools.bylines import Byline
from corpus_tools.drafts import Draft, draft
from corpus_tools.duplicates import find_copies
from corpus_tools.inputs import inputs_at
from corpus_tools.profiles import BUILT_IN, read_profiles
from corpus_tools.records import check_day_first, check_jsonl, write_jsonl
from corpus_tools.repeats import Repeats
from srstylo.corpus.documents import Document
from srstylo.errors import SrstyloError, listed
from srstylo.files import PathLike, check_output, whole_output
from srstylo.parallel import spread


def build(
    *sources: PathLike,
    output: PathLike,
    profile: PathLike | Sequence[PathLike] = (),
    aliases: PathLike | Mapping[str, str] | None = None,
    drop_quotes: bool = False,
    **reading: Any,
) -> Build:
    """Write the articles in pages, WARC files, WordPress JSON or any corpus to a JSON Lines file.

    Whatever is not in it is listed, with the reason, in `NAME.left-out.csv` beside it.
    """
    own_profiles = [profile] if isinstance(profile, str | os.PathLike) else list(profile)
    job = partial(draft, profiles=read_profiles([*own_profiles, BUILT_IN]), quotes=not drop_quotes)
    authors = Authors(aliases)
    inputs = inputs_at(sources, **reading)
    result = Build(Path(output), Path(output).with_suffix(".left-out.csv"))
    read = [*sources, *([aliases] if isinstance(aliases, str | os.PathLike) else [])]
    check_jsonl(output)
    check_output(result.left_out_path, read)
    with whole_output(output, read) as path, TemporaryFile(dir=path.parent) as spool:
        shelf = _Shelf(spool, authors, result)
        shelf.fill(spread(job, inputs, "Reading"))
        write_jsonl(shelf.documents(), path)
        if not result.kinds:
            causes = [f"{it.source}: {it.detail}" for it in result.left_out] or ["it is empty"]
            raise SrstyloError(f"no article in {listed(list(map(str, sources)), 3)}; {causes[0]}")
        left_out_table(result.left_out).to_csv(result.left_out_path, read)
    authors.note_unused_aliases()
    return result


class _Entry(NamedTuple):
    """Sorts so that of two copies the original comes first: the earlier, then the signed one."""

    date: str
    is_unsigned: bool
    offset: int
    byline: Byline
    id: str


class _Shelf:
    """Articles wait on disk until all have been seen, so that memory does not follow their text."""

    def __init__(self, spool: IO[bytes], authors: Authors, result: Build) -> None:
        self._spool, self._authors, self._result = spool, authors, result
        self._entries: list[_Entry] = []
        self._repeats = Repeats()
        self._uses: Counter[str] = Counter()

    def fill(self, drafts: Iterable[Draft | LeftOut]) -> None:
        for item in drafts:
            if isinstance(item, LeftOut):
                self._result.left_out.append(item)
                continue
            article = item.article
            check_day_first(article.fields.get("unread_date", ""), article.source)
            byline = self._authors.of(item.credit, article.author, article.site)
            date, id = article.fields["date"] or "never", self._unique(article.id)
            self._entries.append(
                _Entry(date, byline.kind == "none", self._spool.tell(), byline, id)
            )
            self._repeats.add(item.paragraphs)
            pickle.dump(item, self._spool)
        self._repeats.settle()

    def documents(self) -> Iterator[Document]:
        ranked = sorted(self._entries)
        found = find_copies(len(ranked), lambda at: self._wording(ranked[at]))
        copies = {ranked[at].id: (copy, ranked[copy.original].id) for at, copy in found.items()}
        names = one_spelling(Counter(e.byline.author for e in ranked if e.byline.author))
        for entry in self._entries:
            article, paragraphs = self._load(entry)
            own, repeated = self._repeats.split(paragraphs)
            if entry.id in copies:
                copy, original = copies[entry.id]
                self._result.left_out.append(copy.left_out(article.source, original))
            elif not own:
                reason = LeftOut(article.source, "no text", "all of it is repeated across articles")
                self._result.left_out.append(reason)
            else:
                byline = " ".join(article.byline.split()) or None
                fields = {"byline": byline, "byline_kind": entry.byline.kind, **article.fields}
                text = "".join(paragraph.text for paragraph in own).strip()
                document = Document(entry.id, text, names.get(entry.byline.author or ""), fields)
                self._result.count(document, [paragraph.text.strip() for paragraph in repeated])
                yield document

    def _wording(self, entry: _Entry) -> bytes:
        own, _ = self._repeats.split(self._load(entry).paragraphs)
        return b" ".join(paragraph.wording for paragraph in own if paragraph.wording)

    def _load(self, entry: _Entry) -> Draft:
        self._spool.seek(entry.offset)
        return pickle.load(self._spool)

    def _unique(self, id: str) -> str:
        self._uses[id] += 1
        return id if self._uses[id] == 1 else self._unique(f"{id}#{self._uses[id]}")
