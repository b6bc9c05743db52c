"""`inventory`, `sample-words`, `compare` and `metre`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

import srstylo
from srstylo.cli.methods import Command, Numbers, folds_option, gathered, names
from srstylo.cli.output import result_options, scheduler_option, show
from srstylo.cli.reading import corpus_options
from srstylo.cli.reports import Reports, report_options
from srstylo.cli.syllables import STRATEGY_HELP
from srstylo.errors import about

if TYPE_CHECKING:
    from srstylo.tables import Result

Options = dict[str, Any]

_corpus_argument = click.argument("corpus", nargs=-1, required=True, type=click.Path())


def _strategies_option(default: str) -> Callable[[Command], Command]:
    help = f"{STRATEGY_HELP} Repeat it or use commas (default: {default})."
    return click.option("--strategy", metavar="NAMES", multiple=True, callback=names, help=help)


def _flag(name: str, help: str) -> Callable[[Command], Command]:
    return click.option(name, is_flag=True, default=None, help=help)


def _inputs(paths: tuple[str | None, ...], options: Options, reading: Options) -> list[str]:
    """Every file that a job reads, which no output may replace."""
    from srstylo.syllables.sources import files_named

    own = [file for strategy in options.get("strategy", ()) for file in files_named(strategy)]
    return [*filter(None, [*paths, reading.get("metadata")]), *options.get("gold", ()), *own]


def _run(
    job: Callable[[], "Result"], corpus: tuple[str | None, ...], inputs: list[str], **out: Any
) -> None:
    reports: Reports = out["reports"]
    reports.check(*inputs)
    with about(*corpus):
        result = job()
    reports.write(result)
    show(result, out["as_json"])


@click.command()
@_corpus_argument
@gathered(
    _strategies_option("sonorant"),
    click.option("--by", metavar="FIELD", help="Also count by author, text or any field."),
    _flag("--types", "Count each distinct word once, in tables that do not give both counts."),
)
@corpus_options
@report_options
@result_options
@scheduler_option
def inventory(corpus: tuple[str, ...], options: Options, reading: Options, **out: Any) -> None:
    """Count a corpus's syllables, their parts and shapes.

    Gives syllables, onsets, nuclei, codas, shapes by position in the word, word lengths and
    syllabic consonants. Abbreviations and foreign words are counted apart.
    """
    inputs = _inputs(corpus, options, reading)
    _run(lambda: srstylo.inventory(corpus, **options, **reading), corpus, inputs, **out)


@click.command("sample-words")
@_corpus_argument
@click.option("-o", "--output", metavar="FILE", required=True, help="The sheet: .xlsx or .csv.")
@gathered(
    click.option("--size", type=int, help="How many words to draw (default 200)."),
    _flag("--disagreements", "Draw mostly words on which the strategies disagree."),
    _strategies_option("all that are installed"),
    _flag("--types", "Stand for the distinct words, not for the running words."),
    click.option(
        "--annotators", metavar="NAMES", multiple=True, callback=names, help="A column for each."
    ),
    click.option("--seed", type=int, help="Draw another sample (default 0)."),
)
@corpus_options
@result_options
def sample_words(
    corpus: tuple[str, ...], output: str, options: Options, reading: Options, as_json: bool
) -> None:
    """Draw words for annotators to divide.

    The sheet, once filled in, is the --gold of `compare`. Its weights make the scores estimate
    those on the whole corpus.
    """
    from srstylo.syllable_studies.sampling import check_sheet

    inputs = _inputs(corpus, options, reading)
    check_sheet(output, inputs)
    with about(*corpus):
        sample = srstylo.sample_words(corpus, **options, **reading)
    sample.save(output, inputs=inputs)
    show(sample, as_json)


@click.command()
@click.argument("corpus", type=click.Path(), required=False)
@click.argument("test", type=click.Path(), required=False)
@gathered(
    _strategies_option("all that are installed"),
    click.option(
        "--gold", metavar="FILE", multiple=True, help="Words with their right divisions or counts."
    ),
    click.option(
        "--gold-column",
        metavar="NAMES",
        multiple=True,
        callback=names,
        help="The gold's column of divisions, or each annotator's.",
    ),
    click.option(
        "--no-authorship",
        "authorship",
        flag_value=False,
        default=None,
        help="Leave out the authorship part.",
    ),
    click.option("--n", type=Numbers(), help="Syllable n-gram lengths (default 1-3)."),
    click.option("--size", type=Numbers(), help="Profile sizes (default 100-1200:100)."),
    click.option(
        "--measure",
        metavar="NAMES",
        multiple=True,
        callback=names,
        help="Measures (default stamatatos,cng,scap).",
    ),
    folds_option,
)
@corpus_options
@report_options
@result_options
@scheduler_option
def compare(
    corpus: str | None, test: str | None, options: Options, reading: Options, **out: Any
) -> None:
    """Compare syllabification strategies.

    Shows how they differ on CORPUS and, with --gold, how right they are. If CORPUS has authors, it
    also shows whether the strategy matters for attributing TEST, or without TEST in
    cross-validation. --gold needs no corpus.
    """
    paths = corpus, test
    inputs = _inputs(paths, options, reading)
    _run(lambda: srstylo.compare(corpus, test, **options, **reading), paths, inputs, **out)


@click.command()
@click.argument("poems", nargs=-1, required=True, type=click.Path())
@gathered(_strategies_option("sonorant"))
@corpus_options
@report_options
@result_options
def metre(poems: tuple[str, ...], options: Options, reading: Options, **out: Any) -> None:
    """Find the metre and caesura of verse.

    Counts the syllables of every line, with ije as two syllables and as one, and lists the lines
    that depart from each poem's prevailing metre.
    """
    corpus = poems[0] if len(poems) == 1 else poems
    inputs = _inputs(poems, options, reading)
    _run(lambda: srstylo.metre(corpus, **options, **reading), poems, inputs, **out)
