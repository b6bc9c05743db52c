"""The options and the printing that all commands share."""

import json
import os
import re
import sys
from collections.abc import Callable, Iterator
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from srstylo.cli.click_messages import translate_click
from srstylo.errors import SrstyloError
from srstylo.messages import tr
from srstylo.progress import progress_bar, progress_hook
from srstylo.report.locales import LOCALES, Locale, options_spelt

if TYPE_CHECKING:
    from srstylo.tables import Result

_LOCALE, _TABLES = "srstylo.locale", "srstylo.tables"
# Not in Click's context, which is gone by the time that an error is printed.
_locale = Locale()


def chosen_locale() -> Locale:
    """The locale of the running command, for its results, notes and errors."""
    return _locale


def as_flag(name: str, value: str) -> str:
    """An option of the library, as it is typed on the command line."""
    name = name.replace("_", "-")
    return f"--no-{name}" if value == "False" else f"--{name} {value * (value != 'True')}".strip()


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


def result_options(command: Callable[..., None]) -> Callable[..., None]:
    """The options of a command that ends with `show`. It is handed only `as_json`."""

    @click.option(
        "--tables",
        "table_files",
        metavar="FILE",
        multiple=True,
        help="Also save the tables for a paper: .tex, .docx, .xlsx, .csv, or a folder of all four.",
    )
    @locale_option
    @click.option("--json", "as_json", is_flag=True, help="Print JSON instead of tables.")
    @wraps(command)
    def with_tables(*arguments: Any, table_files: tuple[str, ...], **rest: Any) -> None:
        context = click.get_current_context()
        _check_table_files(table_files, context)
        context.meta[_TABLES] = table_files
        command(*arguments, **rest)

    return with_tables


def _check_table_files(paths: tuple[str, ...], context: click.Context) -> None:
    """Refuse, before the work, a name that the command may also read or write."""
    if not paths:
        return
    from srstylo.files import check_output
    from srstylo.report.saving import check_tables_name

    others = [*_strings([value for name, value in context.params.items() if name != "table_files"])]
    # A file may also be named within a value, as in learnt:gold=gold.xlsx.
    within = [part for text in others for cut in ("[=,]", "[=,:]") for part in re.split(cut, text)]
    inputs = list(filter(os.path.exists, [*others, *filter(os.path.isfile, within)]))
    for at, path in enumerate(paths):
        check_tables_name(path)
        check_output(path, inputs)
        if Path(path).resolve() in map(Path, map(os.path.realpath, [*others, *paths[:at]])):
            raise SrstyloError(
                "{path}: this name is given twice; choose another for the tables", path=path
            )


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str | os.PathLike):
        yield from filter(None, [os.fspath(value)])
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)


def print_json(content: Any) -> None:
    print(json.dumps(content, ensure_ascii=False, indent=2, allow_nan=False))


@options_spelt(as_flag)
def show(result: "Result", as_json: bool) -> None:
    """Save the tables that were asked for, and print the result's summary or its JSON."""
    for path in click.get_current_context().meta.get(_TABLES, ()):
        from srstylo.report.saving import save_tables

        save_tables(result, path, locale=_locale.name)
    if as_json:
        print_json(result.to_dict())
        return
    from srstylo.report.terminal import print_tables

    print_tables(map(_locale.table, result.summary_tables()))
    if result.signature:
        print(result.signature)
    if result.is_summarised and sys.stderr.isatty():
        hint = tr("This is a summary. To save every table in full, add --tables tables.xlsx.")
        click.secho(_locale.text(hint), dim=True, err=True)
