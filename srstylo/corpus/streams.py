"""The text in a stream of bytes, ready to be changed and written again as UTF-8."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO

from srstylo.corpus import limits
from srstylo.errors import note, printable
from srstylo.text import syntaxes
from srstylo.text.decoding import text_blocks
from srstylo.text.markup import change_prose, syntax_of
from srstylo.text.runs import Change

_DECLARED_ENCODING = (
    r"""(?i)((?:<\?xml\s[^<>]*?encoding|<meta\s[^<>]*?charset)\s*=\s*["']?)[\w-]+"""
)
_WATCHED_CHARACTERS = 10_000_000


def text_in(stream: IO[bytes], name: str) -> Iterator[str]:
    """Blocks of whole lines, or all at once if the text is markup."""
    blocks = text_blocks(stream, name)
    first = next(blocks, "")
    if re.match(r"\s*(?:<[\w?!]|\[Script Info\])", first):
        # One block, since a tag or a script may run over many lines. It will be written as UTF-8.
        whole = "".join(_within_limit(chain([first], blocks), name))
        yield re.sub(_DECLARED_ENCODING, _as_utf8, whole[:10_000], count=2) + whole[10_000:]
    elif first:
        yield first
        yield from blocks


def changed_text(blocks: Iterable[str], change: Change, ending: str = "") -> Iterator[str]:
    """The blocks of one file with their prose changed. `ending` is that of the file's name."""
    blocks = iter(blocks)
    if not (first := next(blocks, "")):
        return
    syntax, blocks = syntax_of(first, ending), chain([first], blocks)
    if syntax is syntaxes.plain:
        yield from map(change, blocks)
    elif syntax is syntaxes.tagged:
        from srstylo.text.script_tags import with_script_declared

        yield from (with_script_declared(it, change_prose(it, change, syntax)) for it in blocks)
    else:
        yield from (change_prose(it, change, syntax) for it in _whole_lines(blocks))


def watched(change: Change, name: str) -> Change:
    """The same change, with one note if what it gives for this file is plainly garbled."""
    left_to_watch = _WATCHED_CHARACTERS

    def watching(text: str) -> str:
        from srstylo.text.normalization.garbled import garbled_sample

        nonlocal left_to_watch
        changed = change(text)
        if left_to_watch > 0 and (word := garbled_sample(changed)):
            note(
                "{name}: some words are garbled, such as '{word}', and were left so; if normalize "
                "does not mend them, look for an earlier copy of the file",
                name=name,
                word=printable(word[:30]),
            )
            left_to_watch = 0
        left_to_watch -= len(changed)
        return changed

    return watching


def _whole_lines(blocks: Iterable[str]) -> Iterator[str]:
    """A record may be a whole novel, longer than any block."""
    unfinished = []
    for block in blocks:
        unfinished.append(block)
        if block.endswith(("\n", "\r")):
            yield "".join(unfinished)
            unfinished.clear()
    if unfinished:
        yield "".join(unfinished)


def _as_utf8(declaration: re.Match[str]) -> str:
    return declaration[0] if declaration[0].lower().endswith("utf-8") else f"{declaration[1]}utf-8"


def _within_limit(blocks: Iterable[str], name: str) -> Iterator[str]:
    size = 0
    for block in blocks:
        size += len(block)
        limits.check_size(name, size, limits.WHOLE_BYTES)
        yield block
