"""All the articles of a build side by side: what they repeat, and which are copies."""

from collections import Counter
from collections.abc import Iterator
from typing import IO, Any, NamedTuple

from corpus_tools.articles import Article, LeftOut, Paragraph
from corpus_tools.build.boilerplate import Boilerplate
from corpus_tools.build.template import SiteTemplates
from corpus_tools.bylines.authors import BylineResolver, canonical_names
from corpus_tools.bylines.classification import Byline
from srstylo.corpus.documents import Document, Numbering
from srstylo.corpus.duplicates import Duplicate, find_duplicates
from srstylo.errors import listed, note
from srstylo.messages import joined, tr
from srstylo.progress import track
from srstylo.spool import Spool, SpooledMap
from srstylo.text.dates import cell_date, day_month_order

REPEATED = tr("repeated across articles")


class _Header(NamedTuple):
    """What stays in memory of an article that waits on disk."""

    id: str
    byline: Byline
    written_date: str
    is_page: bool
    overruled: str  # the byline, if the corpus names someone else as the author


class ArticleCollection:
    """`add` every article, `replace` any of the `misplaced` pages, and then take the `outcomes`."""

    def __init__(self, file: IO[bytes], bylines: BylineResolver) -> None:
        self._spool, self._bylines = SpooledMap[int, Article](Spool(file=file)), bylines
        self._headers: dict[int, _Header] = {}
        self._ids = Numbering()
        self._boilerplate = Boilerplate()
        self._orders: frozenset[str | None] = frozenset()
        self.templates = SiteTemplates()

    def add(self, number: int, article: Article) -> None:
        header = self._store(number, article, self._ids.unique(article.id))
        self._boilerplate.add(article.kept)
        if header.is_page:
            self.templates.add(article, header.byline.author)

    def _store(self, number: int, article: Article, id: str) -> _Header:
        credits = [str(it) for it in (article.byline, article.fields.get("signature")) if it]
        byline = self._bylines.resolve(" / ".join(credits), article.author, article.site)
        others = (it for it in credits if self._bylines.disagree(it, article.author, article.site))
        self._spool[number] = article
        date, is_page = article.fields["date"], bool(article.placement)
        self._headers[number] = _Header(id, byline, date, is_page, " / ".join(others))
        return self._headers[number]

    def misplaced(self) -> dict[int, str]:
        """Pages whose text is on other pages too, and is not where their site keeps its text.

        That is a teaser or a notice taken for a short article. Each comes with the usual path.
        """
        self.templates.close()
        shared = {}
        pages = [number for number, header in self._headers.items() if header.is_page]
        for number in track(pages, tr("Finding boilerplate"), len(pages)):
            page = self._spool[number]
            if not self.templates.vote(page) and page.placement and not page.placement.profile:
                shared[number] = page.site, page.placement.selector
        paths = {site: self.templates.usual_path(site) for site in self.templates.sites()}
        return {
            n: paths[site] for n, (site, path) in shared.items() if paths[site] not in ("", path)
        }

    def replace(self, number: int, page: Article) -> None:
        self._store(number, page, self._headers[number].id)

    def outcomes(self) -> Iterator[tuple[Article, Document | LeftOut]]:
        """Each article with its final cuts, and the document that it gives or why it gives none."""
        self._boilerplate.detect()
        self._settle_date_order()
        ranked = sorted(self._headers, key=self._precedence)
        found = find_duplicates(len(ranked), lambda at: self._wording(ranked[at]))
        duplicates = {ranked[at]: duplicate for at, duplicate in found.items()}
        names = canonical_names(
            Counter(filter(None, (it.byline.author for it in self._headers.values())))
        )
        overruled = []
        for number, header in self._headers.items():
            article = self._finished(number)
            if not article.kept:
                reasons = joined(map(tr, dict.fromkeys(it.cut for it in article.paragraphs)))
                detail = (
                    tr("all of it was removed: {reasons}", reasons=reasons)
                    if reasons
                    else tr("it is empty")
                )
                yield article, LeftOut(article.source, tr("no text"), detail)
            elif copy := duplicates.get(number):
                yield article, _as_copy(article, copy, self._headers[ranked[copy.original]].id)
            else:
                text = "".join(it.text + it.gap for it in article.kept).strip()
                author = names.get(header.byline.author or "")
                if header.overruled:
                    overruled.append(f"{header.id} ({author} ≠ {header.overruled})")
                yield article, Document(header.id, text, author, self._fields(header, article))
        if overruled:
            note(
                "the corpus's author is kept where the byline or signature says otherwise ({n:,}), "
                "so check these: {names}",
                n=len(overruled),
                names=listed(overruled),
            )

    def _finished(self, number: int) -> Article:
        """The article with what the others show to be repeated cut from it."""
        article = self._spool[number]
        writer, templates = self._headers[number].byline.author, self.templates
        if article.placement:
            article.paragraphs = [self._by_template(it, article) for it in article.paragraphs]
        kept = [at for at, paragraph in enumerate(article.paragraphs) if not paragraph.cut]
        for position in self._boilerplate.repeated(article.kept):
            paragraph = article.paragraphs[kept[position]]
            if not article.placement or templates.is_common(paragraph, article, writer):
                article.paragraphs[kept[position]] = paragraph._replace(cut=REPEATED)
        return article

    def _by_template(self, paragraph: Paragraph, page: Article) -> Paragraph:
        if paragraph.cut:
            return paragraph
        if self.templates.is_teaser(paragraph, page):
            return paragraph._replace(cut="teaser")
        is_furniture = self.templates.is_furniture(paragraph, page)
        return paragraph._replace(cut=REPEATED) if is_furniture else paragraph

    def _settle_date_order(self) -> None:
        self._orders = frozenset(day_month_order(it.written_date) for it in self._headers.values())
        if self._orders >= {"month", "day"}:
            note("dates come with the day and with the month first, so 3/5/2021 is left unread")
        elif "month" in self._orders:
            note("some dates have the month first, so 3/5/2021 is read as 5 March")

    def _precedence(self, number: int) -> tuple[str, bool]:
        """Of two copies the original comes first: the earlier, then the signed one."""
        header = self._headers[number]
        return cell_date(header.written_date, self._orders) or "never", header.byline.kind == "none"

    def _fields(self, header: _Header, article: Article) -> dict[str, Any]:
        byline = " ".join(article.byline.split()) or None
        fields = {"byline": byline, "byline_kind": header.byline.kind, **article.fields}
        fields["date"] = date = cell_date(header.written_date, self._orders)
        if header.written_date and not date:
            fields["unread_date"] = header.written_date
        return fields

    def _wording(self, number: int) -> bytes:
        return b" ".join(it.wording for it in self._finished(number).kept if it.wording)


def _as_copy(article: Article, copy: Duplicate, original: str) -> LeftOut:
    if copy.is_exact:
        return LeftOut(article.source, tr("duplicate"), tr("of {id}", id=original))
    return LeftOut(
        article.source,
        tr("near duplicate"),
        tr("{share:.0%} of it is in {id}", share=copy.share, id=original),
    )
