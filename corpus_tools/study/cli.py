"""The commands `download`, `stats`, `select`, `split` and `export`."""

from functools import partial
from typing import Any

import click

import corpus_tools
from srstylo.cli.output import result_options, show
from srstylo.cli.reading import corpus_options

output_option = partial(click.option, "-o", "--output", required=True, type=click.Path())


@click.command()
@click.argument("name")
@output_option(required=False, metavar="FOLDER", help="A new folder.  [default: NAME]")
@click.option("--mirror", metavar="URL", help="Another copy of the corpus's repository.")
@result_options
def download(as_json: bool, **options: Any) -> None:
    """Fetch a public corpus: eltec-srp is 100 Serbian novels (51 MB)."""
    show(corpus_tools.download(**options), as_json)


@click.command()
@click.argument("corpus", type=click.Path())
@click.option("--dictionary", metavar="PATH", help="A Hunspell dictionary for the unknown words.")
@corpus_options
@result_options
def stats(reading: dict[str, Any], as_json: bool, **options: Any) -> None:
    """Count a corpus by author, and show what would confound a study."""
    show(corpus_tools.stats(**options, **reading), as_json)


@click.command()
@click.argument("corpus", type=click.Path())
@output_option(metavar="STUDY.jsonl", help="The selection to write.")
@click.option("--section", metavar="NAME", help="A section, or 'any'.  [default: the richest]")
@click.option("--days", default=365, help="The longest period for one author; 0 is no limit.")
@click.option("--size", default="100kB", help="Training text for each; half as much more is kept.")
@click.option("--author", multiple=True, metavar="NAME", help="Only this author; may be repeated.")
@click.option("--seed", default=0, help="Draws the texts of a writer who has more than enough.")
@corpus_options
@result_options
def select(reading: dict[str, Any], as_json: bool, **options: Any) -> None:
    """Choose writers with enough text in one section and year.

    The other writers go to STUDY.background.jsonl, for use as a background.
    """
    show(corpus_tools.select(**options, **reading), as_json)


@click.command()
@click.argument("corpus", type=click.Path())
@output_option(metavar="FOLDER", help="Where train.jsonl and test.jsonl are written.")
@click.option(
    "--by",
    type=click.Choice(["work", "date", "random"]),
    default="work",
    help="Test on whole works drawn at random (an article is one), the latest texts, or any texts.",
)
@click.option("--test-share", default=1 / 3, show_default="1/3", help="Of each author's bytes.")
@click.option("--slice", metavar="SIZE", help="Cut the texts into pieces of about this size: 5kB.")
@click.option("--size", metavar="SIZE", help="The most training text for each author: 100kB.")
@click.option("--seed", type=int, help="For the random draws.  [default: 0]")
@corpus_options
@result_options
def split(reading: dict[str, Any], as_json: bool, **options: Any) -> None:
    """Divide a corpus into a training set and a test set."""
    show(corpus_tools.split(**options, **reading), as_json)


@click.command()
@click.argument("corpus", type=click.Path())
@click.argument("test", required=False, type=click.Path())
@output_option(
    metavar="PATH", help="A new folder, or a .csv, .xlsx, .jsonl, .xml, .conllu or .vert."
)
@click.option(
    "--to",
    type=click.Choice(["folders", "stylo", "csv", "xlsx", "jsonl", "tei", "conllu", "vertical"]),
    help="[default: by the output's name]",
)
@click.option("--separator", metavar="CHAR", help="; for an Excel set to Serbian.  [default: ,]")
@corpus_options
@result_options
def export(reading: dict[str, Any], as_json: bool, **options: Any) -> None:
    """Write a corpus for stylo, Excel, Sketch Engine or a tagger, or as TEI.

    For stylo, CORPUS becomes primary_set and TEST secondary_set. The folder from `split` is both.
    """
    show(corpus_tools.export(**options, **reading), as_json)


STUDY_COMMANDS = [download, stats, select, split, export]
