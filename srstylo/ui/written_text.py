"""What the page shows of a text that a job has changed."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

from srstylo.jobs.text_job import WrittenText
from srstylo.ui.runs import Run
from srstylo.ui.workspace import Workspace

_SHOWN_CHARACTERS = 50_000
_MOST_DOUBTS = 200
_CHANGED, _DOUBTFUL = "changed", "doubtful"
_LOST = "\ufffd"
_GAP = re.compile(r"([ \t\r\n]+)")  # it leaves the words at the even places

# A word or a gap, and how it is marked.
_Piece = tuple[str, str]


def keep_openings(run: Run, result: WrittenText, _workspace: Workspace) -> None:
    before, after = _opening(result.sources[0]), _opening(str(result.path))
    run.kept = {"before": before, "after": after, "is_whole": len(after) < _SHOWN_CHARACTERS}


def keep_repairs(run: Run, result: WrittenText, workspace: Workspace) -> None:
    """Count the repairs by kind, and mark the words that changed in more than their script."""
    from srstylo import explain_normalization, to_latin

    keep_openings(run, result, workspace)
    kinds = Counter[str]()
    for block in _blocks(result.sources[0]):
        kinds.update(explain_normalization(block))
    before, after = (_GAP.split(run.kept[side]) for side in ("before", "after"))
    old = [word if re.search("[A-Za-z]", word) else to_latin(word) for word in before[::2]]
    same: list[set[int]] = [set(), set()]
    for *starts, size in SequenceMatcher(None, old, after[::2]).get_matching_blocks():
        for places, start in zip(same, starts, strict=True):
            places.update(range(2 * start, 2 * (start + size), 2))

    def mark(at: int, piece: str, unchanged: set[int]) -> str:
        return _DOUBTFUL if _LOST in piece else _CHANGED * (at % 2 == 0 and at not in unchanged)

    marked = [
        _merged([(piece, mark(at, piece, places)) for at, piece in enumerate(pieces) if piece])
        for pieces, places in zip([before, after], same, strict=True)
    ]
    lost = sum(block.count(_LOST) for block in _blocks(str(result.path)))
    run.kept |= {"marked": marked, "repairs": kinds.most_common(), "lost": lost}


def keep_respellings(run: Run, result: WrittenText, workspace: Workspace) -> None:
    """Mark the words that got diacritics, and list those that might be spelt another way."""
    from srstylo.text.spelling.dictionary import cached_dictionary
    from srstylo.text.spelling.doubts import rival_spelling
    from srstylo.text.words import LETTERS

    def pieces(text: str) -> list[str]:
        return re.split(f"({LETTERS.pattern})", text)  # the words are at the odd places

    def words(path: str) -> Iterator[str]:
        return (word for block in _blocks(path) for word in LETTERS.findall(block))

    keep_openings(run, result, workspace)
    pairs = Counter(zip(words(result.sources[0]), words(str(result.path)), strict=False))
    changed = sum(n for (typed, restored), n in pairs.items() if typed != restored)
    dic = cached_dictionary(None)
    found = ((pair, rival_spelling(*pair, dic)) for pair in (pairs if changed else ()))
    rivals = {pair: rival for pair, rival in found if rival is not None}
    doubts = Counter[tuple[str, str]]()
    for pair, rival in rivals.items():
        doubts[pair[1].lower() if rival else pair[1], rival] += pairs[pair]
    before, after = pieces(run.kept["before"]), pieces(run.kept["after"])
    before += after[len(before) :]  # dj is longer than đ, so the opening before ends sooner
    marks = [
        _DOUBTFUL if pair in rivals else _CHANGED * (pair[0] != pair[1])
        for pair in zip(before, after, strict=False)
    ]
    run.kept |= {
        "marked": [_merged([*zip(side, marks, strict=False)]) for side in (before, after)],
        "respelt": changed,
        "doubtful": doubts.total(),
        "doubts": [[*pair, n] for pair, n in doubts.most_common(_MOST_DOUBTS)],
    }


def _merged(pieces: list[_Piece]) -> list[list[Any]]:
    """Neighbours with the same mark as one piece."""
    merged: list[list[Any]] = []
    for text, mark in pieces:
        if merged and merged[-1][1] == mark:
            merged[-1][0] += text
        else:
            merged.append([text, mark])
    return merged


def _blocks(path: str) -> Iterator[str]:
    from srstylo.corpus.converting import text_of

    return iter(text_of(path))


def _opening(path: str) -> str:
    opening = ""
    for block in _blocks(path):
        if len(opening := opening + block) >= _SHOWN_CHARACTERS:
            break
    return opening[:_SHOWN_CHARACTERS]
