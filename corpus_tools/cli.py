"""`srstylo corpus …`: thin commands over this package."""

from typing import Any

import click

import corpus_tools
from corpus_tools.study.cli import STUDY_COMMANDS, output_option
from srstylo.cli.output import result_options, scheduler_option, show
from srstylo.cli.reading import column_options
from srstylo.cli.reports import Reports, report_options


class _InOrderOfUse(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(cls=_InOrderOfUse, context_settings={"show_default": True})
def corpus() -> None:
    """Gather newspaper articles and prepare a corpus from them."""


@corpus.command()
@click.argument("url")
@output_option(metavar="FOLDER", help="Where the pages are saved.")
@click.option("--match", metavar="TEXT", help="Only addresses with this in them, as /politika/.")
@click.option("--limit", type=int, metavar="N", help="Stop when this many pages are saved.")
@click.option("--delay", default=1.0, metavar="SECONDS", help="The pause between requests.")
@result_options
def fetch(as_json: bool, **options: Any) -> None:
    """Save a site's article pages.

    URL is a site, its sitemap, feed or WordPress API, or a file with one address a line.
    Run the same command again to go on after an interruption.
    """
    show(corpus_tools.fetch(**options), as_json)


@corpus.command()
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True, type=click.Path())
@output_option(metavar="CORPUS.jsonl", help="The corpus to write.")
@click.option("--profile", multiple=True, metavar="FILE.toml", help="A site's own selectors.")
@click.option("--aliases", metavar="FILE", help="Lines such as: M. I. = Marko Ilić")
@click.option("--drop-quotes", is_flag=True, help="Take long quotations out of the texts.")
@column_options
@scheduler_option
@report_options
@result_options
def build(
    sources: tuple[str, ...],
    reading: dict[str, Any],
    reports: Reports,
    as_json: bool,
    **options: Any,
) -> None:
    """Turn pages into a clean corpus with bylines.

    A SOURCE is a saved page, a WARC file, WordPress JSON, any corpus, or a folder or ZIP of them.
    """
    reports.check(*sources, *options["profile"], options["aliases"])
    result = corpus_tools.build(*sources, **options, **reading)
    reports.write(result)
    show(result, as_json)


for command in STUDY_COMMANDS:
    corpus.add_command(command)
