"""Advice in the words of the page: an option by its field, and a command by its tab."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from srstylo.jobs import Job, jobs
from srstylo.messages import tr
from srstylo.names import shown_name
from srstylo.report.locales import Locale, options_spelt

# The folders that srstylo made, between the workspace and the user's own file names.
_OUR_FOLDERS = (
    r"(?:\.uploads/\w+|corpora(?:/\.history/\w+(?:/\w+(?=/))?)?"
    r"|results/[^/]+/(?:inputs(?:/[a-z_]+(?=/))?|files))"
)
_WHILE_READING = {
    "author_column": tr("Column with the author"),
    "text_column": tr("Column with the text"),
}
# The corpora of a job are read already, and their authors are set on their own screens.
_AFTER_READING = {"author_column": tr("Review and correct")}


@contextmanager
def as_on_the_page(job: Job | None, locale: Locale, folder: Path) -> Iterator[None]:
    """Within it, messages name the fields of this job's form and the tabs of other jobs.

    A file in the workspace's `folder` goes by the name that the user knows.
    """
    fields = {one.name: one for one in job.form} if job else {}
    labels = (_AFTER_READING if job else _WHILE_READING) | {k: it.label for k, it in fields.items()}
    opening, closing = "„“" if locale.serbian else "“”"

    def option(name: str, value: str) -> str:
        label = locale.text(labels.get(name, name))
        if value not in ("", "True", "False"):
            choices = getattr(fields.get(name), "offered", {})
            label = f"{label}: {locale.text(choices.get(value) or shown_name(value))}"
        return f"{opening}{label}{closing}"

    def command(typed: str) -> str | None:
        words = f"{typed.removeprefix('srstylo ')} "
        named = (
            it for it in jobs.working().values() if words.startswith(f"{it.command or it.name} ")
        )
        title = next((it.title for it in named), "")
        return f"{opening}{locale.text(title)}{closing}" if title else None

    with options_spelt(option, command, labels, partial(without_our_folders, folder)):
        yield


def without_our_folders(folder: Path, message: str) -> str:
    if str(folder) not in message:
        return message
    separator = re.escape(os.sep)
    ours = re.escape(f"{folder}{os.sep}") + _OUR_FOLDERS.replace("/", separator)
    message = re.sub(rf"{ours}{separator}([^:{separator}]+)\.jsonl\b", r"\1", message)
    return re.sub(rf"{ours}(?:{separator}|: )", "", message)
