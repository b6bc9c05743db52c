"""The commands that change text: `normalize` and `transliterate`."""

from collections import Counter
from functools import partial

import click

from srstylo.cli.streams import convert, files_argument, output_option, read_blocks, write_blocks
from srstylo.errors import SrstyloError
from srstylo.messages import tr


@click.command()
@files_argument
@click.option("--explain", is_flag=True, help="Count the changes by kind, instead of the text.")
@output_option
def normalize(files: tuple[str, ...], explain: bool, output: str | None) -> None:
    """Put text into Latin, with its damage repaired.

    Reads standard input when given no FILE.
    """
    from srstylo.text.normalization import normalize as normalization

    if not explain:
        convert(files, output, normalization.normalize)
        return
    changes: Counter[str] = Counter()
    for block in read_blocks(files):
        changes.update(normalization.explain_normalization(block))
    lines = [f"{count:>11,}  {kind}\n" for kind, count in changes.most_common()]
    write_blocks(lines or [tr("Nothing to change.\n")], output, files)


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

    Reads standard input when given no FILE. Tags, addresses and subtitle codes stay as they are,
    and a Word file keeps its formatting with -o NEW.docx.
    """
    if to == "latin":
        from srstylo.text.transliteration.latin import to_latin

        if exceptions:
            raise SrstyloError("--exceptions has no effect with --to latin; leave it out")
        convert(files, output, to_latin)
        return
    from srstylo.text.transliteration.cyrillic import to_cyrillic
    from srstylo.text.transliteration.exceptions import Exceptions

    own = Exceptions(exceptions) if exceptions else None
    convert(files, output, partial(to_cyrillic, exceptions=own), [exceptions] if exceptions else [])
