"""The page that `inventory` writes."""

from collections.abc import Mapping
from functools import partial

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter

from srstylo.messages import numeral, tr
from srstylo.report.layout import Highlight, Report, Section, layout
from srstylo.report.plots import Plot, colour, grouped_bars, label
from srstylo.syllable_studies import inventory_tables as tables
from srstylo.syllable_studies.inventories import Inventory
from srstylo.syllable_studies.syllable_counts import SyllableCounts
from srstylo.tables import Table

_ROWS, _BARS, _MOST_SERIES = 12, 10, 8

# What to draw, by the name that the legend gives it.
_Series = Mapping[str, SyllableCounts]


@layout.register
def _page(found: Inventory) -> Report:
    first, series = next(iter(found.whole.values())), _series(found)
    name = next(iter(found.whole))
    ranks = Plot(
        tr("Rank and frequency of syllables"),
        partial(_draw_ranks, series),
        tr("Both axes are logarithmic."),
        height=4.2,
    )
    shapes, lengths = (
        Plot(title, partial(_draw_shares, series, unit), height=3.1)
        for title, unit in [(tr("Syllable shapes"), "shapes"), (tr("Word lengths"), "word_lengths")]
    )
    consonants = [tables.consonant_table(found)], [tables.consonant_word_table(found)]
    sections = [
        _section(found, tr("Syllables"), ["syllables"], ranks, *tables.group_syllables(found)),
        _section(found, tr("Shapes"), ["shapes"], shapes),
        _section(found, tr("Onsets, nuclei and codas"), ["onsets", "nuclei", "codas"]),
        _section(found, tr("Word lengths"), ["word_lengths"], lengths),
        Section(tr("Syllabic consonants"), "", *consonants),
        Section(
            tr("Counted apart"), "", [tables.apart_table(found)], [tables.apart_word_table(found)]
        ),
    ]
    overview = tables.overview(found)
    return Report(
        tr("Syllable inventory"),
        [
            Section("", "", [overview.head(_ROWS)], [overview] * (len(overview.rows) > _ROWS)),
            *sections,
        ],
        found.summary,
        [
            Highlight(numeral(first.syllables), tr("syllables by {name}", name=name)),
            Highlight(
                numeral(first.distinct_syllables),
                tr("distinct syllables"),
            ),
            Highlight(numeral(len(first.uses.numbers)), tr("distinct words")),
        ],
    )


def _section(found: Inventory, title: str, units: list[str], *more: Plot | Table) -> Section:
    """The heads of the tables in view, and the whole tables a click away."""
    shown: list[Plot | Table] = [one for one in more if isinstance(one, Plot)]
    collapsed = [one for one in more if isinstance(one, Table)]
    for unit in units:
        positions = tables.position_tables(found, unit)
        details = [tables.counts_table(found, unit), *positions[:1]]
        in_view = tables.compared(found, unit) + details * (len(found.whole) == 1)
        shown += [table.head(_ROWS) for table in in_view]
        collapsed += [table for table in in_view if len(table.rows) > _ROWS]
        collapsed += details * (len(found.whole) > 1) + positions[1:]
    return Section(title, "", shown, collapsed)


def _series(found: Inventory) -> _Series:
    """The strategies if there are several, or else the groups if they are few."""
    [(name, whole), *others] = found.whole.items()
    groups = {group: own for group, own in found.groups[name].items() if own.words}
    if not others and not 1 < len(groups) <= _MOST_SERIES:
        return {tr("tokens"): whole, tr("types"): whole.of_types()}
    return {
        label(key): one.of_types() if found.types else one
        for key, one in (found.whole if others else groups).items()
    }


def _draw_ranks(series: _Series, figure: Figure) -> None:
    axes = figure.subplots()
    for at, counts in enumerate(series.values()):
        ranked = list(counts.counts("syllables").values())
        axes.loglog(np.arange(len(ranked)) + 1, ranked, color=colour(at), lw=1.6)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter("{x:,.0f}")
        axis.set_minor_formatter(NullFormatter())
    axes.set(xlabel=tr("Rank"), ylabel=tr("Uses"))
    axes.grid()
    axes.legend(axes.lines, list(series))


def _draw_shares(series: _Series, unit: str, figure: Figure) -> None:
    axes = figure.subplots()
    columns = [tables.shares_of(counts.counts(unit)) for counts in series.values()]
    keys = tables.keys_in(unit, columns)[:_BARS]
    grouped_bars(axes, keys, list(series), [[own.get(key, 0) for key in keys] for own in columns])
    axes.set_xlabel(tr("Syllables in a word") if unit == "word_lengths" else "")
