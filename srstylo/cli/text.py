"""The commands that change text: `normalize` and `transliterate`."""

from collections import Counter

import click

from srstylo.cli.streams import files_argument, output_option, read_blocks, write_blocks
from srstylo.errors import SrstyloError


@click.command()
@files_argument
@click.option("--explain", is_flag=True, help="Count the changes by kind, instead of the text.")
@output_option
def normalize(files: tuple[str, ...], explain: bool, output: str | None) -> None:
    """Put text into Latin, with its damage repaired.

    Reads standard input when given no FILE.
    """
    from srstylo.text.normalization import normalize as normalization

    blocks = read_blocks(files)
    if not explain:
        write_blocks(map(normalization.normalize, blocks), output, files)
        return
    changes: Counter[str] = Counter()
    for block in blocks:
        changes.update(normalization.explain_normalization(block))
    lines = [f"{count:>11,}  {kind}\n" for kind, count in changes.most_common()]
    write_blocks(lines or ["Nothing to change.\n"], output, files)


@click.command()
@files_argument
@click.option(
    "--to",
    type=click.Choice(["latin", "cyrillic"], case_sensitive=False),
    required=True,
    help="The script to write.",
)
@click.option(
    "--exceptions",
    metavar="FILE",
    help="Words to keep in Latin, and Cyrillic spellings to use, one on each line.",
)
@output_option
def transliterate(
    files: tuple[str, ...], to: str, exceptions: str | None, output: str | None
) -> None:
    """Change the script and nothing else.

    Reads standard input when given no FILE.
    """
    if to == "latin":
        from srstylo.text.transliteration.latin import to_latin

        if exceptions:
            raise SrstyloError("--exceptions has no effect with --to latin; leave it out")
        write_blocks(map(to_latin, read_blocks(files)), output, files)
        return
    from srstylo.text.transliteration.cyrillic import to_cyrillic
    from srstylo.text.transliteration.exceptions import Exceptions

    own = Exceptions(exceptions) if exceptions else None
    blocks = (to_cyrillic(block, own) for block in read_blocks(files))
    write_blocks(blocks, output, [*files, exceptions] if exceptions else files)
