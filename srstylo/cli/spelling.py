"""The commands that use the Hunspell dictionary."""

import click

from srstylo.cli.streams import files_argument, output_option, read_blocks, write_blocks

dictionary_option = click.option(
    "--dictionary", metavar="PATH", help="A Serbian Hunspell .dic file, or its folder."
)


@click.command()
@files_argument
@output_option
@dictionary_option
def restore(files: tuple[str, ...], output: str | None, dictionary: str | None) -> None:
    """Put č, ć, š, ž and đ back into text typed without them."""
    from srstylo.text import restoration, spelling

    found = spelling.find_dictionary(dictionary)
    restored = (restoration.restore(block, found) for block in read_blocks(files))
    write_blocks(restored, output, files)


@click.command()
@click.option("--download", is_flag=True, help="Fetch LibreOffice's dictionary (4.5 MB) first.")
def dictionary(download: bool) -> None:
    """Show which Hunspell dictionary is used, or download one."""
    from srstylo.text import spelling

    print(spelling.download_dictionary() if download else spelling.find_dictionary())
