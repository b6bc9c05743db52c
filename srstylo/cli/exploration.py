"""The commands that show how texts resemble each other and what sets them apart."""

from pathlib import Path
from typing import Any

import click

import srstylo
from srstylo.cli import counting
from srstylo.cli.methods import Numbers, gathered
from srstylo.cli.output import result_options, scheduler_option, show
from srstylo.cli.reading import corpus_options
from srstylo.cli.reports import Reports, report_options
from srstylo.errors import about
from srstylo.messages import tr

Options = dict[str, Any]


@click.command()
@click.argument("corpus", type=click.Path(), nargs=-1, required=True)
@gathered(
    click.option("--by", metavar="FIELD", help="The field to colour by (default author)."),
    *counting.unit_options("plain", "4 for characters, otherwise 1"),
    click.option(
        "--size",
        type=Numbers(),
        help="How many of the commonest features to use (default 5000), or a number for each "
        "tree of the consensus, as in 100-1000:100.",
    ),
    counting.measure_option("cosine"),
    counting.culling_option,
    counting.slice_option,
    click.option("--linkage", metavar="NAME", help="average (default), ward, complete or single."),
    counting.fold_option("yes"),
)
@click.option("--newick", metavar="FILE", help="Also save the dendrogram as Newick.")
@click.option("--consensus", metavar="FILE", help="Also save the consensus tree as Newick.")
@click.option("--network", metavar="FILE.gexf", help="Also save the network for Gephi.")
@corpus_options
@report_options
@result_options
@scheduler_option
def explore(
    corpus: tuple[str, ...],
    newick: str | None,
    consensus: str | None,
    network: str | None,
    options: Options,
    reading: Options,
    reports: Reports,
    as_json: bool,
) -> None:
    """Show which texts resemble each other: neighbours, trees and maps.

    Authors are optional. Add --report explore.html to see the figures.
    """
    reports.check(*corpus, reading.get("metadata"))
    _check_outputs(reports, newick, consensus, network)
    if network and Path(network).suffix.lower() != ".gexf":
        raise click.UsageError(
            tr("{network}: for Gephi, give a name that ends in .gexf", network=network)
        )
    with about(*corpus):
        result = srstylo.explore(srstylo.read_corpus(*corpus, **reading), **options)
    reports.write(result)
    if newick:
        result.to_newick(newick)
    if consensus:
        result.to_newick(consensus, consensus=True)
    if network:
        result.to_gexf(network)
    show(result, as_json)


@click.command()
@click.argument("a", type=click.Path())
@click.argument("b", type=click.Path(), required=False)
@gathered(
    click.option("--by", metavar="FIELD", help="The field that divides A (default author)."),
    click.option(
        "--sides",
        metavar="VALUE",
        multiple=True,
        callback=lambda _context, _option, given: list(given) or None,
        help="A value of the field to set against the rest. Give it twice to compare two.",
    ),
    *counting.unit_options("words", "1"),
    click.option("--segment", type=int, help="Words in a segment for Zeta (default up to 2000)."),
    click.option("--top", type=int, help="How many words each list has (default 25)."),
    click.option(
        "--keep-all",
        is_flag=True,
        default=None,
        help="Also list names, and words that come from too few authors or works.",
    ),
    counting.fold_option("no"),
)
@corpus_options
@report_options
@result_options
def contrast(
    a: str, b: str | None, options: Options, reading: Options, reports: Reports, as_json: bool
) -> None:
    """List the words that each side prefers and avoids.

    The sides are the corpora A and B, or the groups that a field makes in A.
    """
    reports.check(a, b, reading.get("metadata"))
    with about(a, b):
        corpora = (srstylo.read_corpus(path, **reading) for path in (a, b) if path is not None)
        result = srstylo.contrast(*corpora, **options)
    reports.write(result)
    show(result, as_json)


@click.command()
@click.argument("corpus", type=click.Path())
@click.argument("query", metavar="WORD")
@gathered(
    click.option("--regex", is_flag=True, default=None, help="WORD is a regular expression."),
    click.option("--by", metavar="FIELD", help="The field to give rates by (default author)."),
    click.option("--context", type=int, help="Characters on each side (default 40)."),
    click.option("--limit", type=int, help="The most lines to show (default 200); 0 shows all."),
    click.option("--sort", metavar="ORDER", help="text (default), left, match or right."),
    click.option("--fold", is_flag=True, default=None, help="Match with or without diacritics."),
)
@corpus_options
@report_options
@result_options
def concordance(
    corpus: str, query: str, options: Options, reading: Options, reports: Reports, as_json: bool
) -> None:
    """Show a word or a phrase in its contexts, with rates by author.

    WORD is found in both scripts and in any case. In it, * stands for any letters and | for "or".
    """
    reports.check(corpus, reading.get("metadata"))
    with about(corpus):
        result = srstylo.concordance(srstylo.read_corpus(corpus, **reading), query, **options)
    reports.write(result)
    show(result, as_json)


def _check_outputs(reports: Reports, *paths: str | None) -> None:
    from srstylo.files import check_output

    for path in filter(None, paths):
        check_output(path, reports.inputs)
    outputs = [Path(path).resolve() for path in (reports.page, reports.figures, *paths) if path]
    if len(set(outputs)) < len(outputs):
        raise click.UsageError(tr("two outputs have one name; give each its own"))
