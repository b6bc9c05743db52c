"""The reports of `contrast` and `concordance`."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Literal

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter

from srstylo.exploration.concordance import Concordance
from srstylo.exploration.contrast_results import Contrast, Opposition
from srstylo.exploration.samples import labels
from srstylo.messages import as_sentences, joined, numeral, plural, spelt, tr
from srstylo.report.labelling import label_points
from srstylo.report.layout import Report, Section, layout
from srstylo.report.map_plots import framed_axes
from srstylo.report.plots import COLOURS, GREY, INK, RULE, Plot, bars, label, word_label
from srstylo.report.tree_plots import WIDTH

_SIDE_COLOURS = COLOURS[0], COLOURS[2]
_ENDS: tuple[Literal["left", "right"], ...] = "right", "left"
_MOST_TERMS = 25
_MOST_ROWS = 40
_MOST_NAMED = 4
_STRIP_CELLS = 400


@layout.register
def _contrast_page(result: Contrast) -> Report:
    sections = [Section("", shown=[result.overview()])] if result.oppositions[1:] else []
    for pair in result.oppositions:
        zeta, likelihood = pair.zeta_table(), pair.log_likelihood_table()
        aside = [table for table in [pair.set_aside_table()] if table.rows]
        if result.oppositions[1:]:
            plots = [*_zeta_plot(pair), *_likelihood_plot(pair)]
            sections.append(Section(pair.first.name, "", plots, [zeta, likelihood, *aside]))
        else:
            sections += [
                Section(tr("By Zeta"), "", [*_zeta_plot(pair)], [zeta]),
                Section(tr("By log-likelihood"), "", [*_likelihood_plot(pair), likelihood]),
                *([Section(tr("Set aside"), "", aside)] if aside else []),
            ]
    sections[0] = replace(sections[0], text=result.method)
    return Report(tr("What sets the groups apart"), sections, _contrast_answer(result))


def _contrast_answer(result: Contrast) -> str:
    pairs = result.oppositions
    sides = [(pair, 0) for pair in pairs] if pairs[1:] else [(pairs[0], 0), (pairs[0], 1)]
    markers = [
        tr("for {name}, {terms}", name=pair.sides[at].name, terms=spelt(terms))
        for pair, at in sides[:_MOST_NAMED]
        if (terms := ", ".join(pair.spelt(pair.preferred[at].by_zeta[:_MOST_NAMED])))
    ]
    if not markers:
        return tr("No word sets these groups apart.")
    return tr("The groups' clearest markers are these: {markers}.", markers=joined(markers, "; "))


def _zeta_plot(pair: Opposition) -> Iterator[Plot]:
    if rows := max(len(preferred.by_zeta[:_MOST_TERMS]) for preferred in pair.preferred):
        caption = tr(
            "Each line joins the shares of the two sides' segments that have the term. Its length "
            "is Zeta."
        )
        title = tr(
            "Preferred by Zeta: {name} against {name2}",
            name=pair.first.name,
            name2=pair.second.name,
        )
        yield Plot(title, partial(_draw_zeta, pair, rows), caption, 1.3 + 0.19 * rows, WIDTH)


def _draw_zeta(pair: Opposition, rows: int, figure: Figure) -> None:
    panels = zip(figure.subplots(1, 2), pair.sides, pair.preferred, _SIDE_COLOURS, strict=True)
    for axes, side, preferred, colour in panels:
        terms = preferred.by_zeta[:_MOST_TERMS]
        places, shares = range(len(terms)), [one.segment_shares[terms] for one in pair.sides]
        axes.hlines(places, *shares, color=colour, lw=2.2, alpha=0.35)
        marks = [
            axes.plot(own, places, marker, color=ink, ms=4.5, clip_on=False)[0]
            for own, marker, ink in zip(shares, "os", _SIDE_COLOURS, strict=True)
        ]
        axes.set_yticks(places, [word_label(term, 22) for term in pair.spelt(terms)], size=8.5)
        axes.set(xlim=(-0.03, 1.03), ylim=(rows - 0.4, -0.6), xticks=[0, 0.25, 0.5, 0.75, 1])
        axes.xaxis.set_major_formatter(lambda share, _: numeral(share, ".0%"))
        axes.set_title(tr("Preferred by {name}", name=label(side.name, 24)), size=9.5, color=colour)
        axes.set_xlabel(tr("Segments that have the term"), size=9)
        axes.tick_params(length=0, labelsize=8.5)
        axes.spines["left"].set_visible(False)
        axes.grid(axis="x")
    names = [label(side.name) for side in pair.sides]
    figure.legend(marks, names, loc="outside lower center", ncols=2, fontsize=8.5)


def _likelihood_plot(pair: Opposition) -> Iterator[Plot]:
    if any(preferred.by_log_likelihood for preferred in pair.preferred):
        caption = tr(
            "The higher a term, the surer the difference; the further from the middle, the "
            "larger. A large dot is a term that is spread evenly over the works of its side."
        )
        title = tr(
            "Preferred by log-likelihood: {name} against {name2}",
            name=pair.first.name,
            name2=pair.second.name,
        )
        yield Plot(title, partial(_draw_likelihood, pair), caption, 5.2, WIDTH)


def _draw_likelihood(pair: Opposition, figure: Figure) -> None:
    axes, terms, colours = framed_axes(figure, 0.25), list[int](), list[str]()
    for side, preferred, colour, marker, end in zip(
        pair.sides, pair.preferred, _SIDE_COLOURS, "os", _ENDS, strict=True
    ):
        own = preferred.by_log_likelihood[:_MOST_TERMS]
        areas = 4 + 40 * (1 - side.dispersion[own]) ** 2
        axes.scatter(
            pair.log_ratio[own], pair.log_likelihood[own], areas, colour, marker=marker, lw=0
        )
        axes.set_title(
            tr("Preferred by {name}", name=label(side.name)), loc=end, size=9.5, color=colour
        )
        terms += own
        colours += [colour] * len(own)
    points = np.column_stack([pair.log_ratio[terms], pair.log_likelihood[terms]])
    (left, low), (right, high) = points.min(axis=0), points.max(axis=0)
    axes.set_yscale("log")
    axes.set(xlim=(min(left, 0) - 1, max(right, 0) + 1), ylim=(low / 1.25, high * 1.25))
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if high > 4 * low else range(1, 10)))
    axes.yaxis.set_major_formatter(lambda value, _: numeral(value, ",.0f"))
    axes.yaxis.set_minor_formatter(NullFormatter())
    axes.axvline(0, color=RULE, lw=0.8, zorder=0)
    axes.set_xlabel(tr("Log ratio (1 is twice the rate)"), size=9)
    axes.set_ylabel(tr("Log-likelihood, G²"), size=9)
    label_points(axes, points, [word_label(term, 22) for term in pair.spelt(terms)], colours, 8)


@layout.register
def _concordance_page(result: Concordance) -> Report:
    lines, rates, forms = map(result.table, ["lines", "rates", "forms"])
    title = tr("A word in its contexts")
    if not result.hits:
        return Report(title, [], result.summary)
    sections = [
        Section(tr("Concordance"), "", [lines]),
        Section(tr("Rates"), "", [*_rate_plots(result)], [rates, forms]),
    ]
    return Report(title, sections, _concordance_answer(result))


def _concordance_answer(result: Concordance) -> str:
    found = plural(
        "“{query}” occurs {uses}, in {found:,} of {n:,} text",
        "“{query}” occurs {uses}, in {found:,} of {n:,} texts",
        len(result.spans),
        query=result.query,
        uses=plural("{n:,} time", "{n:,} times", result.hits),
        found=sum(map(bool, result.spans)),
    )
    groups = [rate for rate in result.rates if rate.group]
    if len(groups) < 2 or groups[0].per_10000 == groups[1].per_10000:
        return as_sentences([found])
    return tr(
        "{found}, and most often for its length in the group {group}: {rate:,.1f} in 10,000 words.",
        found=found,
        group=groups[0].group,
        rate=groups[0].per_10000,
    )


def _rate_plots(result: Concordance) -> Iterator[Plot]:
    largest = sorted(result.rates, key=lambda rate: -rate.words)[:_MOST_ROWS]
    rates = [rate for rate in result.rates if rate in largest and rate.group]
    if len(rates) > 1:
        names, values = [rate.group for rate in rates], [rate.per_10000 for rate in rates]
        caption = (
            tr("Only the groups with the most words.") if len(result.rates) > _MOST_ROWS else ""
        )
        title = tr("Uses per 10,000 words")
        yield Plot(
            title,
            lambda figure: bars(
                figure.subplots(subplot_kw={"xlabel": title}), names, values, ",.1f"
            ),
            caption,
            0.6 + 0.24 * len(rates),
            WIDTH,
        )
    shown = sorted(range(len(result.spans)), key=lambda at: -len(result.spans[at]))[:_MOST_ROWS]
    shown = sorted(at for at in shown if result.spans[at])
    caption = tr("Each stroke is a use. The texts with the most uses are shown.")
    draw = partial(_draw_strips, result, shown)
    yield Plot(tr("Where in each text"), draw, caption, 0.8 + 0.19 * len(shown), WIDTH)


def _draw_strips(result: Concordance, shown: list[int], figure: Figure) -> None:
    axes, names = figure.subplots(), labels(result.samples)
    for row, at in enumerate(shown):
        places = np.array(result.spans[at])[:, 0] / len(result.samples[at].text)
        # Strokes closer than the eye can part are drawn once.
        strokes = np.unique((places * _STRIP_CELLS).round()) / _STRIP_CELLS
        axes.barh(row, 1, 0.74, color="#f1f4f8")
        axes.vlines(strokes, row - 0.37, row + 0.37, color=COLOURS[0], lw=0.7, clip_on=False)
        axes.text(1.01, row, numeral(len(places)), va="center", size=8, color=GREY)
    axes.set_yticks(range(len(shown)), [label(names[at], 40) for at in shown], size=8, color=INK)
    axes.set(xlim=(0, 1), ylim=(len(shown) - 0.5, -0.5))
    axes.xaxis.set_major_formatter(lambda share, _: numeral(share, ".0%"))
    axes.set_xlabel(tr("Place in the text"), size=9)
    axes.tick_params(length=0, labelsize=8)
    axes.spines[:].set_visible(False)
