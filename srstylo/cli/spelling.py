"""The commands that use the Hunspell dictionary."""

from functools import partial

import click

from srstylo.cli.streams import convert, files_argument, output_option


@click.command()
@files_argument
@output_option
@click.option("--dictionary", metavar="PATH", help="A Serbian Hunspell .dic file, or its folder.")
def restore(files: tuple[str, ...], output: str | None, dictionary: str | None) -> None:
    """Put č, ć, š, ž and đ back into text typed without them."""
    from srstylo.text.spelling import restoration
    from srstylo.text.spelling.dictionary import cached_dictionary

    dic = cached_dictionary(dictionary)
    change = partial(restoration.restore, dictionary=dic)
    convert(files, output, change, [str(dic), str(dic.with_suffix(".aff"))])


@click.command()
@click.option("--download", is_flag=True, help="Fetch LibreOffice's dictionary (4.5 MB) first.")
def dictionary(download: bool) -> None:
    """Show which Hunspell dictionary is used, or download one."""
    from srstylo.text.spelling import dictionary as spelling

    print(spelling.download_dictionary() if download else spelling.find_dictionary())
