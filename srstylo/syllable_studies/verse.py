"""Lines of verse: their syllables and word boundaries, and the metre that most of them keep."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, combinations, pairwise
from math import exp, lgamma, log
from typing import NamedTuple, Self

from srstylo.messages import tr
from srstylo.syllables.strategy import Strategy

NAMES = {
    5: "peterac",
    6: "šesterac",
    7: "sedmerac",
    8: "osmerac",
    9: "deveterac",
    10: "deseterac",
    11: "jedanaesterac",
    12: "dvanaesterac",
    13: "trinaesterac",
    14: "četrnaesterac",
    15: "petnaesterac",
    16: "šesnaesterac",
}
# Where the caesura usually falls. This only settles a tie, as a short poem often has.
_USUAL_CAESURAS = {7: (4,), 8: (4, 5, 3), 10: (4, 5), 11: (5, 4), 12: (6, 4), 13: (8,), 14: (8,)}
_LENGTHS = range(4, 19)
_SHORTEST_HALF_LINE, _LONGEST_STANZA = 3, 8
_TITLE = re.compile(r".{0,60}(?:[\w)\]*”“\"»]|\d\.|\bgod(?:ine)?\.)")
_IJE = re.compile("i(-?)je")


class _Evidence(NamedTuple):
    """The share of lines that must keep a rule, and the share that prose keeps at the very most."""

    least: float
    by_chance: float

    def shows(self, kept: int, lines: int) -> bool:
        """Whether enough lines keep it, and more than chance gives at p < 0.05."""
        if not lines or kept < self.least * lines:
            return False
        yes, no, ways = log(self.by_chance), log(1 - self.by_chance), lgamma(lines + 1)
        logs = (
            ways - lgamma(k + 1) - lgamma(lines - k + 1) + k * yes + (lines - k) * no
            for k in range(kept, lines + 1)
        )
        return sum(map(exp, logs)) < 0.05


# Prose that is wrapped to a width has lines of much the same length, and its sentences do not.
_ONE_LENGTH_IF_WRAPPED, _ONE_LENGTH = _Evidence(0.6, 0.42), _Evidence(0.6, 0.24)
_TWO_LENGTHS, _CAESURA = _Evidence(0.8, 0.42), _Evidence(0.8, 0.45)


def may_be_wrapped(lines: Sequence[str]) -> bool:
    """Whether a third of the lines or more run on, with no punctuation and no capital after."""
    runs_on = sum(one[-1].isalpha() and after[0].islower() for one, after in pairwise(lines))
    return 3 * runs_on >= len(lines) - 1


def headings(lines: Sequence[str], numbers: Sequence[int], lengths: Sequence[range]) -> set[int]:
    """The places of titles, names and datelines among a poem's lines.

    A heading stands at the top, at the end or between blank lines, lacks the punctuation of a
    verse, and has none of the lengths that the verses share. `numbers` counts blank lines too.
    """
    starts = [at for at in range(len(lines)) if not at or numbers[at] > numbers[at - 1] + 1]
    blocks = [range(*ends) for ends in pairwise([*starts, len(lines)])]
    longest = max(map(len, blocks), default=0)
    apart = {
        at
        for it in blocks
        if len(it) <= 3 and (len(it) == 1 or not it[0])
        for at in it
        if len(it) < longest
    }
    outer = {at for at in (0, 1, len(lines) - 1) if 0 <= at < len(lines)}
    likely = {
        at for at in apart | outer if _TITLE.fullmatch(lines[at]) and not lines[at][0].islower()
    }
    if 0 not in likely:
        likely -= {1} - apart
    inner = [it for at, it in enumerate(lengths) if at not in likely] or lengths[2:-1]
    counts = Counter(length for it in inner for length in it)
    shared = {length for length, n in counts.items() if n > 1 and 4 * n >= len(inner)}

    def is_heading(at: int) -> bool:
        if lines[at].isupper() and not all(map(str.isupper, lines)):
            return True
        # A verse may be a syllable out, and what stands apart may fit by chance.
        slack = at not in apart
        near = {length + step for length in shared for step in (-slack, 0, slack)}
        return (at in apart and not at) or (bool(shared) and near.isdisjoint(lengths[at]))

    return set(filter(is_heading, likely))


class Scansion(NamedTuple):
    """The syllables in each word of a line, with ije as two syllables and with ije as one."""

    long: tuple[int, ...]
    short: tuple[int, ...]

    @classmethod
    def of(cls, words: Sequence[str], strategy: Strategy) -> Self:
        long, short = [], []
        for word in words:
            if syllables := strategy.syllables(word):
                cuts = _IJE.findall("-".join(syllables)) if "ije" in word else []
                long.append(len(syllables) + cuts.count(""))
                short.append(len(syllables) - cuts.count("-"))
        return cls(tuple(long), tuple(short))

    @property
    def lengths(self) -> range:
        """Every length that the line has under some reading of its ije."""
        return range(sum(self.short), sum(self.long) + 1)

    @property
    def boundaries(self) -> list[int]:
        """The syllables after which a word ends, with ije as two."""
        return list(accumulate(self.long))[:-1]

    def breaks(self, length: int) -> set[int]:
        """The syllables after which a word can end when the line is read to this length."""
        least, most = sum(self.short), sum(self.long)
        return {
            place
            for low, high in zip(accumulate(self.short), accumulate(self.long), strict=True)
            for place in range(low, high + 1)
            if least - low <= length - place <= most - high
        }


class Metre(NamedTuple):
    """One length of line, or two that alternate, each with its caesura if it has one."""

    caesuras: dict[int, int | None]

    @classmethod
    def prevailing(cls, lines: Sequence[Scansion], wrapped: bool) -> Self | None:
        one_length = _ONE_LENGTH_IF_WRAPPED if wrapped else _ONE_LENGTH
        fits = Counter(length for line in lines for length in line.lengths if length in _LENGTHS)
        plain = Counter(sum(line.long) for line in lines)
        best = sorted(fits, key=lambda length: (-fits[length], -plain[length], length))[:3]
        pairs = [pair for pair in combinations(best, 2) if _alternate(pair, lines)]
        if not (pairs or (best and one_length.shows(fits[best[0]], len(lines)))):
            return None
        lengths = sorted(pairs[0], reverse=True) if pairs else best[:1]
        return cls({length: _caesura(length, lines) for length in lengths})

    @property
    def name(self) -> str:
        return " / ".join(NAMES.get(length, str(length)) for length in self.caesuras)

    @property
    def scheme(self) -> str:
        """As in 4+6, or 8 for a line with no caesura."""
        return " / ".join(
            f"{caesura}+{length - caesura}" if caesura else str(length)
            for length, caesura in self.caesuras.items()
        )

    def departure(self, line: Scansion) -> str | None:
        """How a line departs from the metre under every reading of its ije, if it does."""
        if not (lengths := [length for length in self.caesuras if length in line.lengths]):
            nearest = min(self.caesuras, key=lambda length: abs(length - sum(line.long)))
            return tr("too short") if sum(line.long) < nearest else tr("too long")
        kept = (self.caesuras[length] in {None, *line.breaks(length)} for length in lengths)
        return None if any(kept) else tr("no caesura")


def _alternate(pair: tuple[int, int], lines: Sequence[Scansion]) -> bool:
    """Whether two lengths share the poem in a pattern that repeats, as they do not in prose."""
    fits = [tuple(length in line.lengths for length in pair) for line in lines]
    rarer = min(fits.count((True, False)), fits.count((False, True)))
    return rarer >= len(lines) / 5 and any(
        _TWO_LENGTHS.shows(
            sum(
                (a and c) or (b and d) for (a, b), (c, d) in zip(fits, fits[stanza:], strict=False)
            ),
            len(lines) - stanza,
        )
        for stanza in range(2, min(_LONGEST_STANZA, len(lines) // 2) + 1)
    )


def _caesura(length: int, lines: Sequence[Scansion]) -> int | None:
    own = [line for line in lines if length in line.lengths]
    breaks = Counter(place for line in own for place in line.breaks(length))
    central = sorted(
        range(_SHORTEST_HALF_LINE, length - _SHORTEST_HALF_LINE + 1),
        key=lambda place: abs(2 * place - length),
    )
    best = max([*_USUAL_CAESURAS.get(length, ()), *central], key=breaks.__getitem__, default=None)
    return best if best and _CAESURA.shows(breaks[best], len(own)) else None
