"""What the text commands share: files or standard input in, text out."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import click

from srstylo.errors import SrstyloError
from srstylo.progress import track

files_argument = click.argument("files", nargs=-1, metavar="[FILE]...")
output_option = click.option(
    "-o", "--output", metavar="FILE", help="Write to this file instead of standard output."
)


def read_blocks(
    files: Sequence[str], each_file: Callable[[Iterator[str]], Iterator[str]] = iter
) -> Iterator[str]:
    """The text of the files in turn, or of standard input, in blocks that cut no word."""
    from srstylo.text.decoding import text_blocks

    for name in files:  # before anything is written
        _check_input(name)
    unfinished = False
    for name in files or ["-"]:
        if unfinished:  # or the last word of one file would run into the first of the next
            yield "\n"
            unfinished = False
        with click.open_file(name, "rb") as stream:
            shown = "standard input" if name == "-" else name
            for block in each_file(text_blocks(stream, shown)):
                unfinished = not block.endswith(("\n", "\r"))
                yield block


def write_blocks(blocks: Iterable[str], output: str | None, files: Sequence[str]) -> None:
    """Write UTF-8 to standard output, or to a file that is none of the inputs."""
    if output in (None, "-"):
        sys.stdout.writelines(blocks)
        return
    from srstylo.files import whole_output

    with (
        whole_output(str(output), files) as draft,
        draft.open("w", encoding="utf-8", newline="") as file,
    ):
        file.writelines(track(blocks, "Writing"))


def _check_input(name: str) -> None:
    if name == "-":
        return
    path = Path(name)
    if path.is_dir():
        raise SrstyloError(f"{name}: this is a folder; name the text files in it")
    if not path.exists():
        raise SrstyloError(f"{name}: there is no such file; check the name")
    with suppress(OSError):  # standard output need not be a file
        if path.is_file() and os.path.samestat(path.stat(), os.fstat(sys.stdout.fileno())):
            raise SrstyloError(f"{name}: the output goes to this input; choose another name")
