"""What a build did with each of its inputs."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from textwrap import shorten
from typing import Any

from corpus_tools.articles import Article, LeftOut, left_out_counts, left_out_table
from corpus_tools.build.collection import REPEATED
from corpus_tools.build.review import ReviewSample
from corpus_tools.build.template import SiteTemplates
from corpus_tools.bylines.aliases import SuggestedAlias, namesakes, suggest_aliases
from corpus_tools.bylines.classification import initials_in
from srstylo.corpus.documents import Document
from srstylo.errors import option
from srstylo.messages import tr
from srstylo.tables import Column, Result, Table, filled

_SHOWN = 10
_EDGE = 45  # characters shown of each end of an article
_ARTICLES = Column("articles", tr("Articles"))


@dataclass
class IssueCounts:
    """The articles that were cut from one issue: each as a row of the table of cuts."""

    day: str | None = None
    cuts: list[tuple[Any, ...]] = field(default_factory=list)
    signed: int = 0
    whole: int = 0


@dataclass(repr=False)
class BuildResult(Result):
    """The counts of a build, and the files that it wrote.

    `bylines` has each article's byline as printed, by its id. `suggested_aliases` has the bylines
    that only a person can settle, and `sample.articles()` what the report shows. `issues` has
    the whole issues that were cut, and `mended` each (misread word, mended word).
    """

    output: Path
    aliases_path: Path | None = None
    left_out: list[LeftOut] = field(default_factory=list)
    kinds: Counter[str] = field(default_factory=Counter)
    bylines: dict[str, str] = field(default_factory=dict)
    removed: Counter[str] = field(default_factory=Counter)
    repeated: Counter[str] = field(default_factory=Counter)
    undated: int = 0
    issues: dict[str, IssueCounts] = field(default_factory=lambda: defaultdict(IssueCounts))
    mended: Counter[tuple[str, str]] = field(default_factory=Counter)
    profile_pages: Counter[str] = field(default_factory=Counter)
    body_selectors: dict[str, str] = field(default_factory=dict)
    sample: ReviewSample = field(default_factory=ReviewSample)
    _by_author: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    _unsettled: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    @property
    def left_out_path(self) -> Path:
        return self.output.with_suffix(".left-out.csv")

    @property
    def removed_path(self) -> Path:
        return self.output.with_suffix(".removed.csv")

    @property
    def authors(self) -> Counter[str]:
        return Counter({author: len(ids) for author, ids in self._by_author.items()})

    @property
    def suggested_aliases(self) -> list[SuggestedAlias]:
        return suggest_aliases(self._by_author, self._unsettled, bool(self.issues or self.mended))

    def learn_sites(self, templates: SiteTemplates) -> None:
        paths = {site: templates.usual_path(site) for site in templates.sites()}
        self.body_selectors = {site: path for site, path in paths.items() if path}

    def count(self, document: Document, article: Article) -> None:
        kind = document.fields["byline_kind"]
        self.kinds[kind] += 1
        self.bylines[document.id] = byline = document.fields["byline"] or ""
        self.undated += not document.fields["date"]
        self.removed.update(it.cut for it in article.paragraphs if it.cut)
        self.repeated.update(it.text for it in article.paragraphs if it.cut == REPEATED)
        self.sample.consider(document, article, self.body_selectors.get(article.site, ""))
        self.mended.update(article.mended or ())
        if article.is_cut_out:
            self._count_cut(document)
        if document.author:
            self._by_author[document.author].append(document.id)
        elif kind in ("initials", "unknown"):
            credit = byline or document.fields.get("signature", "")
            self._unsettled[initials_in(credit) or credit].append(document.id)

    def _count_cut(self, document: Document) -> None:
        fields, text = document.fields, document.text
        issue = self.issues[fields["issue"]]
        issue.day = fields["date"]
        issue.signed += bool(document.author)
        issue.whole += bool(document.author) and fields["extent"] == "whole"
        edges = " ".join(f"{text[:_EDGE]} … {text[-_EDGE:]}".split())
        issue.cuts.append((document.id, tr(fields["extent"]), fields["byline"], len(text), edges))

    def left_out_table(self) -> Table:
        return left_out_table(self.left_out, tr("Source"))

    def tables(self) -> list[Table]:
        details = [self._aliases_table(), self._repeated_table(), self.left_out_table()]
        scans = [self._cuts_table(), self._mended_table()]
        return filled(
            [*self._counts(), self._issues_table(), *scans, *details, self._sites_table()]
        )

    def summary_tables(self) -> list[Table]:
        details = [self._aliases_table().head(_SHOWN), self._repeated_table(70).head(_SHOWN)]
        scans = [self._issues_table().head(2 * _SHOWN), self._mended_table().head(_SHOWN // 2)]
        return filled([*self._counts(), *scans, *details])

    def _counts(self) -> list[Table]:
        inputs = [(tr("kept"), self.kinds.total()), *left_out_counts(self.left_out)]
        where = tr(
            "Wrote {output}. What was left out is listed in {left_out_path}.",
            output=self.output,
            left_out_path=self.left_out_path,
        )
        facts = tr(
            "Authors: {n:,}. Articles without a date: {undated:,}.",
            n=len(self._by_author),
            undated=self.undated,
        )
        record = tr("Each of them is in {removed_path}.", removed_path=self.removed_path)
        kinds = [(tr(kind), n) for kind, n in self.kinds.most_common()]
        removed = [(tr(reason), n) for reason, n in self.removed.most_common()]
        outcomes = Column("outcome", tr("Outcome")), Column("inputs", tr("Inputs"))
        bylines = Column("kind", tr("Kind")), _ARTICLES
        reasons = Column("reason", tr("Reason")), Column("paragraphs", tr("Paragraphs"))
        return [
            Table(tr("Inputs"), outcomes, inputs, caption=where, name="inputs"),
            Table(tr("Bylines"), bylines, kinds, caption=facts, name="bylines"),
            Table(tr("Paragraphs removed"), reasons, removed, caption=record, name="removed"),
        ]

    def _issues_table(self) -> Table:
        rows = [
            (name, it.day, len(it.cuts), it.signed, it.whole) for name, it in self.issues.items()
        ]
        columns = [
            *(Column("issue", tr("Issue")), Column("date", tr("Date")), _ARTICLES),
            Column("signed", tr("With a writer")),
            Column("whole", tr("Of those, whole")),
        ]
        caveat = tr("Where it was in doubt that a text goes on, it was cut. Many are only a part.")
        return Table(tr("Issues"), columns, rows, caption=caveat, name="issues")

    def _cuts_table(self) -> Table:
        columns = [
            *(Column("id", tr("Article")), Column("extent", tr("Extent"))),
            *(Column("byline", tr("Byline")), Column("characters", tr("Characters"))),
            Column("edges", tr("Start and end")),
        ]
        rows = [row for issue in self.issues.values() for row in issue.cuts]
        return Table(tr("Where the issues were cut"), columns, rows, name="cuts")

    def _mended_table(self) -> Table:
        rows = [(*words, n) for words, n in self.mended.most_common()]
        columns = [Column("read", tr("As scanned")), Column("mended", tr("Mended"))]
        total = tr("Words mended in all: {n:,}.", n=self.mended.total())
        title = tr("The scanner's slips")
        return Table(
            title, [*columns, Column("count", tr("Count"))], rows, caption=total, name="mended"
        )

    def _aliases_table(self) -> Table:
        rows = [(it.line, len(it.ids)) for it in self.suggested_aliases]
        cure = tr(
            "They are all in {aliases_path}. Edit it, and give it as {option}.",
            aliases_path=self.aliases_path,
            option=option("aliases"),
        )
        columns = [Column("alias", tr("Alias")), _ARTICLES]
        return Table(tr("Who is who?"), columns, rows, caption=cure, name="aliases")

    def _repeated_table(self, width: int = 1000) -> Table:
        rows = [(shorten(it, width, placeholder="…"), n) for it, n in self.repeated.most_common()]
        columns = [Column("paragraph", tr("Paragraph")), _ARTICLES]
        return Table(tr("Repeated paragraphs removed"), columns, rows, name="repeated")

    def _sites_table(self) -> Table:
        rows = [
            (site.rpartition("|")[2] or None, f'body = "{path}"')
            for site, path in self.body_selectors.items()
        ]
        cure = tr(
            "To overrule it, put such a line in a TOML file and give that as the profile option."
        )
        columns = [Column("site", tr("Site")), Column("profile", tr("Profile"))]
        title = tr("Where each site keeps its text")
        return Table(title, columns, rows, caption=cure, name="sites")

    def contents(self) -> dict[str, Any]:
        unsettled = Counter({byline: len(ids) for byline, ids in self._unsettled.items()})
        return {
            "output": str(self.output),
            "kept": self.kinds.total(),
            "undated": self.undated,
            "doubtful": self.sample.doubtful,
            "byline_kinds": dict(self.kinds.most_common()),
            "authors": dict(self.authors.most_common()),
            "unsettled_bylines": dict(unsettled.most_common()),
            "namesakes": namesakes(self._by_author),
            "suggested_aliases": [it._asdict() for it in self.suggested_aliases],
            "removed_paragraphs": dict(self.removed.most_common()),
            "repeated_paragraphs": dict(self.repeated.most_common()),
            "left_out": [item._asdict() for item in self.left_out],
            "issues": self._issues_table().records(),
            "mended": self._mended_table().records(),
        }
