"""`build`: from pages and scraped tables to one clean, bylined corpus."""

import os
import pickle
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple

from corpus_tools.articles import Article, LeftOut
from corpus_tools.build.boilerplate import Boilerplate
from corpus_tools.build.clean_article import CleanedArticle, clean_article
from corpus_tools.bylines.authors import BylineResolver, canonical_names
from corpus_tools.bylines.classification import Byline
from corpus_tools.dates import cell_date, day_month_order
from corpus_tools.extract.inputs import inputs_at
from corpus_tools.extract.site_profiles import BUILT_IN, read_site_profiles
from corpus_tools.records import check_jsonl, write_jsonl
from corpus_tools.results import BuildResult
from srstylo.corpus.documents import Document, Numbering
from srstylo.corpus.duplicates import find_duplicates
from srstylo.errors import SrstyloError, listed, note
from srstylo.files import PathLike, check_output, whole_output
from srstylo.parallel import parallel_map
from srstylo.tables import Table


def build(
    *sources: PathLike,
    output: PathLike,
    profile: PathLike | Sequence[PathLike] = (),
    aliases: PathLike | Mapping[str, str] | None = None,
    drop_quotes: bool = False,
    **reading: Any,
) -> BuildResult:
    """Write a clean, bylined corpus, and return what was kept and what was left out.

    Args:
        *sources: Pages, WARC files, WordPress JSON, any corpus, or folders and ZIPs of them.
        output: A .jsonl file. `NAME.left-out.csv` beside it says what is not in it, and why.
        profile: TOML files with a site's own selectors.
        aliases: Whom each byline stands for, as a mapping or a file of `M. I. = Marko Ilić` lines.
        drop_quotes: Take long quotations out of the texts.
        **reading: `author_column` and `text_column`, as in `srstylo.read_corpus`.
    """
    own_profiles = [profile] if isinstance(profile, str | os.PathLike) else profile
    profiles = read_site_profiles([*own_profiles, BUILT_IN])
    job = partial(clean_article, profiles=profiles, keep_quotes=not drop_quotes)
    bylines = BylineResolver(aliases or {})
    result = BuildResult(Path(output), Path(output).with_suffix(".left-out.csv"))
    read = [*sources, aliases] if isinstance(aliases, str | os.PathLike) else sources
    check_jsonl(output)
    check_output(result.left_out_path, read)
    with whole_output(output, read) as path, TemporaryFile(dir=path.parent) as file:
        spool = _ArticleSpool(file, bylines, result)
        spool.fill(parallel_map(job, inputs_at(sources, **reading), "Reading"))
        write_jsonl(spool.documents(), path)
        if not result.kinds:
            causes = [f"{it.source}: {it.detail}" for it in result.left_out] or ["it is empty"]
            raise SrstyloError(f"no article in {listed(list(map(str, sources)), 3)}; {causes[0]}")
        left_out = Table("Left out", ["Source", "Reason", "Detail"], result.left_out)
        left_out.to_csv(result.left_out_path, read)
    bylines.note_unused_aliases()
    return result


class _Header(NamedTuple):
    """What stays in memory of an article that waits on disk."""

    id: str
    byline: Byline
    written_date: str
    offset: int


class _ArticleSpool:
    """Articles wait on disk until all have been seen, so that memory does not follow their text."""

    def __init__(self, file: IO[bytes], bylines: BylineResolver, result: BuildResult) -> None:
        self._file, self._bylines, self._result = file, bylines, result
        self._headers: list[_Header] = []
        self._boilerplate = Boilerplate()
        self._orders: frozenset[str | None] = frozenset()

    def fill(self, articles: Iterable[CleanedArticle | LeftOut]) -> None:
        ids = Numbering()
        for item in articles:
            if isinstance(item, LeftOut):
                self._result.left_out.append(item)
                continue
            article = item.article
            byline = self._bylines.resolve(item.full_byline, article.author, article.site)
            id, written_date = ids.unique(article.id), article.fields["date"]
            self._headers.append(_Header(id, byline, written_date, self._file.tell()))
            self._boilerplate.add(item.paragraphs)
            pickle.dump(item, self._file)
        self._boilerplate.detect()
        self._orders = frozenset(day_month_order(header.written_date) for header in self._headers)
        if self._orders >= {"month", "day"}:
            note("dates come with the day and with the month first, so 3/5/2021 is left unread")
        elif "month" in self._orders:
            note("some dates have the month first, so 3/5/2021 is read as 5 March")

    def documents(self) -> Iterator[Document]:
        ranked = sorted(self._headers, key=self._precedence)
        found = find_duplicates(len(ranked), lambda at: self._wording(ranked[at]))
        duplicates = {ranked[at].id: duplicate for at, duplicate in found.items()}
        names = canonical_names(Counter(e.byline.author for e in ranked if e.byline.author))
        for header in self._headers:
            article, paragraphs, _ = self._load(header)
            own, repeated = self._boilerplate.separate(paragraphs)
            if copy := duplicates.get(header.id):
                reason = "duplicate" if copy.is_exact else "near duplicate"
                how = "of" if copy.is_exact else f"{copy.share:.0%} of it is in"
                self._leave_out(article, reason, f"{how} {ranked[copy.original].id}")
            elif not own:
                self._leave_out(article, "no text", "all of it is repeated across articles")
            else:
                fields = self._fields(header, article)
                text = "".join(paragraph.text for paragraph in own).strip()
                document = Document(header.id, text, names.get(header.byline.author or ""), fields)
                self._result.count(document, [paragraph.text.strip() for paragraph in repeated])
                yield document

    def _leave_out(self, article: Article, reason: str, detail: str) -> None:
        self._result.left_out.append(LeftOut(article.source, reason, detail))

    def _precedence(self, header: _Header) -> tuple[str, bool]:
        """Of two copies the original comes first: the earlier, then the signed one."""
        return cell_date(header.written_date, self._orders) or "never", header.byline.kind == "none"

    def _fields(self, header: _Header, article: Article) -> dict[str, Any]:
        byline = " ".join(article.byline.split()) or None
        fields = {"byline": byline, "byline_kind": header.byline.kind, **article.fields}
        fields["date"] = date = cell_date(header.written_date, self._orders)
        if header.written_date and not date:
            fields["unread_date"] = header.written_date
        return fields

    def _wording(self, header: _Header) -> bytes:
        own, _ = self._boilerplate.separate(self._load(header).paragraphs)
        return b" ".join(paragraph.wording for paragraph in own if paragraph.wording)

    def _load(self, header: _Header) -> CleanedArticle:
        self._file.seek(header.offset)
        return pickle.load(self._file)
