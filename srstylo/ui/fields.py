"""A job's fields as a form: what each shows, and what the job gets for what was entered."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from srstylo.corpus.documents import Corpus
from srstylo.corpus.loading import read_corpus
from srstylo.errors import SrstyloError
from srstylo.jobs import (
    Choice,
    Choices,
    CorpusChoice,
    Field,
    Files,
    Flag,
    Job,
    Number,
    Passage,
    Switch,
    Texts,
    Values,
)
from srstylo.jobs.fields import Condition, each
from srstylo.jobs.shared import TRADES
from srstylo.messages import numeral, tr
from srstylo.ui.runs import Entry
from srstylo.ui.storage import snapshot
from srstylo.ui.uploads import content_of
from srstylo.ui.workspace import Workspace


def with_defaults(job: Job) -> list[Field]:
    """The form's fields, each showing what the library does when it is left empty."""
    texts = next((one.name for one in job.form if isinstance(one, Texts)), "")
    fields = [
        replace(one, of=one.of or texts) if isinstance(one, Condition) else one for one in job.form
    ]
    return [_showing(one, job.default(one)) for one in fields]


def _showing(field: Field, default: Any) -> Field:
    match field:
        case Choices() | Switch() | Files() | Flag():
            return field
        case Choice(required=False):
            others = dict(field.offered)
            label = others.pop(default, None) or others.get("") or str(default or "–")
            return replace(field, choices={"": label} | others)
        case CorpusChoice(placeholder=""):
            return replace(field, placeholder=tr("Author") if default == "author" else "–")
        case Number(placeholder="") if isinstance(default, float):
            return replace(field, placeholder=numeral(default, ".3g"))
        case Field(placeholder="") if default is not None:
            return replace(field, placeholder=",".join(map(str, each(default))))
    return field


def values(job: Job, entries: Mapping[str, Entry], workspace: Workspace, inputs: Path) -> Values:
    """What the job gets. An empty field leaves its default, and files are kept in `inputs`."""
    found = {}
    for one in job.form:
        entry = entries.get(one.name, [])
        if any(entry if one.verbatim else map(str.strip, entry)):
            found[one.name] = _value(one, entry, workspace, inputs)
        elif one.required or isinstance(one, Passage):  # the page has no standard input
            raise one.refusal(tr("this is needed; fill it in and try again"))
    for one in job.form:
        if one.only_with and found.get(one.only_with[0], "") != one.only_with[1]:
            found.pop(one.name, None)
        elif one.implied:
            found[one.name] = one.implied(found) or found.get(one.name)
    return {name: value for name, value in found.items() if value is not None}


def _value(field: Field, entry: Entry, workspace: Workspace, folder: Path) -> Any:
    match field:
        case Texts():
            return _corpus(field, entry[0], workspace, folder)
        case Passage() if not entry[0]:  # its entry is the upload and the text
            folder.mkdir(exist_ok=True)
            (path := folder / "text.txt").write_text(entry[-1].replace("\r\n", "\n"), "utf-8")
            return path
        case Files():
            return _upload(field, entry[0], workspace, folder)
        case Choice() if not set(entry) <= {"", *field.offered}:
            raise field.refusal(tr("choose from the list"))
    if field.verbatim:
        return field.read(entry)
    return field.read([word.strip() for word in entry if word.strip()])


def _corpus(field: Texts, id: str, workspace: Workspace, folder: Path) -> Path:
    if (task := workspace.corpora.tasks.get(id)) and task.is_running:
        raise field.refusal(tr("the texts are still being read; try again in a moment"))
    return workspace.corpora.snapshot(id, folder)


def _upload(field: Files, token: str, workspace: Workspace, folder: Path) -> Path:
    kept = content_of(snapshot(workspace.uploads.folder_of(token), folder / field.name))
    if kept.is_dir() and not field.many:
        raise field.refusal(tr("choose one file"))
    if isinstance(field, Passage) and not kept.stat().st_size:
        raise SrstyloError("{source}: this file is empty; choose one with text in it", source=kept)
    return kept


def example_entries(job: Job, workspace: Workspace) -> dict[str, Entry]:
    """What the browser would send for the job's example."""
    given = [one for one in job.form if one.name in job.example]
    return {one.name: _entry(one, job.example[one.name], workspace) for one in given}


def _entry(field: Field, example: Any, workspace: Workspace) -> Entry:
    def trade(word: re.Match[str]) -> str:
        shown: str = workspace.locale.text(TRADES.get(word[0].lower(), word[0]))
        return shown.lower() if word[0].islower() else shown

    named = partial(re.sub, r"\w+", trade)
    match field:
        case Texts():
            name, path = example
            texts = Corpus(
                replace(it, id=named(it.id), author=it.author and named(it.author))
                for it in read_corpus(path)
            )
            return [workspace.corpora.holding(workspace.locale.text(name), texts).id]
        case Passage():
            return ["", example.read_text("utf-8")]
        case Files():
            return [workspace.uploads.copy_of(example)]
    return [named(str(one)) for one in each(example)]
