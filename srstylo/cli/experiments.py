"""What the commands share that train on one corpus, and test on another or cross-validate."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import click

from srstylo.cli.methods import Command, folds_option, gathered
from srstylo.cli.output import result_options, scheduler_option, show
from srstylo.cli.reading import corpus_options
from srstylo.cli.reports import Reports, report_options
from srstylo.errors import about

if TYPE_CHECKING:
    from srstylo.tables import Result

Options = dict[str, Any]


def experiment_options(
    *own: Callable[[Command], Command], first: str = "KNOWN"
) -> Callable[[Command], Command]:
    """Give a command the arguments of `run_experiment`. Its own options arrive as `options`."""
    decorators = [
        click.argument("known", type=click.Path(), metavar=first),
        click.argument("test", type=click.Path(), required=False),
        gathered(*own, folds_option),
        corpus_options,
        report_options,
        result_options,
        scheduler_option,
    ]

    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def run_experiment(
    job: Callable[..., "Result"],
    options: Options,
    other_inputs: Iterable[str] = (),
    *,
    known: str,
    test: str | None,
    reading: Options,
    reports: Reports,
    as_json: bool,
) -> None:
    reports.check(known, test, reading.get("metadata"), options.get("background"), *other_inputs)
    with about(known, test):
        result = job(known, test, **options, **reading)
    reports.write(result)
    show(result, as_json)
