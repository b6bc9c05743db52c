"""An inventory as the tables of a paper."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, NamedTuple

from srstylo.messages import joined, spelt, tr
from srstylo.syllable_studies.syllable_counts import POSITIONS, SyllableCounts, is_consonant
from srstylo.syllable_studies.word_counts import WordCounts
from srstylo.tables import Column, Table


@dataclass(frozen=True)
class InventoryCounts:
    """`whole` has each strategy's counts in all the texts, and `groups` those in each group.

    They count running words. With `types`, tables that have room for one count take distinct words.
    """

    word_counts: WordCounts
    whole: dict[str, SyllableCounts]
    groups: dict[str, dict[str, SyllableCounts]]
    by: str | None
    types: bool

    def syllabic_words(self, strategy: str) -> dict[str, dict[str, int]]:
        """For each syllabic consonant, the words that have it and their uses."""
        counts = self.whole[strategy]
        words, uses = self.word_counts.words.words, self.word_counts.whole.counts
        return {
            nucleus: {words[at]: int(uses[at]) for at in counts.analysis.words_with(nucleus)}
            for nucleus in filter(is_consonant, counts.counts("nuclei"))
        }


class _Wording(NamedTuple):
    head: str
    title: str
    by_strategy: str
    by_group: str


_UNITS = {
    "syllables": _Wording(
        tr("Syllable"), tr("Syllables"), tr("Syllables by strategy"), tr("Syllables by group")
    ),
    "shapes": _Wording(
        tr("Shape"), tr("Syllable shapes"), tr("Shapes by strategy"), tr("Shapes by group")
    ),
    "onsets": _Wording(tr("Onset"), tr("Onsets"), tr("Onsets by strategy"), tr("Onsets by group")),
    "nuclei": _Wording(
        tr("Nucleus"), tr("Nuclei"), tr("Nuclei by strategy"), tr("Nuclei by group")
    ),
    "codas": _Wording(tr("Coda"), tr("Codas"), tr("Codas by strategy"), tr("Codas by group")),
    "word_lengths": _Wording(
        tr("Syllables"),
        tr("Word lengths"),
        tr("Word lengths by strategy"),
        tr("Word lengths by group"),
    ),
}
_BY_POSITION = {
    "shapes": (tr("Shapes by position in the word"), tr("Counts of shapes by position")),
    "nuclei": (tr("Nuclei by position in the word"), tr("Counts of nuclei by position")),
}
_POSITION_HEADS = [tr("Monosyllables"), tr("Initial"), tr("Medial"), tr("Final")]
_POSITIONS = [Column(*pair) for pair in zip(POSITIONS, _POSITION_HEADS, strict=True)]
_STRATEGY, _GROUP = Column("strategy", tr("Strategy")), Column("group", tr("Group"))
_TOKENS, _TYPES = Column("tokens", tr("Tokens")), Column("types", tr("Types"))
_WORD, _USES = Column("word", tr("Word"), spelt=True), Column("uses", tr("Uses"))
_KIND, _CONSONANT = Column("kind", tr("Kind")), Column("consonant", tr("Consonant"), spelt=True)
_FOR_EXAMPLE = Column("examples", tr("Examples"), spelt=True)
_SHARE = ".2%"
_APART = {
    "abbreviations": tr("abbreviations"),
    "foreign": tr("foreign words"),
    "no_syllable": tr("words with no syllable"),
}
_KEYS = {
    "shapes": tr("V is a vowel or syllabic consonant; lj, nj and dž are one C."),
    "onsets": tr("∅ is none."),
    "codas": tr("∅ is none."),
}
_BOTH = tr("Tokens are counted in running words, and types in distinct words.")
_NONE = "∅"
_ON_A_PAGE, _COMMONEST = 45, 20
_IN_SUMMARY, _GROUP_COLUMNS, _MOST_GROUPS_ACROSS, _EXAMPLES = 6, 8, 50, 5


def every_table(found: InventoryCounts, paged: bool = True) -> list[Table]:
    """First what fits on a page of a paper, and then the long lists in full, as an appendix.

    If they are not `paged`, every list is whole and in its place.
    """
    tables, rankings = [], []
    for unit in _UNITS:
        counts, side_by_side = counts_table(found, unit), compared(found, unit)
        tables += [*side_by_side, counts, *position_tables(found, unit)]
        rankings.append(side_by_side[0] if len(found.whole) > 1 else counts)
    tables += [consonant_table(found), apart_table(found), *group_syllables(found)]
    tables += [consonant_word_table(found), apart_word_table(found)]
    long = [table for table in tables if paged and len(table.rows) > _ON_A_PAGE]
    short = [
        replace(table.head(_COMMONEST), name=f"commonest_{table.name}") if table in long else table
        for table in tables
        if table in rankings or table not in long
    ]
    return [overview(found), *short, *long]


def summary(found: InventoryCounts) -> list[Table]:
    units = ["shapes", "word_lengths"] if found.by else ["syllables", "shapes", "word_lengths"]
    tables = [(compared(found, unit) or [counts_table(found, unit)])[-1] for unit in units]
    rows = 12 if found.by else _IN_SUMMARY
    shown = [overview(found).head(12), *(table.head(rows) for table in tables)]
    return [*shown, *([] if len(found.whole) > 1 else [consonant_table(found)]), apart_table(found)]


def overview(found: InventoryCounts) -> Table:
    def figures(one: SyllableCounts) -> list[Any]:
        per_word = one.syllables / one.words if one.words else None
        return [one.words, len(one.uses.numbers), one.syllables, one.distinct_syllables, per_word]

    rows = [
        [name, *([group] if found.by else []), *figures(counts)]
        for name, whole in found.whole.items()
        for group, counts in [(tr("all texts"), whole), *found.groups[name].items()]
    ]
    columns = [
        *([_STRATEGY, _GROUP] if found.by else [_STRATEGY]),
        Column("words", tr("Words")),
        Column("distinct_words", tr("Distinct words")),
        Column("syllables", tr("Syllables")),
        Column("distinct_syllables", tr("Distinct syllables")),
        Column("per_word", tr("Per word")),
    ]
    caption = ""
    if apart := sum(sum(words.values()) for words in found.word_counts.apart.values()):
        caption = tr(
            "Words counted apart, such as abbreviations, are not among these: {n:,}. "
            "Readability counts them too.",
            n=apart,
        )
    return Table(tr("Syllable inventory"), columns, rows, caption=caption, name="overview")


def counts_table(found: InventoryCounts, unit: str) -> Table:
    rows = {}
    for name, counts in found.whole.items():
        tokens, types = counts.counts(unit), counts.of_types().counts(unit)
        token_total, type_total = sum(tokens.values()), sum(types.values())
        analysis = counts.analysis
        words = analysis.length_examples() if unit == "word_lengths" else analysis.examples(unit)
        by_types = found.types and unit != "word_lengths"
        rows[name] = [
            [
                *(key or _NONE, tokens[key], tokens[key] / token_total),
                *(types[key], types[key] / type_total, ", ".join(words[key])),
            ]
            for key in (types if by_types else tokens)
        ]
    columns = [
        *(_item(unit), _TOKENS, Column("token_share", tr("Of tokens"), _SHARE)),
        *(_TYPES, Column("type_share", tr("Of types"), _SHARE), _FOR_EXAMPLE),
    ]
    return _stacked(unit, _UNITS[unit].title, columns, rows, _caption(unit, _BOTH))


def position_tables(found: InventoryCounts, unit: str) -> list[Table]:
    """The shares within each position, and the counts behind them."""
    if unit not in _BY_POSITION:
        return []
    shares, counts = {}, {}
    for name, own in _counted(found, found.whole).items():
        columns = [*own.by_position(unit).values(), own.counts(unit)]
        totals = [sum(column.values()) for column in columns]
        rows = {key or _NONE: [one.get(key, 0) for one in columns] for key in columns[-1]}
        counts[name] = [[key, *row] for key, row in [*rows.items(), (tr("all"), totals)]]
        shares[name] = [
            [key, *(n / total if total else None for n, total in zip(row, totals, strict=True))]
            for key, row in rows.items()
        ]
    places = [*_POSITIONS, Column("all", tr("All"))]
    as_shares = [_item(unit), *(place._replace(format=_SHARE) for place in places)]
    (of_shares, of_counts), caption = _BY_POSITION[unit], _caption(unit, _basis(found))
    return [
        _stacked(f"{unit}_by_position", of_shares, as_shares, shares, caption),
        _stacked(f"counts_of_{unit}_by_position", of_counts, [_item(unit), *places], counts),
    ]


def consonant_table(found: InventoryCounts) -> Table:
    rows: dict[str, list[list[Any]]] = {}
    for name, counts in _counted(found, found.whole).items():
        positions, words = counts.by_position("nuclei"), counts.analysis.examples("nuclei")
        rows[name] = [
            [key, total, *(positions[at].get(key, 0) for at in POSITIONS), ", ".join(words[key])]
            for key, total in counts.counts("nuclei").items()
            if is_consonant(key)
        ]
    columns = [_CONSONANT, _TYPES if found.types else _TOKENS, *_POSITIONS, _FOR_EXAMPLE]
    return _stacked("syllabic_consonants", tr("Syllabic consonants"), columns, rows)


def consonant_word_table(found: InventoryCounts) -> Table:
    rows = {
        name: [
            [consonant, word, uses]
            for consonant, words in found.syllabic_words(name).items()
            for word, uses in words.items()
        ]
        for name in found.whole
    }
    title = tr("Words with a syllabic consonant")
    return _stacked("syllabic_words", title, [_CONSONANT, _WORD, _USES], rows)


def apart_table(found: InventoryCounts) -> Table:
    rows = [
        [_APART[kind], sum(words.values()), len(words), ", ".join(islice(words, _EXAMPLES))]
        for kind, words in found.word_counts.apart.items()
    ]
    caption = tr("These are in no other table.")
    columns = [_KIND, _TOKENS, _TYPES, _FOR_EXAMPLE]
    return Table(tr("Counted apart"), columns, rows, caption=caption, name="counted_apart")


def apart_word_table(found: InventoryCounts) -> Table:
    rows = [
        [_APART[kind], word, uses]
        for kind, words in found.word_counts.apart.items()
        for word, uses in words.items()
    ]
    return Table(tr("Words counted apart"), [_KIND, _WORD, _USES], rows, name="words_apart")


def compared(found: InventoryCounts, unit: str) -> list[Table]:
    """The strategies side by side if there are several, and the groups if there are any."""
    by_strategy = [strategy_table(found, unit)] if len(found.whole) > 1 else []
    return [*by_strategy, group_table(found, unit)] if found.by else by_strategy


def strategy_table(found: InventoryCounts, unit: str) -> Table:
    columns = [shares_of(one.counts(unit)) for one in _counted(found, found.whole).values()]
    rows = [
        [key or _NONE, *(own.get(key, 0.0) for own in columns)] for key in keys_in(unit, columns)
    ]
    heads, caption = [_item(unit), *Column.each(found.whole, _SHARE)], _caption(unit, _basis(found))
    return Table(_UNITS[unit].by_strategy, heads, rows, caption=caption, name=f"{unit}_by_strategy")


def group_table(found: InventoryCounts, unit: str) -> Table:
    """A row for each group, since they may be many, and a column for each of the commonest."""
    whole = [one.counts(unit) for one in _counted(found, found.whole).values()]
    every = keys_in(unit, whole)
    keys, has_rest = every[:_GROUP_COLUMNS], len(every) > _GROUP_COLUMNS
    rows: dict[str, list[list[Any]]] = {name: [] for name in found.groups}
    for name, groups in found.groups.items():
        for group, counts in _counted(found, groups).items():
            shares = shares_of(counts.counts(unit))
            shown = [shares.pop(key, 0.0) for key in keys]
            rows[name].append([group, *shown, *[float(sum(shares.values()))] * has_rest])
    columns = [_GROUP, *(Column(key or _NONE, spelt(key or _NONE), _SHARE) for key in keys)]
    columns += [Column("other", tr("Other"), _SHARE)] * has_rest
    caption = _caption(unit, _basis(found))
    return _stacked(f"{unit}_by_group", _UNITS[unit].by_group, columns, rows, caption)


def group_syllables(found: InventoryCounts) -> list[Table]:
    """Every syllable's count in every group, where the groups are few enough to be columns."""
    groups = found.word_counts.groups
    if not 0 < len(groups) <= _MOST_GROUPS_ACROSS:
        return []
    rows = {}
    for name, whole in _counted(found, found.whole).items():
        columns = [one.counts("syllables") for one in _counted(found, found.groups[name]).values()]
        rows[name] = [
            [key, *(own.get(key, 0) for own in columns)] for key in whole.counts("syllables")
        ]
    title, heads = tr("Counts of syllables by group"), [_item("syllables"), *Column.each(groups)]
    return [_stacked("counts_of_syllables_by_group", title, heads, rows)]


def _item(unit: str) -> Column:
    return Column("item", _UNITS[unit].head, spelt=True)


def _stacked(
    name: str,
    title: str,
    columns: Sequence[Column],
    rows: Mapping[str, list[list[Any]]],
    caption: str = "",
) -> Table:
    """Each strategy's rows in turn. With several, a first column names the strategy."""
    if len(rows) == 1:
        return Table(title, columns, next(iter(rows.values())), caption=caption, name=name)
    named = [[strategy, *row] for strategy, own in rows.items() for row in own]
    return Table(title, [_STRATEGY, *columns], named, caption=caption, name=name)


def _counted(
    found: InventoryCounts, counts: dict[str, SyllableCounts]
) -> dict[str, SyllableCounts]:
    return {name: one.of_types() for name, one in counts.items()} if found.types else counts


def keys_in(unit: str, columns: Iterable[Mapping[str, float]]) -> list[str]:
    totals: Counter[str] = Counter()
    for column in columns:
        totals.update(column)
    return sorted(totals, key=int if unit == "word_lengths" else lambda key: (-totals[key], key))


def shares_of(counts: Mapping[str, int]) -> dict[str, float]:
    total = sum(counts.values())
    return {key: count / total for key, count in counts.items()}


def _basis(found: InventoryCounts) -> str:
    return tr("Shares among distinct words.") if found.types else tr("Shares among running words.")


def _caption(unit: str, basis: str) -> str:
    return joined([basis, _KEYS[unit]], " ") if unit in _KEYS else basis
