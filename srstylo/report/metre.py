"""The page that `metre` writes."""

from collections import Counter
from functools import partial

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from srstylo.messages import plural, tr
from srstylo.report.layout import Highlight, Report, Section, layout
from srstylo.report.plots import Plot, colour, label, percent_axis
from srstylo.syllable_studies.metres import Metres

_ROWS = 40
_MOST_NAMED = 3


@layout.register
def _page(found: Metres) -> Report:
    departures = found.departure_table()
    plot = Plot(
        tr("Lengths of lines and ends of words"),
        partial(_draw, found),
        tr(
            "ije is counted as two syllables. Word ends are those in lines of the commonest "
            "length; a caesura is a place where nearly every line has one."
        ),
        height=3.2,
    )
    sections = [
        Section("", "", [found.metre_table(), plot], [found.length_table(), found.line_table()])
    ]
    if departures.rows:
        rest = [departures] * (len(departures.rows) > _ROWS)
        sections.append(Section(tr("Departures"), "", [departures.head(_ROWS)], rest))
    highlights = [
        Highlight(
            name, plural("{n:,} poem", "{n:,} poems", n) if found.poems[1:] else tr("the metre")
        )
        for name, n in found.commonest_metres()[:_MOST_NAMED]
    ]
    return Report(tr("Metre"), sections, found.summary, highlights)


def _draw(found: Metres, figure: Figure) -> None:
    left, right = figure.subplots(1, 2)
    width, drawn, commonest = 0.8 / len(found.strategies), [], 0
    for at, name in enumerate(found.strategies):
        lines = [line for poem in found.poems for line in poem.readings[name].scansions]
        lengths = Counter(sum(line.long) for line in lines)
        commonest = commonest or max(lengths, key=lengths.__getitem__)
        ends = Counter(end for one in lines if sum(one.long) == commonest for end in one.boundaries)
        for axes, counts, total in [(left, lengths, len(lines)), (right, ends, lengths[commonest])]:
            places = np.array(list(counts)) - 0.4 + (at + 0.5) * width
            bars = axes.bar(places, [n / total for n in counts.values()], width, color=colour(at))
        drawn.append(bars)
    left.set(title=tr("Lines by length"), xlabel=tr("Syllables"))
    right.set(title=tr("Lines in which a word ends here"), xlabel=tr("After syllable"))
    for axes in (left, right):
        axes.xaxis.set_major_locator(MaxNLocator(12, integer=True, min_n_ticks=1))
        percent_axis(axes)
    if len(drawn) > 1:
        figure.legend(drawn, map(label, found.strategies), loc="outside upper center", ncols=4)
