"""The page that shows who wrote each text, and on what evidence."""

from functools import partial

import numpy as np

from srstylo.attribution.explain.evidence import Evidence, Explainer
from srstylo.attribution.explain.patterns import Pattern
from srstylo.attribution.results import Attribution, closer, shares
from srstylo.attribution.stretches import Stretch
from srstylo.attribution.verdicts import Verdict
from srstylo.messages import as_sentences, joined, tr
from srstylo.progress import track
from srstylo.report import evidence_plots
from srstylo.report.layout import Highlight, Prose, Report, Section, layout
from srstylo.report.plots import Plot
from srstylo.tables import Table

_MOST_EXPLAINED = 20
_MOST_HANDS = 3
_MARKED_SHARE = 0.4


@layout.register
def _page(result: Attribution) -> Report:
    verdicts, explainer = result.results, Explainer(result)
    explained = track(range(min(len(verdicts), _MOST_EXPLAINED)), tr("Explaining"))
    sections = [_section(result, verdicts[at], explainer.explain(at)) for at in explained]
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
    summary = tr(
        "The answers of the {method_name} method, and the evidence for them.",
        method_name=result.model.method.method_name,
    )
    answers = Section("", shown=result.answer_tables())
    return Report(
        tr("Who wrote it?"), [answers, *sections, *_known(result)], summary, highlights, notes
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
        highlights.append(
            Highlight(tr("{probability:.1%}", probability=verdict.probability), tr("probability"))
        )
    if verdict.outsider_rate is not None:
        highlights.append(
            Highlight(
                tr("{outsider_rate:.1%}", outsider_rate=verdict.outsider_rate),
                tr("of outsiders on this subject score as high"),
            )
        )
    return highlights


def _counts(result: Attribution) -> list[Highlight]:
    pairs = zip(result.results, result.stretches, strict=True)
    named = [verdict for verdict, mixed in pairs if verdict.author is not None and not mixed]
    highlights = [
        Highlight(
            tr("{named:,} of {n:,}", named=len(named), n=len(result.results)),
            tr("texts given an author"),
        )
    ]
    if weak := sum(bool(verdict.weak) for verdict in named):
        highlights.append(Highlight(tr("{weak:,}", weak=weak), tr("of these answers are weak")))
    if mixed := sum(map(bool, result.stretches)):
        highlights.append(Highlight(tr("{mixed:,}", mixed=mixed), tr("texts that change hands")))
    return highlights


def _section(result: Attribution, verdict: Verdict, found: Evidence | None) -> Section:
    if verdict.seems:
        return Section(
            verdict.id, tr("No author is named: the text seems to be {seems}.", seems=verdict.seems)
        )
    if found is None:
        return Section(
            verdict.id, tr("No evidence: the text is too short, or unlike any known text.")
        )
    shown = [
        *_rolling(result, found),
        _scores(result, found),
        *_standing(found),
        *_sources(found),
        *_features(found),
        _marked(found),
    ]
    return Section(verdict.id, joined(_finding(found), " "), shown)


def _finding(found: Evidence) -> list[str]:
    verdict, sentences = found.verdict, []
    if found.stretches:
        sentences.append(tr("This text changes hands, and what follows weighs it as a whole."))
    elif verdict.reason == "outsider" and verdict.outsider_rate is not None:
        sentences.append(tr("Probably by none of the candidates."))
    if verdict.reason == "tie":
        sentences.append(
            tr(
                "A tie: {leader} and {rival} are equally close.",
                leader=found.leader,
                rival=found.rival,
            )
        )
    else:
        sentences.append(
            tr("{leader} is closest, then {rival}.", leader=found.leader, rival=found.rival)
        )
    if verdict.outsider_rate is not None and not found.stretches:
        rate = verdict.outsider_rate
        sentences.append(
            tr(
                "Someone else on this subject would score as high {rate:.1%} of the time.",
                rate=rate,
            )
        )
        if verdict.author and verdict.weak:
            sentences.append(tr("The answer is therefore weak."))
    if verdict.rests_on_subject:
        sentences.append(tr("The lead rests on the subject."))
    return [*sentences, as_sentences(found.notes)] if found.notes else sentences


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
    columns, formats = [tr("Source"), tr("Share")], {tr("Share"): ".0%"}
    return [Table(tr("Where the lead comes from"), columns, rows, formats, caption)]


def _features(found: Evidence) -> list[Plot | Table]:
    sides = [(found.leader, found.leader_patterns, 0), (found.rival, found.rival_patterns, 1)]
    if tables := [_patterns(found, *side) for side in sides if side[1]]:
        return [*tables]
    if not (found.for_leader or found.for_rival):
        return []
    caption = tr("How much each feature sets these two apart. ␣ is a space and ¶ a line end.")
    return [
        Plot(tr("The features that tell most"), partial(evidence_plots.features, found), caption)
    ]


def _patterns(found: Evidence, author: str, patterns: list[Pattern], side: int) -> Table:
    columns = [tr("Pattern"), tr("Kind"), tr("In the text"), tr("Example")]
    rows: list[list[object]] = [
        [one.name.replace(" ", "\xa0"), one.kind, one.in_text.rate, one.in_text.example]
        for one in patterns
    ]
    notes = [tr("rates are per 1,000 words, and brackets mark the words that have the pattern")]
    if any(one.kind == "construction" for one in patterns):
        notes.append(tr("in a construction, ___ is any word but a function word"))
    if any("␣" in one.name for one in patterns):
        notes.append(tr("the sign ␣ is a space"))
    if patterns[0].in_leader:
        columns[3:3] = [found.leader, found.rival]
        columns.append(tr("The author's example"))
        for row, one in zip(rows, patterns, strict=True):
            uses = [use for use in (one.in_leader, one.in_rival) if use]
            row[3:3] = [use.rate for use in uses]
            row.append(uses[side].example)
    else:
        notes.append(
            tr(
                "a saved model holds no running text, so it has no rates or examples from the "
                "authors"
            )
        )
    formats = dict.fromkeys(columns[2:], ".1f")
    return Table(
        tr("What speaks for {author}", author=author),
        columns,
        rows,
        formats,
        as_sentences(notes),
    )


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
