"""What the text jobs share: files or standard input in, text out."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

from srstylo.errors import SrstyloError
from srstylo.messages import tr


def convert(
    files: Sequence[str],
    output: str | None,
    change: Callable[[str], str],
    also_read: Sequence[str] = (),
) -> None:
    """Write the files with their text changed. One document may become another of its kind."""
    from srstylo.corpus.converting import convert_file, needs_mark, opening_of
    from srstylo.files import check_output

    if output and output != "-" and len(files) == 1 and files[0] != "-":
        _check_input(files[0])
        check_output(output, also_read)
        convert_file(files[0], output, change)
    else:
        first = files[0] if files else "-"
        is_marked = output is not None and needs_mark(
            _piped_opening() if first == "-" else opening_of(first), output
        )
        write_blocks(read_blocks(files, change), output, [*files, *also_read], is_marked)


def _piped_opening() -> bytes:
    peek = getattr(getattr(sys.stdin, "buffer", None), "peek", None)
    return peek() if peek else b""


def read_blocks(files: Sequence[str], change: Callable[[str], str] | None = None) -> Iterator[str]:
    """The text of the files in turn, or of standard input, in blocks that cut no word."""
    from srstylo.corpus.converting import changed_text_of, text_of
    from srstylo.corpus.streams import Watched, changed_text, text_in

    for name in files:  # before anything is written
        _check_input(name)
    unfinished = False
    for name in files or ["-"]:
        if unfinished:  # or the last word of one file would run into the first of the next
            yield "\n"
            unfinished = False
        if name == "-" and sys.stdin is None:
            raise SrstyloError("standard input is closed; name a file to read")
        if name == "-":
            blocks = text_in(sys.stdin.buffer, tr("standard input"))
            blocks = (
                changed_text(blocks, Watched(change, tr("standard input"))) if change else blocks
            )
        else:
            blocks = changed_text_of(name, change) if change else text_of(name)
        for block in blocks:
            unfinished = not block.endswith(("\n", "\r"))
            yield block


def write_blocks(
    blocks: Iterable[str], output: str | None, files: Sequence[str], is_marked: bool = False
) -> None:
    """Write UTF-8 to standard output, or to a file that is none of the inputs."""
    if output is None or output == "-":
        sys.stdout.writelines(blocks)
        return
    from srstylo.corpus.converting import write_text

    if _is_open_as(sys.stdin, Path(output)):
        raise SrstyloError(
            "{path}: this would overwrite an input; choose another name", path=output
        )
    write_text(blocks, output, files, is_marked)


def _check_input(name: str) -> None:
    if name == "-":
        return
    path = Path(name)
    if path.is_dir():
        raise SrstyloError("{name}: this is a folder; name the text files in it", name=name)
    if not path.exists():
        raise SrstyloError("{name}: there is no such file; check the name", name=name)
    if _is_open_as(sys.stdout, path):
        raise SrstyloError("{name}: the output goes to this input; choose another name", name=name)


def _is_open_as(stream: IO[str] | None, path: Path) -> bool:
    with suppress(OSError, ValueError):  # a standard stream need not be a file
        if stream and path.is_file():
            return os.path.samestat(path.stat(), os.fstat(stream.fileno()))
    return False
