"""What the text commands share: files or standard input in, text out."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import click

files_argument = click.argument("files", nargs=-1, metavar="[FILE]...")
output_option = click.option(
    "-o", "--output", metavar="FILE", help="Write to this file instead of standard output."
)


def read_blocks(files: Sequence[str]) -> Iterator[str]:
    """The text of the files in turn, or of standard input, in blocks that cut no word."""
    from srstylo.text.decoding import text_blocks

    for name in files or ["-"]:
        if name == "-":
            yield from text_blocks(sys.stdin.buffer, "standard input")
        else:
            with Path(name).open("rb") as stream:
                yield from text_blocks(stream, name)


def write_blocks(blocks: Iterable[str], output: str | None, files: Sequence[str]) -> None:
    """Write UTF-8 to standard output, or to a file that is none of the inputs."""
    if output is None:
        sys.stdout.writelines(blocks)
        return
    from srstylo.files import whole_output

    with (
        whole_output(output, files) as draft,
        draft.open("w", encoding="utf-8", newline="") as file,
    ):
        file.writelines(blocks)
