"""`srstylo corpus …`: thin commands over this package."""

from collections.abc import Callable
from typing import Any

import click

import corpus_tools
from srstylo.cli.output import json_option, scheduler_option, show
from srstylo.cli.reading import corpus_options

Reading = dict[str, Any]
Command = Callable[..., None]


def _output(metavar: str, help: str) -> Callable[[Command], Command]:
    return click.option(
        "-o", "--output", required=True, metavar=metavar, type=click.Path(), help=help
    )


class _InOrderOfUse(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(cls=_InOrderOfUse, context_settings={"show_default": True})
def corpus() -> None:
    """Gather newspaper articles and prepare a corpus from them."""


@corpus.command()
@click.argument("url")
@_output("FOLDER", "Where the pages are saved.")
@click.option("--match", metavar="TEXT", help="Only addresses with this in them, as /politika/.")
@click.option("--limit", type=int, metavar="N", help="Stop when this many pages are saved.")
@click.option("--delay", default=1.0, metavar="SECONDS", help="The pause between requests.")
@json_option
def fetch(as_json: bool, **options: Any) -> None:
    """Save a site's article pages.

    URL is a site, its sitemap, feed or WordPress API, or a file with one address a line.
    Run the same command again to go on after an interruption.
    """
    show(corpus_tools.fetch(**options), as_json)


@corpus.command()
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True, type=click.Path())
@_output("CORPUS.jsonl", "The corpus to write.")
@click.option("--profile", multiple=True, metavar="FILE.toml", help="A site's own selectors.")
@click.option("--aliases", metavar="FILE", help="Lines such as: M. I. = Marko Ilić")
@click.option("--drop-quotes", is_flag=True, help="Take long quotations out of the texts.")
@corpus_options
@scheduler_option
@json_option
def build(sources: tuple[str, ...], reading: Reading, as_json: bool, **options: Any) -> None:
    """Turn pages into a clean corpus with bylines.

    A SOURCE is a saved page, a WARC file, WordPress JSON, any corpus, or a folder or ZIP of them.
    """
    show(corpus_tools.build(*sources, **options, **reading), as_json)


@corpus.command()
@click.argument("corpus", type=click.Path())
@click.option("--dictionary", metavar="PATH", help="A Hunspell dictionary for the unknown words.")
@corpus_options
@json_option
def stats(reading: Reading, as_json: bool, **options: Any) -> None:
    """Count a corpus by author, and show what would confound a study."""
    show(corpus_tools.stats(**options, **reading), as_json)


@corpus.command()
@click.argument("corpus", type=click.Path())
@_output("STUDY.jsonl", "The selection to write.")
@click.option("--section", metavar="NAME", help="A section, or 'any'.  [default: the richest]")
@click.option("--days", default=365, help="The longest period for one author; 0 is no limit.")
@click.option("--size", default="100kB", help="Training text for each; half as much more is kept.")
@click.option("--author", multiple=True, metavar="NAME", help="Only this author; may be repeated.")
@click.option("--seed", default=0, help="Draws the texts of a writer who has more than enough.")
@corpus_options
@json_option
def select(reading: Reading, as_json: bool, **options: Any) -> None:
    """Choose writers with enough text in one section and year."""
    show(corpus_tools.select(**options, **reading), as_json)


@corpus.command()
@click.argument("corpus", type=click.Path())
@_output("FOLDER", "Where train.jsonl and test.jsonl are written.")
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
@json_option
def split(reading: Reading, as_json: bool, **options: Any) -> None:
    """Divide a corpus into a training set and a test set."""
    show(corpus_tools.split(**options, **reading), as_json)


@corpus.command()
@click.argument("corpus", type=click.Path())
@click.argument("test", required=False, type=click.Path())
@_output("PATH", "A new folder, or a .csv file.")
@click.option(
    "--to",
    type=click.Choice(["folders", "stylo", "csv"]),
    help="[default: csv for a .csv file, or else folders]",
)
@click.option(
    "--separator", metavar="CHARACTER", help="; for an Excel set to Serbian.  [default: ,]"
)
@corpus_options
@json_option
def export(reading: Reading, as_json: bool, **options: Any) -> None:
    """Write author folders, stylo's two sets, or a table for Excel.

    For stylo, CORPUS becomes primary_set and TEST secondary_set. The folder from `split` is both.
    """
    show(corpus_tools.export(**options, **reading), as_json)
