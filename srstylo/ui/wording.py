"""The library's messages and numbers as the page shows them."""

import srstylo
from srstylo.jobs import Job
from srstylo.messages import as_sentences, plural, tr
from srstylo.names import shown_name
from srstylo.ui.advice import as_on_the_page, without_our_folders
from srstylo.ui.context import workspace


def translate(message: str) -> str:
    """A message in the user's language."""
    return workspace().locale.text(message)


def gettext(template: str, **arguments: object) -> str:
    """What `_("…")` is in a page's template."""
    return translate(tr(template, **arguments))


def sentence(message: str, job: Job | None = None) -> str:
    """An error or a note, with files by the user's names and options by their labels."""
    with as_on_the_page(job, workspace().locale, workspace().folder):
        text = translate(as_sentences([message]))
    return without_our_folders(workspace().folder, text).replace("`", "")


def field_label(name: str) -> str:
    """A column of a corpus. Rubrika was read as `section`, and is shown as Rubrika again."""
    label = translate(shown_name(name))
    return label if shown_name(name) is name else label.replace("_", " ").capitalize()


def counted(number: int, thing: str) -> str:
    """`3 texts`, in the user's language."""
    messages = {
        "text": plural("{n:,} text", "{n:,} texts", number),
        "author": plural("{n:,} author", "{n:,} authors", number),
        "character": plural("{n:,} character", "{n:,} characters", number),
        "file": plural("{n:,} file", "{n:,} files", number),
        "job": plural("{n:,} job is running", "{n:,} jobs are running", number),
    }
    return translate(messages[thing])


def in_script(latin: str) -> str:
    """Words that the library gives in Latin, for a user who reads Cyrillic."""
    return srstylo.to_cyrillic(latin) if workspace().locale_name == "sr-Cyrl" else latin


def number(value: int) -> str:
    return workspace().locale.number(f"{value:,}")


def day(iso: str) -> str:
    parts = reversed(iso[:10].split("-"))
    return (
        " ".join(f"{it.lstrip('0')}." for it in parts) if workspace().locale.serbian else iso[:10]
    )


def moment(iso: str) -> str:
    return f"{day(iso)} {iso[11:16]}"
