"""The options and the printing that all commands share."""

import json
import os
import sys
from collections.abc import Collection
from typing import TYPE_CHECKING, Any

import click

from srstylo.cli.click_messages import translate_click
from srstylo.jobs import Job
from srstylo.messages import tr
from srstylo.progress import progress_bar, progress_hook
from srstylo.report.locales import LOCALES, Locale

if TYPE_CHECKING:
    from srstylo.tables import Result

_LOCALE = "srstylo.locale"
# Not in Click's context, which is gone by the time that an error is printed.
_locale = Locale()
_job = Job(name="", function="")


def chosen_locale() -> Locale:
    """The locale of the running command, for its results, notes and errors."""
    return _locale


def spell_as(job: Job) -> None:
    """Have `as_flag` name options as this job's command does."""
    global _job
    _job = job


def as_flag(name: str, value: str) -> str:
    """An option of the library, as it is typed on the command line."""
    return _job.spelling(name, value)


def _choose_locale(context: click.Context, _option: click.Option, name: str) -> None:
    global _locale
    # A command's default does not undo what was typed before the command's name.
    is_typed = context.get_parameter_source("locale") is click.core.ParameterSource.COMMANDLINE
    if context.resilient_parsing or (_LOCALE in context.meta and not is_typed):
        return
    _locale = context.meta[_LOCALE] = Locale(name)
    translate_click(_locale)
    if _locale.serbian:
        context.with_resource(
            progress_hook(lambda items, label, n: progress_bar(items, _locale.text(label), n))
        )


def _join_cluster(context: click.Context, _option: click.Option, address: str | None) -> None:
    if address and not context.resilient_parsing:
        from srstylo.parallel import cluster

        context.with_resource(cluster(address))


locale_option = click.option(
    "--locale",
    type=click.Choice(LOCALES, case_sensitive=False),
    metavar=f"[{'|'.join(LOCALES)}]",
    default="en",
    envvar="SRSTYLO_LOCALE",
    is_eager=True,
    callback=_choose_locale,
    expose_value=False,
    help="Show results and messages in English, or in Serbian in either script.",
)
scheduler_option = click.option(
    "--scheduler",
    metavar="ADDRESS",
    callback=_join_cluster,
    expose_value=False,
    help="Run on the Dask cluster at this address.",
)


def print_json(content: Any) -> None:
    print(json.dumps(content, ensure_ascii=False, indent=2, allow_nan=False))


def show(result: "Result", as_json: bool, told: Collection[str] = ()) -> None:
    """Print the result's summary, or its JSON. `told` are the notes on standard error."""
    if as_json:
        print_json(result.to_dict())
        return
    from srstylo.report.terminal import print_result

    print_result(result, _locale, told if _streams_are_read_together() else ())
    if result.is_summarised and sys.stderr.isatty():
        hint = tr("This is a summary. To save every table in full, add --tables tables.xlsx.")
        click.secho(_locale.text(hint), dim=True, err=True)


def _streams_are_read_together() -> bool:
    """If not, the result is going to a file, which needs every note."""
    if sys.stdout.isatty() or sys.stderr.isatty():
        return sys.stdout.isatty() and sys.stderr.isatty()
    try:
        ours, theirs = (os.fstat(stream.fileno()) for stream in (sys.stdout, sys.stderr))
    except OSError:
        return False
    return bool(ours.st_ino) and os.path.samestat(ours, theirs)  # Windows numbers no pipes
