"""The commands that change text: `normalize` and `transliterate`."""

import click

from srstylo.cli.streams import files_argument, output_option, read_blocks, write_blocks


@click.command()
@files_argument
@output_option
def normalize(files: tuple[str, ...], output: str | None) -> None:
    """Print the text as the engine sees it."""
    from srstylo.text.normalization import normalize

    write_blocks(map(normalize, read_blocks(files)), output, files)


@click.command()
@files_argument
@click.option("--to", type=click.Choice(["latin", "cyrillic"]), required=True)
@output_option
def transliterate(files: tuple[str, ...], to: str, output: str | None) -> None:
    """Change the script and nothing else."""
    from srstylo.text.cyrillic import to_cyrillic
    from srstylo.text.latin import to_latin

    write_blocks(map(to_latin if to == "latin" else to_cyrillic, read_blocks(files)), output, files)
