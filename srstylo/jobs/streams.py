"""What the text jobs share: files or standard input in, text out."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from srstylo.errors import SrstyloError
from srstylo.messages import tr


def convert(
    files: Sequence[str],
    output: str | None,
    change: Callable[[str], str],
    also_read: Sequence[str] = (),
) -> None:
    """Write the files with their text changed. One document may become another of its kind."""
    from srstylo.corpus.converting import convert_file
    from srstylo.files import check_output

    if output and output != "-" and len(files) == 1 and files[0] != "-":
        _check_input(files[0])
        check_output(output, also_read)
        convert_file(files[0], output, change)
    else:
        write_blocks(map(change, read_blocks(files)), output, [*files, *also_read])


def read_blocks(files: Sequence[str]) -> Iterator[str]:
    """The text of the files in turn, or of standard input, in blocks that cut no word."""
    from srstylo.corpus.converting import text_of
    from srstylo.corpus.streams import text_in

    for name in files:  # before anything is written
        _check_input(name)
    unfinished = False
    for name in files or ["-"]:
        if unfinished:  # or the last word of one file would run into the first of the next
            yield "\n"
            unfinished = False
        if name == "-" and sys.stdin is None:
            raise SrstyloError("standard input is closed; name a file to read")
        for block in (
            text_in(sys.stdin.buffer, tr("standard input")) if name == "-" else text_of(name)
        ):
            unfinished = not block.endswith(("\n", "\r"))
            yield block


def write_blocks(blocks: Iterable[str], output: str | None, files: Sequence[str]) -> None:
    """Write UTF-8 to standard output, or to a file that is none of the inputs."""
    if output is None or output == "-":
        sys.stdout.writelines(blocks)
        return
    from srstylo.corpus.converting import write_text

    write_text(blocks, output, files)


def _check_input(name: str) -> None:
    if name == "-":
        return
    path = Path(name)
    if path.is_dir():
        raise SrstyloError("{name}: this is a folder; name the text files in it", name=name)
    if not path.exists():
        raise SrstyloError("{name}: there is no such file; check the name", name=name)
    with suppress(OSError):  # standard output need not be a file
        if path.is_file() and os.path.samestat(path.stat(), os.fstat(sys.stdout.fileno())):
            raise SrstyloError(
                "{name}: the output goes to this input; choose another name", name=name
            )
