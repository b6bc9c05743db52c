"""The plots on the page of an attribution."""

import re

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from srstylo.attribution.explain.evidence import Evidence, Standing
from srstylo.attribution.verdicts import Verdict
from srstylo.messages import tr
from srstylo.report.plots import COLOURS, GREY, INK, bars, label

_MOST_CURVES = 5
_LEADER, _RIVAL, _OTHER = COLOURS[0], COLOURS[2], "#b8c0cc"


def scores(verdict: Verdict, figure: Figure) -> None:
    names, values = zip(*verdict.scores.items(), strict=True)
    colours = [_LEADER, _RIVAL, *[_OTHER] * (len(names) - 2)]
    axes = figure.subplots()
    bars(axes, names, values, ",.0f" if max(values) > 100 else ".3f", colours)
    if verdict.threshold is not None:
        axes.axvline(verdict.threshold, color=GREY, linestyle="--", linewidth=1, zorder=0)
        axes.set_xticks(
            [verdict.threshold], [tr("needed: {threshold:.3f}", threshold=verdict.threshold)]
        )


def standing(among: Standing, figure: Figure) -> None:
    axes = figure.subplots()
    for row, (levels, ink) in enumerate([(among.outsiders, _OTHER), (among.own, COLOURS[3])]):
        for share, width in [(0.05, 2), (0.2, 14)]:
            ends = np.interp([share, 1 - share], among.shares[::-1], levels[::-1])
            axes.plot(ends, [row, row], color=ink, lw=width, solid_capstyle="butt")
    axes.axvline(among.score, color=INK, lw=1.6)
    axes.annotate(
        tr("this text"), (among.score, 1.6), (0, 3), textcoords="offset points", ha="center"
    )
    axes.set_yticks([0, 1], [tr("outsiders' texts"), tr("candidates' own texts")])
    axes.set(ylim=(-0.6, 1.6), xlabel=tr("deviations above other writers on the subject"))
    axes.tick_params(axis="y", length=0)


def features(found: Evidence, figure: Figure) -> None:
    sides = [(found.leader, found.for_leader, _LEADER), (found.rival, found.for_rival, _RIVAL)]
    for axes, (author, clues, ink) in zip(figure.subplots(1, 2, sharex=True), sides, strict=True):
        names = [re.sub("^ | $", "␣", name).replace("\n", "¶") for name, _ in clues]
        bars(axes, names, [lean for _, lean in clues], ".3f", [ink])
        axes.set_title(tr("For {author}", author=label(author)))


def rolling(found: Evidence, authors: list[str], figure: Figure) -> None:
    assert found.rolling is not None and found.spans is not None
    leads = found.rolling
    if not found.standing:  # an uncalibrated method has no zero of its own
        leads = leads - leads.mean(axis=1, keepdims=True)
    wins = np.bincount(np.nan_to_num(leads).argmax(axis=1), minlength=len(authors))
    by_wins = [authors[at] for at in (-wins).argsort(kind="stable") if wins[at]]
    hands = [stretch.author for stretch in found.stretches if stretch.author is not None]
    curves = list(dict.fromkeys([found.leader, found.rival, *hands, *by_wins]))[:_MOST_CURVES]
    length = found.stretches[-1].end if found.stretches else found.spans.max()
    where = found.spans.mean(axis=1) / length
    axes = figure.subplots()
    inks = [_LEADER, _RIVAL, *COLOURS[4:]]
    lines = [
        axes.plot(where, leads[:, authors.index(author)], color=ink, lw=1.6)[0]
        for author, ink in zip(curves, inks, strict=False)
    ]
    for stretch in found.stretches[1:]:
        axes.axvline(stretch.start / length, color=GREY, linestyle="--", lw=1)
    axes.axhline(0, color=GREY, lw=0.6)
    axes.set(xlim=(0, 1), xlabel=tr("place in the text"), ylabel=tr("lead"))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(lines, map(label, curves), loc="outside right upper")
