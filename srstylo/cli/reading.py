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
        command(*context, reading=reading, **options)

    return with_reading
