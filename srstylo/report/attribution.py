"""The page that shows who wrote each text, and on what evidence."""

from functools import partial

import numpy as np

from srstylo.attribution.explain.evidence import Evidence, Explainer
from srstylo.attribution.explain.patterns import Pattern
from srstylo.attribution.results import Attribution, shares
from srstylo.attribution.stretches import Stretch
from srstylo.attribution.verdicts import Verdict
from srstylo.progress import track
from srstylo.report import evidence_plots
from srstylo.report.layout import Highlight, Prose, Report, Section, layout
from srstylo.report.plots import Plot
from srstylo.tables import Ours, Table, Verbatim, said

_MOST_EXPLAINED = 20
_MOST_HANDS = 3
_MARKED_SHARE = 0.4


@layout.register
def _page(result: Attribution) -> Report:
    verdicts, explainer = result.results, Explainer(result)
    explained = track(range(min(len(verdicts), _MOST_EXPLAINED)), "Explaining")
    sections = [_section(result, verdicts[at], explainer.explain(at)) for at in explained]
    notes = []
    if len(verdicts) > _MOST_EXPLAINED:
        notes.append(f"evidence is shown for the first {_MOST_EXPLAINED} texts only.")
    highlights = (
        _headline(verdicts[0], result.stretches[0]) if len(verdicts) == 1 else _counts(result)
    )
    highlights.append(Highlight(f"{len(result.model.authors):,}", "candidates"))
    summary = (
        f"The answers of the {result.model.method.method_name} method, and the evidence for them."
    )
    answers = Section("", shown=result.answer_tables())
    return Report(
        "Who wrote it?", [answers, *sections, *_known(result)], summary, highlights, notes
    )


def _headline(verdict: Verdict, stretches: list[Stretch]) -> list[Highlight]:
    if stretches:
        hands = shares(stretches)[:_MOST_HANDS]
        return [
            Highlight(Ours("mixed"), "the text changes hands"),
            *(Highlight(answer, f"{share:.0%} of the text") for answer, share in hands),
        ]
    # A large percentage beside a name reads as confidence, so a high outsider rate is not shown.
    if verdict.author and verdict.weak:
        return [
            Highlight(Ours("weak"), "an outsider would often score as high"),
            Highlight(verdict.author, "the closest candidate"),
        ]
    highlights = [Highlight(verdict.answer, "the answer")]
    if verdict.author and verdict.probability is not None:
        highlights.append(Highlight(f"{verdict.probability:.1%}", "probability"))
    if verdict.outsider_rate is not None:
        highlights.append(Highlight(f"{verdict.outsider_rate:.1%}", "of outsiders score as high"))
    return highlights


def _counts(result: Attribution) -> list[Highlight]:
    pairs = zip(result.results, result.stretches, strict=True)
    named = [verdict for verdict, mixed in pairs if verdict.author is not None and not mixed]
    highlights = [
        Highlight(Ours(f"{len(named):,} of {len(result.results):,}"), "texts given an author")
    ]
    if weak := sum(bool(verdict.weak) for verdict in named):
        highlights.append(Highlight(f"{weak:,}", "of these answers are weak"))
    if mixed := sum(map(bool, result.stretches)):
        highlights.append(Highlight(f"{mixed:,}", "texts that change hands"))
    return highlights


def _section(result: Attribution, verdict: Verdict, found: Evidence | None) -> Section:
    if verdict.seems:
        return Section(
            Verbatim(verdict.id), f"No author is named: the text seems to be {verdict.seems}."
        )
    if found is None:
        return Section(
            Verbatim(verdict.id), "No evidence: the text is too short, or unlike any known text."
        )
    shown = [
        *_rolling(result, found),
        _scores(result, found),
        *_standing(found),
        *_sources(found),
        *_features(found),
        _marked(found),
    ]
    return Section(Verbatim(verdict.id), " ".join(_finding(found)), shown)


def _finding(found: Evidence) -> list[str]:
    verdict, sentences = found.verdict, []
    if found.stretches:
        sentences.append("This text changes hands, and what follows weighs it as a whole.")
    elif verdict.reason == "outsider":
        sentences.append("Probably by none of the candidates.")
    if verdict.reason == "tie":
        sentences.append(f"A tie: {found.leader} and {found.rival} are equally close.")
    else:
        sentences.append(f"{found.leader} is closest, then {found.rival}.")
    if verdict.outsider_rate is not None and not found.stretches:
        rate = verdict.outsider_rate
        sentences.append(f"A text by someone else would score as high {rate:.1%} of the time.")
        if verdict.author and verdict.weak:
            sentences.append("The answer is therefore weak.")
    return [*sentences, said(found.notes)] if found.notes else sentences


def _scores(result: Attribution, found: Evidence) -> Plot:
    caption = f"The {'lowest' if result.lowest_wins else 'highest'} score wins."
    if getattr(result.model.method, "ranks_by_z", False):
        caption += (
            " Zero is what other writers' texts usually score for that candidate, and each point "
            "is one standard deviation of their scores."
        )
    draw = partial(evidence_plots.scores, found.verdict)
    return Plot("Each candidate's score", draw, caption, 0.5 + 0.27 * len(found.verdict.scores))


def _standing(found: Evidence) -> list[Plot]:
    if not found.standing:
        return []
    caption = (
        f"The text scores higher than {found.standing.above_own:.0%} of the candidates' own texts "
        "do for their authors. Each of those was scored with its work held out, and each outsider "
        "for the closest candidate. A line spans 90% of such texts and a box 60%."
    )
    draw = partial(evidence_plots.standing, found.standing)
    return [Plot("Among the authors' own texts and outsiders'", draw, caption, height=1.7)]


def _sources(found: Evidence) -> list[Table]:
    if (total := sum(found.sources.values())) <= 0:
        return []
    rows = [[part, lean / total] for part, lean in found.sources.items()]
    caption = (
        f"The lead of {found.leader} over {found.rival}, by where in the text it was earned. "
        "Function words are those that the known writers share most, and an ending is the last two "
        "letters of any other word. A lead that rests on topic words may be due to the subject. "
        "A share below zero speaks for the runner-up."
    )
    columns, formats = ["Source", "Share"], {"Share": ".0%"}
    return [Table("Where the lead comes from", columns, rows, formats, caption, ["Source"])]


def _features(found: Evidence) -> list[Plot | Table]:
    sides = [(found.leader, found.leader_patterns, 0), (found.rival, found.rival_patterns, 1)]
    if tables := [_patterns(found, *side) for side in sides if side[1]]:
        return [*tables]
    if not (found.for_leader or found.for_rival):
        return []
    caption = "How much each feature sets these two apart. ␣ is a space and ¶ a line end."
    return [Plot("The features that tell most", partial(evidence_plots.features, found), caption)]


def _patterns(found: Evidence, author: str, patterns: list[Pattern], side: int) -> Table:
    columns = ["Pattern", "Kind", "In the text", "Example"]
    rows: list[list[object]] = [
        [one.name.replace(" ", "\xa0"), one.kind, one.in_text.rate, one.in_text.example]
        for one in patterns
    ]
    notes = ["rates are per 1,000 words, and brackets mark the words that have the pattern"]
    if any(one.kind == "construction" for one in patterns):
        notes.append("in a construction, ___ is any word but a function word")
    if any("␣" in one.name for one in patterns):
        notes.append("the sign ␣ is a space")
    if patterns[0].in_leader:
        columns[3:3] = [Verbatim(found.leader), Verbatim(found.rival)]
        columns.append("The author's example")
        for row, one in zip(rows, patterns, strict=True):
            uses = [use for use in (one.in_leader, one.in_rival) if use]
            row[3:3] = [use.rate for use in uses]
            row.append(uses[side].example)
    else:
        notes.append(
            "a saved model holds no running text, so it has no rates or examples from the authors"
        )
    formats = dict.fromkeys(columns[2:], ".1f")
    return Table(f"What speaks for {author}", columns, rows, formats, said(notes), ["Kind"])


def _rolling(result: Attribution, found: Evidence) -> list[Plot]:
    if found.rolling is None:
        return []
    caption = f"Windows of {result.windowing.size / 1000:g} kB."
    if found.stretches:
        caption += " Dashed lines mark the changes of hands."
    draw = partial(evidence_plots.rolling, found, result.model.authors)
    return [Plot("Who leads where", draw, caption, height=2.8)]


def _marked(found: Evidence) -> Prose:
    shown = sum(len(passage.text) for passage in found.passages)
    is_whole = found.spans is None or shown >= found.spans.max()
    title = "The text" if is_whole else "The window that tells most"
    leans = np.array([passage.lean for passage in found.passages])
    if not leans.any():
        return Prose(title, found.passages)
    telling = np.abs(leans) >= np.quantile(np.abs(leans), 1 - _MARKED_SHARE)
    strengths = (telling * leans / np.abs(leans).max()).tolist()
    passages = [(text, s) for (text, _), s in zip(found.passages, strengths, strict=True)]
    caption = (
        f"Blue speaks for {found.leader} and orange for {found.rival}: "
        "these passages lean most when each is scored by itself."
    )
    return Prose(title, passages, caption)


def _known(result: Attribution) -> list[Section]:
    if not (texts := result.model.known_texts):
        return []
    sizes: dict[str, list[int]] = {author: [] for author in result.model.authors}
    for text in texts:
        sizes[text.author].append(text.characters)
    rows = [[author, len(own), sum(own)] for author, own in sizes.items()]
    by_author = Table("The candidates", ["Author", "Texts", "Characters"], rows)
    every = Table("Every known text", ["Text", "Author", "Characters"], texts)
    return [Section("The known texts", shown=[by_author], collapsed=[every])]
