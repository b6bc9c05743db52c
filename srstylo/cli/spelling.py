"""The commands that use the Hunspell dictionary."""

from functools import partial

import click

from srstylo.cli.streams import files_argument, output_option, read_blocks, write_blocks


@click.command()
@files_argument
@output_option
@click.option("--dictionary", metavar="PATH", help="A Serbian Hunspell .dic file, or its folder.")
def restore(files: tuple[str, ...], output: str | None, dictionary: str | None) -> None:
    """Put č, ć, š, ž and đ back into text typed without them."""
    from srstylo.text.spelling.dictionary import cached_dictionary
    from srstylo.text.spelling.restoration import restore_blocks

    dic = cached_dictionary(dictionary)
    blocks = read_blocks(files, partial(restore_blocks, dictionary=dic))
    write_blocks(blocks, output, [*files, str(dic), str(dic.with_suffix(".aff"))])


@click.command()
@click.option("--download", is_flag=True, help="Fetch LibreOffice's dictionary (4.5 MB) first.")
def dictionary(download: bool) -> None:
    """Show which Hunspell dictionary is used, or download one."""
    from srstylo.text.spelling import dictionary as spelling

    print(spelling.download_dictionary() if download else spelling.find_dictionary())
