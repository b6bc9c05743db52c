"""A result's form, filled in again from the result's own inputs."""

from pathlib import Path

from srstylo.jobs import Files, Job, Texts
from srstylo.ui.runs import Entry, Run
from srstylo.ui.workspace import Workspace


def reopened_entries(job: Job, run: Run, workspace: Workspace) -> dict[str, Entry]:
    """What was entered, with each corpus and upload as the run had it."""
    entries = dict(run.entries)
    for one in job.form:
        if not (value := next(iter(entries.get(one.name, [])), "")):
            continue
        if isinstance(one, Texts):
            entries[one.name] = [_corpus(run, value, run.texts_of(one.name), workspace)]
        elif isinstance(one, Files) and (run.inputs / one.name).is_dir():
            workspace.uploads.restore(value, run.inputs / one.name)
    return entries


def _corpus(run: Run, entered: str, own: Path, workspace: Workspace) -> str:
    """The corpus itself while it has the same texts, and otherwise the run's copy of them.

    A job that did not end has no result to repeat, and its corpus is there to be corrected.
    """
    corpora = workspace.corpora
    known = corpora.by_id(entered)
    if known and not known.deleted and run.state != "done":
        return known.id
    if not own.is_file():
        return ""
    if (corpus := corpora.find(entered)) and corpus.has_same(own):
        return corpus.id
    return corpora.copy_of(own, (known.copy_of or known.id) if known else "").id
