"""Subtitles: what is said, without times, numbers and codes."""

import re
from collections.abc import Iterator
from itertools import chain

import pysubs2

from srstylo.corpus import limits
from srstylo.corpus.documents import Document
from srstylo.corpus.readers.sources import Source
from srstylo.messages import tr
from srstylo.text import syntaxes
from srstylo.text.markup import prose_of

# pysubs2 would read WebVTT's notes and the names of its cues as a part of the cue before.
_NOT_A_CUE = r"(?m)(?<=\n\n)(?:(?!.*-->).+\n)+|<\d[\d:.]+>"
_MOST_LINES = 4  # that rolling captions show at once

_Cue = list[list[str]]  # the words of each line


def read_subtitles(file: Source) -> Iterator[Document]:
    """A subtitle to a line, however it was wrapped to fit the screen."""
    limits.check_size(file.name, file.size(), limits.SUBTITLE_BYTES)
    text = "\n".join(map(str.rstrip, file.lines())).lstrip() + "\n"
    if text.isspace():
        return
    if is_vtt := text.startswith("WEBVTT"):
        text = re.sub(_NOT_A_CUE, "", text)
    try:
        # The frame rate only gives the times, which are not used.
        subtitles = pysubs2.SSAFile.from_string(
            text, "vtt" if is_vtt else None, fps=25, keep_html_tags=True
        )
    except (pysubs2.Pysubs2Error, ValueError, LookupError) as error:
        raise file.error(
            tr("there are no subtitles with times in it; if it is plain text, rename it to .txt")
        ) from error
    syntax = syntaxes.substation_cue if subtitles.format in ("ass", "ssa") else syntaxes.subtitles
    cues = [_lines(prose_of(it.text, syntax)) for it in subtitles.events if not it.is_comment]
    said = _said_once(list(filter(None, cues)))
    yield Document(file.id, "\n".join(" ".join(words) for words in said if words))


def _lines(cue: str) -> _Cue:
    return [words for line in cue.split("\n") if (words := line.split())]


def _said_once(cues: list[_Cue]) -> list[list[str]]:
    """The words of each cue. Rolling captions show a line again until it has scrolled away."""
    words = [list(chain.from_iterable(cue)) for cue in cues]
    carried = [0, *map(_carried_over, cues, words[1:])]
    # A refrain repeats whole cues. Only rolling captions keep adding to what they repeat.
    added_to = sum(0 < count < len(some) for count, some in zip(carried, words, strict=False))
    if not added_to or 2 * sum(map(bool, carried)) < len(cues):
        return words
    return [some[count:] for count, some in zip(carried, words, strict=True)]


def _carried_over(before: _Cue, words: list[str]) -> int:
    """How many of the words are the last lines of the cue before."""
    for first in range(max(len(before) - _MOST_LINES, 0), len(before)):
        kept = list(chain.from_iterable(before[first:]))
        if words[: len(kept)] == kept:
            return len(kept)
    return 0
