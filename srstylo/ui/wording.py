"""The library's messages and numbers as the page shows them."""

import os
import re

import srstylo
from srstylo.errors import respell_options
from srstylo.ui.context import workspace
from srstylo.ui.jobs import Job

# The folders that srstylo made, between the workspace and the user's own file names.
_OUR_FOLDERS = r"(?:\.uploads/\w+|corpora|results/[^/]+/(?:inputs(?:/[a-z_]+(?=/))?|files))"
_NAME = re.compile(r"srstylo|\S+: |\S*[./]\w")
_COLUMN_LABELS = {"author_column": "Column with the author", "text_column": "Column with the text"}


_COUNTED = {
    "text": ("{n} text", "{n} texts"),
    "author": ("{n} author", "{n} authors"),
    "character": ("{n} character", "{n} characters"),
    "file": ("{n} file", "{n} files"),
    "job": ("{n} job is running", "{n} jobs are running"),
}


def translate(english: str, **values: object) -> str:
    """Our words in the user's language, with any `values` in their placeholders."""
    return workspace().locale.text(english.format(**values) if values else english)


def sentence(message: str, job: Job | None = None) -> str:
    """An error or a note, with files by the user's names and options by their labels."""
    labels = _COLUMN_LABELS
    if job:  # its corpora are read already, and their authors are set on their own screens
        labels = {"author_column": "Review and correct"} | {it.name: it.label for it in job.fields}
    opening, closing = "„“" if workspace().locale.serbian else "“”"

    def spell(name: str, value: str) -> str:
        label = translate(labels.get(name, name))
        shown = label if value in ("", "True") else f"{label}: {value}"
        return f"{opening}{shown}{closing}"

    text = respell_options(translate(_without_our_folders(message)), spell).replace("`", "")
    starts_with_a_name = message.startswith(str(workspace().folder)) or _NAME.match(text)
    if not starts_with_a_name:
        text = text[:1].upper() + text[1:]
    return text if text.endswith((".", "?", "!")) else f"{text}."


def counted(number: int, thing: str) -> str:
    """`3 texts`, in the user's language."""
    return translate(_COUNTED[thing][number != 1], n=f"{number:,}")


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


def _without_our_folders(message: str) -> str:
    separator = re.escape(os.sep)
    ours = re.escape(f"{workspace().folder}{os.sep}") + _OUR_FOLDERS.replace("/", separator)
    message = re.sub(rf"{ours}{separator}([^:{separator}]+)\.jsonl\b", r"\1", message)
    return re.sub(rf"{ours}(?:{separator}|: )", "", message)
