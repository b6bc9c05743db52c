"""Subtitles: what is said, without times, numbers and codes."""

import re
from collections.abc import Iterator

import pysubs2

from srstylo.corpus import limits
from srstylo.corpus.documents import Document
from srstylo.corpus.readers.sources import Source
from srstylo.messages import tr
from srstylo.text.markup import prose_of

# pysubs2 would read WebVTT's notes and the names of its cues as a part of the cue before.
_NOT_A_CUE = r"(?m)(?<=\n\n)(?:(?!.*-->).+\n)+|<\d[\d:.]+>"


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
        events = pysubs2.SSAFile.from_string(text, "vtt" if is_vtt else None, fps=25).events
    except (pysubs2.Pysubs2Error, ValueError, LookupError) as error:
        raise file.error(
            tr("there are no subtitles with times in it; if it is plain text, rename it to .txt")
        ) from error
    lines = (" ".join(prose_of(event.plaintext).split()) for event in events if event.is_text)
    yield Document(file.id, "\n".join(filter(None, lines)))
