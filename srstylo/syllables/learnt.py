"""A convention of division learnt from a gold list.

Between two nuclei a word is cut at one place, or not at all. A log-linear model gives each of those
options a score from the letters around it and from what the rules would do.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import accumulate, count, pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple
from zlib import crc32

import numpy as np

from srstylo.errors import SrstyloError
from srstylo.syllables.sonorant import morphemic, sonorant
from srstylo.syllables.sounds import NUCLEI, sounds_of
from srstylo.text.spans import cut

if TYPE_CHECKING:
    from srstylo.syllables.gold_lists import Gold

FOLDS = 5

# The weight of the squared weights in the loss.
_PENALTY = 0.3
_FAMILY_LETTERS = 5
_LONGEST_CONTEXT = 8
_NO_CUT = 0
_CLASSES = {"T": "p b t d k g", "C": "c č ć dž đ", "S": "s z š ž f h", "N": "m n nj", "L": "l lj r"}
_CLASS_OF = {sound: name for name, sounds in _CLASSES.items() for sound in sounds.split()}


class _Option(NamedTuple):
    offset: int
    features: list[str]


def divisions_in(gold: "Gold") -> dict[str, list[str]]:
    """What `Learnt` takes from a gold list."""
    if not gold.divides:
        raise SrstyloError(
            "{name}: it gives counts, and learnt needs divisions (maj-ka)", name=gold.name
        )
    return {
        word: sorted(map(gold.shown, answers))
        for word, answers in sorted(gold.answers.items())
        if " " not in word
    }


def _read_gold(path: Path, parameters: Mapping[str, Any]) -> dict[str, list[str]]:
    from srstylo.syllables.gold_lists import Gold

    return divisions_in(Gold.read(path, [parameters["column"]] if "column" in parameters else []))


class Learnt:
    """Divides words as a gold list does.

    Args:
        gold: A gold file, or each word's right divisions, as in `{"majka": ["maj-ka"]}`.
        column: The file's column of divisions, if it has several.
    """

    file_readers: ClassVar = {"gold": _read_gold}

    def __init__(
        self, gold: Mapping[str, Sequence[str]] | None = None, column: str | None = None
    ) -> None:
        if not gold:
            raise SrstyloError("learnt needs a list to learn from; name it as in learnt:gold=FILE")
        self._gold = gold
        self._weights: dict[int | None, dict[str, float]] = {}

    def __call__(self, word: str) -> list[str]:
        return self._divide(word, None)

    def cross_validated(self, word: str) -> list[str]:
        """The division by a model that has seen neither this word nor a related form."""
        related = family(word)
        return self._divide(word, _fold(related) if related in self._families else None)

    def _divide(self, word: str, fold: int | None) -> list[str]:
        weight = self._weights_without(fold).get

        def score(option: _Option) -> float:
            return sum([weight(feature, 0.0) for feature in option.features])

        return list(cut(word, (max(options, key=score).offset for options in _choices(word))))

    def _weights_without(self, fold: int | None) -> dict[str, float]:
        if fold not in self._weights:
            self._weights[fold] = self._examples.fit(without=fold)
        return self._weights[fold]

    @cached_property
    def _examples(self) -> "_Examples":
        return _Examples(self._gold)

    @cached_property
    def _families(self) -> set[str]:
        return set(map(family, self._gold))


def family(word: str) -> str:
    """What related forms share: the first letters of the stem, as in radnik, radnika, radnica."""
    return _stemmer().stemWord(word)[:_FAMILY_LETTERS]


@cache
def _stemmer() -> Any:
    from Stemmer import Stemmer

    return Stemmer("serbian")


def _fold(related: str) -> int:
    return crc32(related.encode()) % FOLDS


class _Examples:
    """Every option in every word of a list, as a row of features."""

    def __init__(self, gold: Mapping[str, Sequence[str]]) -> None:
        from scipy.sparse import csr_array

        column: dict[str, int] = defaultdict(count().__next__)
        columns, ends, right, sizes, folds = list[int](), [0], [], [], []
        for word, divisions in gold.items():
            answers = [_cuts(division.split("-")) for division in divisions]
            for options in _choices(word):
                offsets = {option.offset for option in options}
                chosen = {max(cuts & offsets, default=_NO_CUT) for cuts in answers}
                for offset, features in options:
                    columns += map(column.__getitem__, features)
                    ends.append(len(columns))
                    right.append((offset in chosen) / len(chosen))
                sizes.append(len(options))
                folds.append(_fold(family(word)))
        self._features = list(column)
        self._rows = csr_array((np.ones(len(columns)), columns, ends), (len(right), len(column)))
        self._right, self._sizes, self._folds = np.array(right), np.array(sizes), np.array(folds)

    def fit(self, without: int | None) -> dict[str, float]:
        """The weights that make the right options likeliest, leaving out one fold's words."""
        from scipy.optimize import minimize

        if not (used := self._folds != without).any():
            return {}
        kept, sizes = used.repeat(self._sizes), self._sizes[used]
        rows, right, starts = self._rows[kept], self._right[kept], sizes.cumsum() - sizes

        def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
            scores = rows @ weights
            scores -= np.logaddexp.reduceat(scores, starts).repeat(sizes)
            slope = (np.exp(scores) - right) @ rows + 2 * _PENALTY * weights
            return _PENALTY * weights @ weights - right @ scores, slope

        start = np.zeros(len(self._features))
        settings = {"ftol": 1e-4, "maxcor": 5}
        best = minimize(loss, start, jac=True, method="L-BFGS-B", options=settings).x
        return dict(zip(self._features, best.tolist(), strict=True))


def _choices(word: str) -> Iterator[list[_Option]]:
    """The options between each two nuclei. That of `sonorant` is first, and so wins a tie."""
    syllables = sonorant(word)
    by_sound, by_prefix = _cuts(syllables), _cuts(morphemic(word))
    nuclei = [
        start + found.start()
        for start, syllable in zip([0, *sorted(by_sound)], syllables, strict=True)
        if (found := NUCLEI.search(syllable))
    ]
    for left, right in pairwise(nuclei):
        sounds = sounds_of(word[left + 1 : right])[:_LONGEST_CONTEXT]
        classes = "".join([_CLASS_OF.get(sound, sound) for sound in sounds])
        place = f"{left == nuclei[0]:d}{right == nuclei[-1]:d}"
        options = []
        for at, offset in enumerate(accumulate(map(len, sounds), initial=left + 1)):
            shape, rules = (
                f"{classes[:at]}-{classes[at:]}",
                (offset in by_sound, offset in by_prefix),
            )
            general = [f"R{rules}", f"K{shape}", f"K{shape}{rules}", f"K{shape}{place}"]
            general += [f"C{classes[:at]}", f"O{classes[at:]}", f"N{at},{len(sounds)}"]
            options.append(_Option(offset, general + _context(word, left, offset, right, place)))
        options.sort(key=lambda option: option.offset not in by_sound)
        joined = word[left : min(right + 1, left + _LONGEST_CONTEXT)]
        around = [word[left - 1 : left], ">" + word[right + 1 : right + 2], place]
        yield [
            *options,
            _Option(_NO_CUT, ["J", f"J{joined}", *(f"J{joined},{it}" for it in around)]),
        ]


def _context(word: str, left: int, offset: int, right: int, place: str) -> list[str]:
    """The letters around a cut: its cluster, and windows of several widths."""
    before = f"^{word[max(offset - _LONGEST_CONTEXT, 0) : offset]}"
    after = f"{word[offset : offset + _LONGEST_CONTEXT]}$"
    coda, onset = before[len(before) - (offset - left - 1) :], after[: right - offset]
    windows = [(1, 1), (2, 1), (1, 2), (2, 2), (3, 1), (1, 3), (3, 2), (2, 3), (4, 1), (1, 4)]
    windows += [(2, 0), (3, 0), (4, 0), (0, 2), (0, 3), (0, 4), (0, 5)]
    return [
        *(f"{before[-back:] * (back > 0)}-{after[:ahead]}" for back, ahead in windows),
        *(f"c{coda}", f"o{onset}", f"k{coda}-{onset}", f"k{coda}-{onset}{place}"),
        *(f"P{before}", f"P{before}-{onset}", f"S{after}", f"S{coda}-{after}"),
    ]


def _cuts(syllables: Iterable[str]) -> set[int]:
    return set([*accumulate(map(len, syllables))][:-1])
