"""The options of every command that reads a corpus."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from srstylo.messages import tr

_Decorator = Callable[[Callable[..., None]], Callable[..., None]]

_COLUMNS: dict[str, dict[str, Any]] = {
    "author_column": {"metavar": "NAME", "help": "The column or key with the author."},
    "text_column": {"metavar": "NAME", "help": "The column or key with the text."},
}
_FIELDS: dict[str, dict[str, Any]] = {
    "metadata": {
        "metavar": "TABLE",
        "type": click.Path(),
        "help": "More fields for the texts: a .csv or .xlsx with a row for each id or file name.",
    },
    "where": {
        "metavar": "FIELD=VALUE",
        "multiple": True,
        "help": "Only such texts: gender=F, section!=Sport, year=1880..1900. May be repeated.",
    },
    "as_author": {"metavar": "FIELD", "help": "Let this field, such as gender, be the author."},
}


def _reading_options(declared: dict[str, dict[str, Any]]) -> _Decorator:
    """Hand a command one `reading` argument, for `read_corpus(path, **reading)`."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def with_reading(*context: Any, **options: Any) -> None:
            reading = {name: value for name in declared if (value := options.pop(name))}
            if columns := sorted(reading.keys() & _COLUMNS):
                _refuse_if_ignored(columns[0].replace("_", "-"))
            command(*context, reading=reading, **options)

        for name, settings in reversed(declared.items()):
            click.option(f"--{name.replace('_', '-')}", **settings)(with_reading)
        return with_reading

    return decorate


corpus_options = _reading_options(_COLUMNS | _FIELDS)
column_options = _reading_options(_COLUMNS)  # for a command whose inputs are not yet a corpus


def _refuse_if_ignored(option: str) -> None:
    """One table among a command's inputs is enough: the unknown texts may be plain files."""
    from srstylo.corpus.loading import has_columns, sources_at

    context = click.get_current_context()
    paths: list[str] = []
    for parameter in context.command.params:
        if isinstance(parameter, click.Argument) and (value := context.params[str(parameter.name)]):
            paths += value if isinstance(value, tuple) else [value]
    if not any(map(has_columns, sources_at(paths))):
        raise click.UsageError(
            tr("--{option} is for tables and JSON, and none is given; drop it", option=option)
        )
