"""Respelling a text that its formatting has cut into runs, often in the middle of a word."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate, compress, count, groupby, pairwise

from srstylo.text.codepage import MARKS

# Gives a text with the same letters in the same order, in any script or spelling.
Change = Callable[[str], str]

# A pair that may be one character in another spelling counts as one in all of them.
_ENDS_A_PAIR = "(?<=[lndiлнди][jј])|(?<=[dд][žzжз])"
_NO_NEW_CHARACTER = f"(?s)[jJјЈžŽzZжЖзЗ{MARKS}](?i:{_ENDS_A_PAIR}|(?<=.[{MARKS}]))"
_NO_NEW_LETTER = rf"(?i)\W|\w(?:{_ENDS_A_PAIR})"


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
    old_lines, new_lines = old.split("\n"), new.split("\n")
    old_ends, new_ends = ([*accumulate(map(len, it))] for it in (old_lines, new_lines))
    starts = [end + number for number, end in enumerate([0, *old_ends])]
    for following, some in groupby(cuts, partial(bisect_right, starts)):
        line = following - 1
        offsets = [cut - starts[line] for cut in some]
        start = new_ends[line] - len(new_lines[line]) + line
        yield from (start + at for at in _moved_in_line(offsets, old_lines[line], new_lines[line]))


def _moved_in_line(cuts: list[int], old: str, new: str) -> list[int]:
    if len(old) == len(new) or {*cuts} <= {0, len(old)}:
        return [len(new) if cut == len(old) and cut else cut for cut in cuts]
    before, after = _starts(_NO_NEW_CHARACTER, old), _starts(_NO_NEW_CHARACTER, new)
    if len(before) != len(after):  # marks were added or dropped, as between syllables
        before, after = _starts(_NO_NEW_LETTER, old), _starts(_NO_NEW_LETTER, new)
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


def _starts(skipped: str, line: str) -> list[int]:
    """Every offset but those that the pattern finds, which are far fewer."""
    is_start = bytearray([True]) * (len(line) + 1)
    for found in re.finditer(skipped, line):
        is_start[found.start()] = False
    return [*compress(count(), is_start)]
