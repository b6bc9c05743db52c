"""The page of a build: its counts, and a sample of articles with what was kept and what was cut."""

from itertools import groupby
from textwrap import shorten

from corpus_tools.build.result import BuildResult
from corpus_tools.build.review import ReviewedArticle
from srstylo.messages import joined, numeral, plural, tr
from srstylo.report.layout import Highlight, Prose, Report, Section, layout

# A paragraph holds these reasons as plain words. They are listed for the catalogue of messages.
_ONE_WORD_REASONS = (
    tr("advertisement"),
    tr("caption"),
    tr("comment"),
    tr("furniture"),
    tr("headline"),
    tr("hidden"),
    tr("link"),
    tr("notice"),
    tr("signature"),
    tr("source"),
    tr("teaser"),
)
_LONGEST_CUT = 300  # characters shown of a cut paragraph
_MOST_CUTS = 4  # paragraphs shown of a run that was cut for one reason
_CUT = -0.5  # how strongly it is shaded
_MOST_ROWS = 200


@layout.register
def _page(result: BuildResult) -> Report:
    sample = result.sample.articles()
    doubtful = [_article(it) for it in sample if it.doubts]
    ordinary = [_article(it) for it in sample if not it.doubts]
    key = tr("Shaded text was cut, for the reason in brackets. The rest is in the corpus.")
    tables = [table.head(_MOST_ROWS) for table in result.tables()]
    counts = [table for table in tables if table.name in ("inputs", "bylines", "removed", "issues")]
    details = [table for table in tables if table not in counts]
    sections = [Section(tr("Doubtful articles"), key, doubtful)] if doubtful else []
    sections += [Section(tr("Other articles, drawn by lot"), key, ordinary)] if ordinary else []
    return Report(
        tr("What the build kept and cut"),
        [
            *sections,
            Section(tr("The whole build"), shown=counts, collapsed=details),
        ],
        plural(
            "The corpus has {n:,} article; read it below before you rely on it.",
            "The corpus has {n:,} articles; read a few below before you rely on it.",
            result.kinds.total(),
        ),
        [
            Highlight(numeral(result.kinds.total()), tr("articles kept")),
            Highlight(numeral(len(result.left_out)), tr("inputs left out")),
            Highlight(numeral(result.removed.total()), tr("paragraphs removed")),
            Highlight(numeral(result.sample.doubtful), tr("doubtful articles")),
        ],
    )


def _article(article: ReviewedArticle) -> Prose:
    document = article.document
    passages: list[tuple[str, float]] = []
    for reason, group in groupby(article.paragraphs, key=lambda it: it.cut):
        texts = [it.text for it in group]
        if not reason:
            passages += [(f"{text}\n", 0) for text in texts]
            continue
        shown = " ¶ ".join(shorten(it, _LONGEST_CUT, placeholder="…") for it in texts[:_MOST_CUTS])
        rest = f" ¶ … (+{len(texts) - _MOST_CUTS})" if len(texts) > _MOST_CUTS else ""
        passages += [("[", _CUT), (tr(reason), _CUT), (f"] {shown}{rest}", _CUT), ("\n", 0)]
    facts = (document.id, *map(document.fields.get, ("title", "byline", "date")))
    title = " · ".join(str(fact) for fact in facts if fact)
    if article.is_cut_out:
        title = joined([title, tr(document.fields["extent"])], " · ")
    return Prose(title, passages, joined(article.doubts, " "))
