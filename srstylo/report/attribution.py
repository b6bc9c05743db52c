"""The page that shows who wrote each text, and on what evidence."""

from functools import partial

import numpy as np

from srstylo.attribution.answers import answer_for, tally
from srstylo.attribution.explain.evidence import Evidence, Explainer
from srstylo.attribution.explain.shapes import CONSTRUCTION
from srstylo.attribution.results import Attribution, closer
from srstylo.attribution.stretches import Stretch, shares
from srstylo.attribution.verdicts import Verdict
from srstylo.messages import as_sentences, joined, numeral, tr
from srstylo.progress import track
from srstylo.report import evidence_plots
from srstylo.report.layout import Highlight, Prose, Report, Section, layout
from srstylo.report.plots import Plot
from srstylo.tables import Column, Table

_MOST_EXPLAINED = 20
_MOST_HANDS = 3
_MARKED_SHARE = 0.4
_MARKS = {
    ".": tr("full stop"),
    ",": tr("comma"),
    ";": tr("semicolon"),
    ":": tr("colon"),
    "?": tr("question mark"),
    "!": tr("exclamation mark"),
    "…": tr("ellipsis"),
    "–": tr("dash"),
    "“": tr("quotation marks"),
}


@layout.register
def _page(result: Attribution) -> Report:
    verdicts, explainer = result.results, Explainer(result)
    explained = track(range(min(len(verdicts), _MOST_EXPLAINED)), tr("Explaining"))
    found = [explainer.explain(at) for at in explained]
    sections = [_section(result, at, one) for at, one in enumerate(found)]
    notes = []
    if len(verdicts) > _MOST_EXPLAINED:
        notes.append(
            tr(
                "evidence is shown for the first {most_explained} texts only.",
                most_explained=_MOST_EXPLAINED,
            )
        )
    highlights = (
        _headline(verdicts[0], result.stretches[0]) if len(verdicts) == 1 else _counts(result)
    )
    highlights.append(Highlight(tr("{n:,}", n=len(result.model.authors)), tr("candidates")))
    answers = Section("", shown=result.answer_tables())
    return Report(
        tr("Who wrote it?"),
        [answers, *sections, *_known(result)],
        result.summary,
        highlights,
        notes,
        [table for one in found if one for table in [*_habits(one), *_sources(one)]],
    )


def _headline(verdict: Verdict, stretches: list[Stretch]) -> list[Highlight]:
    if stretches:
        hands = shares(stretches)[:_MOST_HANDS]
        return [
            Highlight(tr("mixed"), tr("the text changes hands")),
            *(
                Highlight(answer, tr("{share:.0%} of the text", share=share))
                for answer, share in hands
            ),
        ]
    if verdict.is_only_closer and verdict.reason != "tie":
        return [Highlight(closer(verdict), tr("someone else cannot be ruled out"))]
    if verdict.rests_on_subject:
        return [
            Highlight(tr("weak"), tr("the lead rests on the subject")),
            Highlight(next(iter(verdict.scores)), tr("the closest candidate")),
        ]
    if verdict.is_copy:
        return [Highlight(tr("a copy"), tr("a known text has these words, so they prove nothing"))]
    # A large percentage beside a name reads as confidence, so a high outsider rate is not shown.
    if verdict.author and verdict.weak:
        return [
            Highlight(tr("weak"), tr("an outsider would often score as high")),
            Highlight(verdict.author, tr("the closest candidate")),
        ]
    highlights = [Highlight(verdict.answer, tr("the answer"))]
    if verdict.author and verdict.probability is not None:
        highlights.append(Highlight(numeral(verdict.probability, ".1%"), tr("probability")))
    if verdict.outsider_rate is not None:
        highlights.append(
            Highlight(
                tr("{outsider_rate:.1%}", outsider_rate=verdict.outsider_rate),
                tr("of outsiders on this subject score as high"),
            )
        )
    return highlights


def _counts(result: Attribution) -> list[Highlight]:
    named, weak, mixed, _ = tally(result.results, result.stretches)
    of_all = tr("{named:,} of {n:,}", named=len(named), n=len(result.results))
    return [
        Highlight(of_all, tr("texts given an author")),
        *[Highlight(numeral(weak), tr("weak answers, which name only the closest"))] * bool(weak),
        *[Highlight(numeral(mixed), tr("texts that change hands"))] * bool(mixed),
    ]


def _section(result: Attribution, at: int, found: Evidence | None) -> Section:
    id, said = result.results[at].id, answer_for(result.results[at], result.stretches[at])
    if found is None:
        return Section(id, said)
    sentences = [said] if result.results[1:] else []  # a lone text's answer heads the page
    if found.stretches:
        sentences.append(tr("What follows weighs the text as a whole."))
    shown = [
        *_rolling(result, found),
        *(_habits(found) or _features(found)),
        *_sources(found),
        _scores(result, found),
        *_standing(found),
        _marked(found),
    ]
    return Section(id, as_sentences([*sentences, *found.notes]), shown)


def _scores(result: Attribution, found: Evidence) -> Plot:
    caption = tr("The lowest score wins.") if result.lowest_wins else tr("The highest score wins.")
    caption = as_sentences([caption, result.model.method.score_legend])
    draw = partial(evidence_plots.scores, found.verdict)
    return Plot(tr("Each candidate's score"), draw, caption, 0.5 + 0.27 * len(found.verdict.scores))


def _standing(found: Evidence) -> list[Plot]:
    if not found.standing:
        return []
    caption = tr(
        "The text scores higher than {above_own:.0%} of the candidates' own texts do for their "
        "authors. Each of those was scored with its work held out, and each outsider for the "
        "closest candidate. A line spans 90% of such texts and a box 60%.",
        above_own=found.standing.above_own,
    )
    draw = partial(evidence_plots.standing, found.standing)
    return [Plot(tr("Among the authors' own texts and outsiders'"), draw, caption, height=1.7)]


def _sources(found: Evidence) -> list[Table]:
    if (total := sum(found.sources.values())) <= 0:
        return []
    rows = [[part, lean / total] for part, lean in found.sources.items()]
    caption = tr(
        "The lead of {leader} over {rival}, by where in the text it was earned. Function words "
        "are those that the known writers share most, and an ending is the last two letters of "
        "any other word. A lead that rests on topic words may be due to the subject. A share "
        "below zero speaks for the runner-up.",
        leader=found.leader,
        rival=found.rival,
    )
    columns = [Column("source", tr("Source")), Column("share", tr("Share"), ".0%")]
    title = tr("Where the lead comes from: {id}", id=found.verdict.id)
    return [Table(title, columns, rows, caption=caption, name="sources")]


def _features(found: Evidence) -> list[Plot]:
    if not (found.for_leader or found.for_rival):
        return []
    caption = tr("How much each feature sets these two apart. ␣ is a space and ¶ a line end.")
    return [
        Plot(tr("The features that tell most"), partial(evidence_plots.features, found), caption)
    ]


def _habits(found: Evidence) -> list[Table]:
    """A row for each habit: those that speak for the leader, and then those for the rival."""
    sides = [(found.leader, found.leader_patterns), (found.rival, found.rival_patterns)]
    if not (patterns := [*found.leader_patterns, *found.rival_patterns]):
        return []
    columns = [
        Column("habit", tr("Habit")),
        Column("author", tr("Speaks for")),
        Column("in_text", tr("In the text"), ".1f"),
        Column("in_leader", found.leader, ".1f"),
        Column("in_rival", found.rival, ".1f"),
        Column("example", tr("Example")),
        Column("authors_example", tr("The author's example")),
    ]
    rows = [
        [
            tr(
                "{name} ({kind})",
                name=one.name.replace(" ", "\xa0"),
                kind=_MARKS.get(one.name, one.kind),
            ),
            author,
            *(use and use.rate for use in (one.in_text, one.in_leader, one.in_rival)),
            *(use and use.example for use in (one.in_text, (one.in_leader, one.in_rival)[side])),
        ]
        for side, (author, own) in enumerate(sides)
        for one in own
    ]
    notes = [tr("rates are per 1,000 words, and brackets mark the words that have the pattern")]
    if any(one.kind == CONSTRUCTION for one in patterns):
        notes.append(tr("in a construction, ___ is any word but a function word"))
    if any("␣" in one.name for one in patterns):
        notes.append(tr("the sign ␣ is a space"))
    lacking = [] if patterns[0].in_leader else ["in_leader", "in_rival", "authors_example"]
    if lacking:
        notes.append(
            tr(
                "a saved model holds no running text, so it has no rates or examples from the "
                "authors"
            )
        )
    title, caption = tr("The evidence: {id}", id=found.verdict.id), as_sentences(notes)
    table = Table(title, columns, rows, caption=caption, name="evidence", undivided=True)
    return [table.without(*lacking)]


def _rolling(result: Attribution, found: Evidence) -> list[Plot]:
    if found.rolling is None:
        return []
    caption = tr("Windows of {n:g} kB.", n=result.windowing.size / 1000)
    if found.stretches:
        caption = joined([caption, tr(" Dashed lines mark the changes of hands.")], "")
    draw = partial(evidence_plots.rolling, found, result.model.authors)
    return [Plot(tr("Who leads where"), draw, caption, height=2.8)]


def _marked(found: Evidence) -> Prose:
    shown = sum(len(passage.text) for passage in found.passages)
    is_whole = found.spans is None or shown >= found.spans.max()
    title = tr("The text") if is_whole else tr("The window that tells most")
    leans = np.array([passage.lean for passage in found.passages])
    if not leans.any():
        return Prose(title, found.passages)
    telling = np.abs(leans) >= np.quantile(np.abs(leans), 1 - _MARKED_SHARE)
    strengths = (telling * leans / np.abs(leans).max()).tolist()
    passages = [(text, s) for (text, _), s in zip(found.passages, strengths, strict=True)]
    caption = tr(
        "Blue speaks for {leader} and orange for {rival}: these passages lean most when each is "
        "scored by itself.",
        leader=found.leader,
        rival=found.rival,
    )
    return Prose(title, passages, caption)


def _known(result: Attribution) -> list[Section]:
    if not (texts := result.model.known_texts):
        return []
    sizes: dict[str, list[int]] = {author: [] for author in result.model.authors}
    for text in texts:
        sizes[text.author].append(text.characters)
    rows = [[author, len(own), sum(own)] for author, own in sizes.items()]
    by_author = Table(tr("The candidates"), [tr("Author"), tr("Texts"), tr("Characters")], rows)
    every = Table(tr("Every known text"), [tr("Text"), tr("Author"), tr("Characters")], texts)
    return [Section(tr("The known texts"), shown=[by_author], collapsed=[every])]
