"""The text in a stream of bytes, ready to be changed and written again as UTF-8."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import IO

from srstylo.corpus import limits
from srstylo.errors import note, printable
from srstylo.messages import tr
from srstylo.progress import progress_hook
from srstylo.text import syntaxes
from srstylo.text.decoding import text_blocks
from srstylo.text.markup import change_prose, syntax_of
from srstylo.text.runs import Change
from srstylo.text.syntaxes import Syntax

_DECLARED_ENCODING = (
    r"""(?i)((?:<\?xml\s[^<>]*?encoding|<meta\s[^<>]*?charset)\s*=\s*["']?)[\w-]+"""
)
_WATCHED_CHARACTERS = 10_000_000
_CHARACTERS_AT_ONCE = 30_000_000

_first_copies: dict[int, Change] = {}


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


class PureChange(partial[str]):
    """A change that depends on its text alone, so that the blocks may go to other processes."""


class Watched:
    """The same change, with one note if what it gives for this file is plainly garbled."""

    def __init__(self, change: Change, name: str) -> None:
        self._change, self._name, self._left_to_watch = change, name, _WATCHED_CHARACTERS

    def __call__(self, text: str) -> str:
        from srstylo.text.normalization.garbled import garbled_sample

        changed = self._change(text)
        if self._left_to_watch > 0 and (word := garbled_sample(changed)):
            note(
                "{name}: some words are garbled, such as '{word}', and were left so; if normalize "
                "does not mend them, look for an earlier copy of the file",
                name=self._name,
                word=printable(word[:30]),
            )
            self._left_to_watch = 0
        self._left_to_watch -= len(changed)
        return changed

    def pure_and_done(self) -> PureChange | None:
        """The bare change, if it is pure and enough has been watched."""
        is_done = self._left_to_watch <= 0
        return self._change if is_done and isinstance(self._change, PureChange) else None


def changed_text(blocks: Iterable[str], change: Change, ending: str = "") -> Iterator[str]:
    """The blocks of one file with their prose changed. `ending` is that of the file's name."""
    blocks = iter(blocks)
    if not (first := next(blocks, "")):
        return
    syntax, blocks = syntax_of(first, ending), chain([first], blocks)
    if syntax not in (syntaxes.plain, syntaxes.tagged):
        blocks = _whole_lines(blocks)
    for block in blocks:
        yield _changed_block(change, syntax, block)
        if isinstance(change, Watched) and (pure := change.pure_and_done()):
            yield from _on_all_cores(pure, syntax, blocks)


def _changed_block(change: Change, syntax: Syntax, block: str) -> str:
    if syntax is syntaxes.plain:
        return change(block)
    if syntax is syntaxes.tagged:
        from srstylo.text.script_tags import with_script_declared

        return with_script_declared(block, change_prose(block, change, syntax))
    return change_prose(block, change, syntax)


def _on_all_cores(change: Change, syntax: Syntax, blocks: Iterator[str]) -> Iterator[str]:
    """So much is read at a time, since workers do not wait for a slow reader of their output."""
    from uuid import uuid4

    from srstylo.parallel import batches, parallel_map

    job = partial(_changed_by_first_copy, uuid4().int, change, syntax)
    for batch in batches(blocks, _CHARACTERS_AT_ONCE):
        with progress_hook(None):  # the text may be going to the terminal
            changed = parallel_map(job, batch, tr("Writing"))
        yield from changed


def _changed_by_first_copy(number: int, change: Change, syntax: Syntax, block: str) -> str:
    """A worker is sent the change with every block, but only one copy keeps the words it met."""
    if (first := _first_copies.get(number)) is None:
        _first_copies.clear()
        first = _first_copies[number] = change
    return _changed_block(first, syntax, block)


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
