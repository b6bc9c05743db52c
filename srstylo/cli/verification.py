"""The command that asks whether one author wrote a text."""

import click

import srstylo
from srstylo.cli.experiments import Options
from srstylo.cli.output import result_options, scheduler_option, show
from srstylo.cli.reading import corpus_options
from srstylo.cli.reports import Reports, report_options
from srstylo.errors import about


@click.command()
@click.argument("known", type=click.Path())
@click.argument("unknown", type=click.Path(), nargs=-1, required=True)
@click.option("--author", metavar="NAME", help="The author in question, if KNOWN has several.")
@click.option(
    "--background",
    type=click.Path(),
    metavar="CORPUS",
    help="Other writers' texts of the same genre and period, with or without their names.",
)
@click.option("--method", metavar="NAME", help="style (default) or impostors.")
@corpus_options
@report_options
@result_options
@scheduler_option
def verify(
    known: str,
    unknown: tuple[str, ...],
    author: str | None,
    background: str | None,
    method: str | None,
    reading: Options,
    reports: Reports,
    as_json: bool,
) -> None:
    """Say whether one author wrote the UNKNOWN texts.

    KNOWN is that author's file or folder. It may also be a corpus of several authors: name one
    with --author, and the others serve as the background.
    """
    reports.check(known, *unknown, background, reading.get("metadata"))
    with about(known):
        result = srstylo.verify(
            known, unknown, author=author, background=background, method=method, **reading
        )
    reports.write(result)
    show(result, as_json)
