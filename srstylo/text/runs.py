"""Changing the prose of a text that formatting and markup have cut into runs."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from srstylo.text.marks import SOFT_HYPHEN
from srstylo.text.spans import Runs, moved, offsets_of

# Gives a text in another script or spelling. Given `Runs`, ours give `Runs` back.
Change = Callable[[str], str]


class Markup(NamedTuple):
    """A stretch that is not written as prose, and what the prose has in its place.

    An escape, such as `&#263;`, is changed like the letter that it stands for.
    """

    start: int
    end: int
    stand_in: str = "\n"
    is_escape: bool = False


def change_runs(
    runs: Sequence[str],
    change: Change,
    markup: Sequence[Markup] = (),
    escape: Callable[[str], str] = str,
) -> list[str]:
    """Change the prose as a whole, and give each run what has become of its own letters.

    `markup` is placed in the joined runs. `escape` writes changed prose as the file needs it.
    """
    text, ends = "".join(runs), [0, *accumulate(map(len, runs))]
    edges = sorted({*ends, *(it.start for it in markup), *(it.end for it in markup)})
    pieces = list(_pieces(text, edges, markup))
    changed = _changed([prose for _, prose, _ in pieces], change)
    written = []
    for (source, old, is_fixed), new in zip(pieces, changed, strict=True):
        if new == old:
            written.append(source)
        elif is_fixed:  # but a syllable's mark may have come after it
            written.append(source + escape(new[len(old) :]) if new.startswith(old) else source)
        else:
            written.append(escape(new))
    number = {edge: at for at, edge in enumerate(edges)}
    return ["".join(written[number[start] : number[end]]) for start, end in pairwise(ends)]


def _pieces(
    text: str, edges: list[int], markup: Iterable[Markup]
) -> Iterator[tuple[str, str, bool]]:
    """Between each two edges: what is written, how it reads, and whether it must stay."""
    waiting = iter(markup)
    current = next(waiting, None)
    for start, end in pairwise(edges):
        while current and current.end <= start:
            current = next(waiting, None)
        if current and current.start <= start:
            yield (
                text[start:end],
                current.stand_in * (start == current.start),
                not current.is_escape,
            )
        else:
            yield text[start:end], text[start:end], False


def _changed(runs: list[str], change: Change) -> list[str]:
    if not runs:
        return []
    old = Runs("".join(runs), [*accumulate(map(len, runs))][:-1])
    new = change(old)
    if isinstance(new, Runs) and len(new.cuts) == len(old.cuts):
        cuts = new.cuts
    else:  # a user's function tells nothing of its edits, so they are found by comparing
        from srstylo.text.alignment import edits_between

        if new.count("\n") != old.count("\n"):
            new = "\n".join(change(line).replace("\n", " ") for line in old.split("\n"))
        cuts = moved(old.cuts, edits_between(old, new, old.cuts))
    return [new[start:end] for start, end in pairwise([0, *cuts, len(new)])]


def past_soft_hyphens(change: Change, text: str) -> str:
    """Make a change that judges whole words, and keep the soft hyphens that divide them."""
    if SOFT_HYPHEN not in text:
        return change(text)
    hyphens = list(offsets_of(SOFT_HYPHEN, text))
    own = text.cuts if isinstance(text, Runs) else ()
    marks = sorted([*((at, "") for at in own), *((at, SOFT_HYPHEN) for at in hyphens)])
    whole = Runs(text.replace(SOFT_HYPHEN, ""), [at - bisect_left(hyphens, at) for at, _ in marks])
    new = change(whole)
    assert isinstance(new, Runs)
    pieces, cuts, done, added = list[str](), [], 0, 0
    for at, (_, mark) in zip(new.cuts, marks, strict=True):
        pieces += new[done:at], mark
        done, added = at, added + len(mark)
        if not mark:
            cuts.append(at + added)
    divided = "".join([*pieces, new[done:]])
    return Runs(divided, cuts) if isinstance(text, Runs) else divided
