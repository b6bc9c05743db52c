"""The page that shows who wrote each text, and on what evidence."""

import re
from functools import partial

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from srstylo.attribution.evidence import WINDOW_BYTES, Evidence, evidence
from srstylo.attribution.results import Attribution
from srstylo.attribution.verdicts import Floats, Verdict
from srstylo.progress import track
from srstylo.report.layout import Highlight, Prose, Report, Section, layout
from srstylo.report.plots import COLOURS, GREY, Plot, bars, label
from srstylo.tables import Ours, Verbatim

_MOST_EXPLAINED = 20
_MOST_CANDIDATES = 12
_MOST_CURVES = 5
_MARKED_SHARE = 0.4
_LEADER, _RIVAL, _OTHER = COLOURS[0], COLOURS[2], "#b8c0cc"


@layout.register
def _page(result: Attribution) -> Report:
    verdicts = result.results
    explained = range(min(len(verdicts), _MOST_EXPLAINED))
    sections = [_section(result, at) for at in track(explained, "Explaining")]
    notes = []
    if len(verdicts) > _MOST_EXPLAINED:
        notes.append(f"evidence is shown for the first {_MOST_EXPLAINED} texts only.")
    if len(verdicts) == 1:
        highlights = [Highlight(verdicts[0].answer, "the answer")]
        [only] = verdicts
        if only.author and only.weak:
            highlights.append(Highlight(Ours("weak"), "an outsider would often score as high"))
        elif only.author and only.probability is not None:
            highlights.append(Highlight(f"{only.probability:.1%}", "probability"))
        if only.outsider_rate is not None:
            highlights.append(Highlight(f"{only.outsider_rate:.1%}", "of outsiders score as high"))
    else:
        named = sum(verdict.author is not None for verdict in verdicts)
        highlights = [Highlight(Ours(f"{named:,} of {len(verdicts):,}"), "texts given an author")]
    highlights.append(Highlight(f"{len(result.model.authors):,}", "candidates"))
    summary = (
        f"The answers of the {result.model.method.method_name} method, and the evidence for them."
    )
    answers = Section("", shown=result.tables())
    return Report("Who wrote it?", [answers, *sections], summary, highlights, notes)


def _section(result: Attribution, at: int) -> Section:
    verdict, found = result.results[at], evidence(result, at)
    if found is None:
        return Section(
            Verbatim(verdict.id), "No evidence: the text is too short, or unlike any known text."
        )
    candidates = min(len(verdict.scores), _MOST_CANDIDATES)
    shown: list[Plot | Prose] = [
        Plot(
            "Each candidate's score",
            partial(_scores, verdict),
            f"The {'lowest' if result.lowest_wins else 'highest'} score wins.",
            height=0.5 + 0.3 * candidates,
        )
    ]
    if found.for_leader or found.for_rival:
        caption = "How much each feature sets these two apart. ␣ is a space and ¶ a line end."
        if result.model.method.method_name == "style":
            caption += (
                " * is a hidden word, *a one that ends in a, X one with a capital, and 0 a number."
            )
        shown.append(Plot("The features that tell most", partial(_features, found), caption))
    if found.rolling is not None:
        caption = f"Windows of {WINDOW_BYTES // 1000} kB. Zero is the mean of the candidates."
        draw = partial(_rolling, found, found.rolling, result.model.authors)
        shown.append(Plot("Who leads where", draw, caption))
    return Section(Verbatim(verdict.id), _finding(found), [*shown, _marked(found)])


def _finding(found: Evidence) -> str:
    pair = f"{found.leader} is closest, then {found.rival}."
    return {
        "tie": f"A tie: {found.leader} and {found.rival} are equally close.",
        "outsider": f"Probably by none of the candidates. {pair}",
    }.get(found.verdict.reason or "", pair)


def _scores(verdict: Verdict, figure: Figure) -> None:
    names, values = zip(*list(verdict.scores.items())[:_MOST_CANDIDATES], strict=True)
    colours = [_LEADER, _RIVAL, *[_OTHER] * (len(names) - 2)]
    axes = figure.subplots()
    bars(axes, names, values, ",.0f" if max(values) > 100 else ".3f", colours)
    if verdict.threshold is not None:
        axes.axvline(verdict.threshold, color=GREY, linestyle="--", linewidth=1, zorder=0)
        axes.set_xticks([verdict.threshold], [f"needed: {verdict.threshold:.3f}"])


def _features(found: Evidence, figure: Figure) -> None:
    sides = [(found.leader, found.for_leader, _LEADER), (found.rival, found.for_rival, _RIVAL)]
    for axes, (author, clues, ink) in zip(figure.subplots(1, 2, sharex=True), sides, strict=True):
        names = [re.sub("^ | $", "␣", name).replace("\n", "¶") for name, _ in clues]
        bars(
            axes,
            names,
            [lean for _, lean in clues],
            ".3f",
            [ink],
        )
        axes.set_title(f"For {label(author)}")


def _rolling(found: Evidence, merits: Floats, authors: list[str], figure: Figure) -> None:
    leads = merits - merits.mean(axis=1, keepdims=True)
    wins = np.bincount(np.nan_to_num(leads).argmax(axis=1), minlength=len(authors))
    by_wins = [authors[at] for at in (-wins).argsort(kind="stable") if wins[at]]
    curves = list(dict.fromkeys([found.leader, found.rival, *by_wins]))[:_MOST_CURVES]
    where = (np.arange(len(leads)) + 0.5) / len(leads)
    axes = figure.subplots()
    inks = [_LEADER, _RIVAL, *COLOURS[4:]]
    lines = [
        axes.plot(where, leads[:, authors.index(author)], color=ink, lw=1.6)[0]
        for author, ink in zip(curves, inks, strict=False)
    ]
    axes.axhline(0, color=GREY, lw=0.6)
    axes.set(xlim=(0, 1), xlabel="place in the text", ylabel="lead")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(lines, map(label, curves), loc="outside right upper")


def _marked(found: Evidence) -> Prose:
    title = "The text" if found.rolling is None else "The window that tells most"
    leans = np.array([passage.lean for passage in found.passages])
    if not leans.any():
        return Prose(title, found.passages, "As the method saw it, in Latin.")
    telling = np.abs(leans) >= np.quantile(np.abs(leans), 1 - _MARKED_SHARE)
    strengths = (telling * leans / np.abs(leans).max()).tolist()
    passages = [(text, s) for (text, _), s in zip(found.passages, strengths, strict=True)]
    caption = (
        f"Blue speaks for {found.leader} and orange for {found.rival}: "
        "these passages lean most when each is scored by itself. The method reads Latin."
    )
    return Prose(title, passages, caption)
