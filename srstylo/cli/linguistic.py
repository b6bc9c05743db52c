"""The commands around linguistic features: their table, their worth, and their annotator."""

import signal
from typing import Any

import click

import srstylo
from srstylo.cli.experiments import Options, experiment_options, run_experiment
from srstylo.cli.methods import Fields, MethodCommand
from srstylo.cli.output import scheduler_option
from srstylo.cli.reading import corpus_options
from srstylo.errors import about
from srstylo.messages import tr


@click.command(cls=MethodCommand, takes=Fields("ruseti", ("classifier", "open_set")))
@click.argument("corpus", type=click.Path(), nargs=-1, required=True)
@click.option(
    "-o",
    "--output",
    type=click.Path(),
    required=True,
    help="The file to write: CSV, or .xlsx, .docx or .tex.",
)
@corpus_options
@scheduler_option
def features(corpus: tuple[str, ...], output: str, options: Options, reading: Options) -> None:
    """Export the ruseti features of each slice."""
    from srstylo.attribution.methods.ruseti.feature_table import feature_table
    from srstylo.files import check_output

    inputs = [*corpus, *_model_file(options)]
    check_output(output, inputs)
    with about(*corpus):
        result = feature_table(srstylo.read_corpus(*corpus, **reading), **options)
    if output.lower().endswith((".xlsx", ".docx", ".tex")):
        srstylo.save_tables(result, output, inputs)
    else:
        result.to_csv(output, inputs)
    rows, columns = result.values.shape
    print(f"Saved {columns:,} features of {rows:,} slices to {output}\n{result.signature}")


def _model_file(options: Options) -> list[str]:
    _, _, model = options.get("annotator", "").partition(":")
    return [model] if model else []


@click.command(cls=MethodCommand, takes=Fields("ruseti"))
@experiment_options()
def ablate(options: Options, **experiment: Any) -> None:
    """Show what each feature group adds to the ruseti method.

    Trains on KNOWN and tests on TEST, or without TEST cross-validates on KNOWN.
    """
    run_experiment(srstylo.ablate, options, _model_file(options), **experiment)


@click.command("train-annotator")
@click.argument("treebank", type=click.Path(), nargs=-1, required=True)
@click.option("-o", "--output", type=click.Path(), required=True, help="The model file to write.")
def train_annotator(treebank: tuple[str, ...], output: str) -> None:
    """Train a UDPipe tagger and parser on a CoNLL-U treebank.

    \b
    A Serbian treebank, under CC BY-SA:
      https://github.com/UniversalDependencies/UD_Serbian-SET
    Or take a ready model, serbian-set-ud-2.5-191206.udpipe, under CC BY-NC-SA:
      https://hdl.handle.net/11234/1-3131
    For English:
      python -m spacy download en_core_web_sm
    """
    from srstylo.features.linguistic import udpipe_annotator

    # Python would hear Ctrl-C only when UDPipe had finished, minutes later.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    udpipe_annotator.train_annotator(*treebank, output=output)
    print(tr("Saved the model. Use it with --annotator udpipe:{output}", output=output))
