"""Respelling a text that its formatting has cut into runs, often in the middle of a word."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise

from srstylo.text.codepage import MARKS

# Gives a text with the same letters in the same order, in any script or spelling.
Change = Callable[[str], str]

# A pair that may be one character in another spelling counts as one in all of them.
_PAIR = "[lndiлнди][jј]|[dд][žzжз]"
_CHARACTER = f"(?is)(?:{_PAIR}|.)[{MARKS}]*"
_LETTER = rf"(?i)(?:{_PAIR}|\w)[{MARKS}]*"


def change_runs(runs: Sequence[str], change: Change) -> list[str]:
    """Change the text as a whole, and give each run its own letters back."""
    old = "".join(runs)
    new = change(old)
    if new.count("\n") != old.count("\n"):
        new = "\n".join(change(line).replace("\n", " ") for line in old.split("\n"))
    cuts = _moved(list(accumulate(map(len, runs))), old, new)
    return [new[start:end] for start, end in pairwise([0, *cuts])]


def _moved(cuts: list[int], old: str, new: str) -> Iterator[int]:
    """Line by line, so that no slip can move a letter into another paragraph."""
    done = old_start = new_start = 0
    for before, after in zip(old.split("\n"), new.split("\n"), strict=True):
        stop = bisect_left(cuts, old_start + len(before) + 1, done)
        offsets = [cut - old_start for cut in cuts[done:stop]]
        yield from (new_start + at for at in _moved_in_line(offsets, before, after))
        done, old_start, new_start = stop, old_start + len(before) + 1, new_start + len(after) + 1


def _moved_in_line(cuts: list[int], old: str, new: str) -> list[int]:
    if len(old) == len(new) or {*cuts} <= {0, len(old)}:
        return [len(new) if cut == len(old) and cut else cut for cut in cuts]
    before, after = _starts(_CHARACTER, old), _starts(_CHARACTER, new)
    if len(before) != len(after):  # marks were added or dropped, as between syllables
        before, after = _starts(_LETTER, old), _starts(_LETTER, new)
    moved = []
    for cut in cuts:
        letter = bisect_left(before, cut)
        if not cut:
            moved.append(0)
        elif cut == len(old) or letter >= len(after):
            moved.append(len(new))
        else:  # a cut inside a pair stays there if the pair is still two characters
            is_kept = before[letter] > cut and after[letter] - after[letter - 1] > 1
            moved.append(after[letter] - is_kept)
    return moved


def _starts(pattern: str, line: str) -> list[int]:
    return [*map(re.Match.start, re.finditer(pattern, line)), len(line)]
