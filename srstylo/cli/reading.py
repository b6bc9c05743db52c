"""The options of every command that reads a corpus."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click


def corpus_options(command: Callable[..., None]) -> Callable[..., None]:
    """Hand the command one `reading` argument, for `read_corpus(path, **reading)`."""

    @click.option("--author-column", metavar="NAME", help="The column or key with the author.")
    @click.option("--text-column", metavar="NAME", help="The column or key with the text.")
    @wraps(command)
    def with_reading(*context: Any, **options: Any) -> None:
        chosen = {name: options.pop(name) for name in ("author_column", "text_column")}
        reading = {name: column for name, column in chosen.items() if column}
        if reading:
            _refuse_if_ignored(next(iter(reading)).replace("_", "-"))
        command(*context, reading=reading, **options)

    return with_reading


def _refuse_if_ignored(option: str) -> None:
    """One table among a command's inputs is enough: the unknown texts may be plain files."""
    from srstylo.corpus.loading import has_columns, sources_at

    context = click.get_current_context()
    paths: list[str] = []
    for parameter in context.command.params:
        if isinstance(parameter, click.Argument) and (value := context.params[str(parameter.name)]):
            paths += value if isinstance(value, tuple) else [value]
    if not any(map(has_columns, sources_at(paths))):
        raise click.UsageError(f"--{option} is for tables and JSON, and none is given; drop it")
