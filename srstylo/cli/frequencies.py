"""The commands that export tables for stylo, R or a spreadsheet."""

from pathlib import Path
from typing import Any

import click

import srstylo
from srstylo.cli import counting
from srstylo.cli.methods import gathered
from srstylo.cli.output import chosen_locale
from srstylo.cli.reading import corpus_options
from srstylo.errors import about
from srstylo.messages import tr


def _exporting(job: str, summary: str, *own: counting.Option) -> click.Command:
    @click.command(job, help=summary)
    @click.argument("corpus", type=click.Path())
    @click.option(
        "-o",
        "--output",
        type=click.Path(),
        required=True,
        help="The file to write: .csv, .xlsx, .docx or .tex, or any other name for stylo's format.",
    )
    @gathered(
        *counting.unit_options("words", "1"),
        click.option("--size", type=int, help="How many of the commonest to keep (default 100)."),
        counting.culling_option,
        counting.slice_option,
        *own,
    )
    @corpus_options
    def export(corpus: str, output: str, options: dict[str, Any], reading: dict[str, Any]) -> None:
        from srstylo.files import check_output

        suffix = Path(output).suffix.lower()
        if suffix == ".xls":
            raise click.UsageError(
                tr("{output}: for Excel, give a name that ends in .xlsx", output=output)
            )
        check_output(output, filter(None, [corpus, reading.get("metadata")]))
        with about(corpus):
            table = getattr(srstylo, job)(srstylo.read_corpus(corpus, **reading), **options)
        if suffix in (".xlsx", ".docx", ".tex"):
            srstylo.save_tables(table, output, locale=chosen_locale().name)
        else:
            (table.to_csv if suffix == ".csv" else table.to_stylo)(output)

    return export


frequencies = _exporting(
    "frequencies", "Export each text's commonest words or n-grams.", counting.fold_option("no")
)
distances = _exporting(
    "distances",
    "Export Delta between every two texts.",
    counting.measure_option("burrows"),
    counting.fold_option("yes"),
)
