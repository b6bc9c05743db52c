"""Advice in the words of the page: an option by its field, and a command by its tab."""

from collections.abc import Iterator
from contextlib import contextmanager

from srstylo.jobs import Job, jobs
from srstylo.messages import tr
from srstylo.names import shown_name
from srstylo.report.locales import Locale, options_spelt

_WHILE_READING = {
    "author_column": tr("Column with the author"),
    "text_column": tr("Column with the text"),
}
# The corpora of a job are read already, and their authors are set on their own screens.
_AFTER_READING = {"author_column": tr("Review and correct")}


@contextmanager
def as_on_the_page(job: Job | None, locale: Locale) -> Iterator[None]:
    """Within it, messages name the fields of this job's form and the tabs of other jobs."""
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

    with options_spelt(option, command, labels):
        yield
