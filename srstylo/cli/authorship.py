"""The commands that ask who wrote a text, and how often the answer is right."""

import shutil
from typing import Any

import click

import srstylo
from srstylo.cli.experiments import Options, experiment_options, run_experiment
from srstylo.cli.methods import Fields, MethodCommand, gathered, method_option, methods_option
from srstylo.cli.output import result_options, scheduler_option, show
from srstylo.cli.reading import corpus_options
from srstylo.cli.reports import Reports, report_options
from srstylo.errors import about
from srstylo.messages import tr


@click.command()
@click.option("--save", type=click.Path(), metavar="FOLDER", help="Copy the sample here instead.")
@result_options
def demo(save: str | None, as_json: bool) -> None:
    """Attribute four model-written sample columns."""
    from srstylo.attribution.jobs import SAMPLE
    from srstylo.files import whole_output

    if save:
        with whole_output(save) as draft:
            shutil.copytree(SAMPLE, draft)
        return
    if not as_json:
        print(tr("Four columnists' styles, model-written, in Cyrillic and Latin."))
        print(tr("Each unknown file is named for the style it was written in.\n"))
    show(srstylo.demo(), as_json)


@click.command(cls=MethodCommand)
@click.argument("known", type=click.Path())
@click.argument("unknown", type=click.Path(), nargs=-1, required=True)
@gathered(
    method_option,
    click.option(
        "--window",
        type=int,
        metavar="BYTES",
        help="Score windows of this size (default 2500), and show their scores.",
    ),
    click.option(
        "--step",
        type=int,
        metavar="BYTES",
        help="From one window to the next (default: the window).",
    ),
)
@corpus_options
@report_options
@result_options
@scheduler_option
def attribute(
    known: str,
    unknown: tuple[str, ...],
    options: Options,
    reading: Options,
    reports: Reports,
    as_json: bool,
) -> None:
    """Say who wrote the UNKNOWN texts.

    KNOWN is a corpus of the candidates' texts, or a model saved by `train`.
    """
    from srstylo.corpus.loading import columns_only

    reports.check(known, *unknown, reading.get("metadata"), options.get("background"))
    texts = srstylo.read_corpus(*unknown, **columns_only(reading))
    with about(known):
        result = srstylo.attribute(known, texts, **options, **reading)
    reports.write(result)
    show(result, as_json)


@click.command(cls=MethodCommand)
@click.argument("known", type=click.Path())
@click.option("-o", "--output", type=click.Path(), required=True, help="The model file to write.")
@gathered(method_option)
@corpus_options
@scheduler_option
def train(known: str, output: str, options: Options, reading: Options) -> None:
    """Learn the authors in KNOWN and save the model."""
    from srstylo.files import check_output

    check_output(output, filter(None, [known, reading.get("metadata"), options.get("background")]))
    with about(known):
        model = srstylo.train(srstylo.stream_corpus(known, **reading), **options)
        srstylo.save_model(model, output)
    print(f"Saved {len(model.classes_):,} authors to {output}\n{model.signature}")


@click.command(cls=MethodCommand)
@click.option(
    "--verification",
    is_flag=True,
    help="Measure `verify` instead: each author in turn is the one in question.",
)
@experiment_options(methods_option)
def evaluate(options: Options, verification: bool, **experiment: Any) -> None:
    """Measure how often a method is right.

    Trains on KNOWN and tests on TEST, or without TEST cross-validates on KNOWN.
    """
    if len(options.get("method", [])) == 1:
        [options["method"]] = options["method"]
    job = srstylo.evaluate_verification if verification else srstylo.evaluate
    run_experiment(job, options, **experiment)


@click.command(cls=MethodCommand, takes=Fields(grid=True))
@experiment_options(click.option("--method", metavar="NAME", help="The method (default profile)."))
def sweep(options: Options, **experiment: Any) -> None:
    """Evaluate a method with every combination of some settings.

    Give an option several values, as in 20,100,500, 1-10 or 100-1200:100.
    Trains on KNOWN and tests on TEST, or without TEST cross-validates on KNOWN.
    """
    run_experiment(srstylo.sweep, options, **experiment)
