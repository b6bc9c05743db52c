"""From a form that was sent to a result in its folder."""

import shutil
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from srstylo.errors import SrstyloError
from srstylo.jobs import Job, Texts, Values
from srstylo.report.locales import Locale
from srstylo.signature import signature
from srstylo.ui import fields
from srstylo.ui.advice import as_on_the_page
from srstylo.ui.downloads import not_in_report, save_downloads, save_report, zip_folders
from srstylo.ui.runs import Entry, Run
from srstylo.ui.tasks import Task, message_of
from srstylo.ui.workspace import Workspace


def start(
    job: Job, entries: Mapping[str, Entry], workspace: Workspace, earlier: Run | None = None
) -> Run:
    """Keep the inputs as they are now, and begin. `earlier` is the run that it is made from."""
    run = workspace.runs.new(job.name, entries, workspace.locale_name)
    run.earlier = earlier.id if earlier else ""
    try:
        values = fields.values(job, entries, workspace, run.inputs)
        job.refuse_ignored(values)
        for one in job.form:
            if isinstance(one, Texts) and one.name in values:
                run.entries[one.name] = [workspace.corpora[entries[one.name][0]].id]
                run.texts[one.name] = values[one.name].name
    except (SrstyloError, OSError):
        shutil.rmtree(run.folder)
        raise
    paths = {name: value for name, value in values.items() if isinstance(value, Path)}
    run.about = [path.name.removesuffix(".jsonl") for path in paths.values()]
    typed = values | {name: path.relative_to(run.folder).as_posix() for name, path in paths.items()}
    if job.output:
        run.output = job.output(values)
        typed["output"] = f"./{run.output}" if run.output.startswith("-") else run.output
    run.command = job.words(typed)
    work = partial(_work, run, job, values, workspace)
    workspace.runs.begin(run, as_on_the_page(job, Locale(run.locale), workspace.folder)(work))
    return run


def _work(run: Run, job: Job, values: Values, workspace: Workspace, task: Task) -> None:
    """The report is shown as soon as it is written, while the downloads are still being made."""
    has_report = job.has_tables and job.has_report
    try:
        if run.output:
            run.files.mkdir()
            values = values | {"output": run.files / run.output}
        with task.interruptible():
            result = job.run(values, run.locale)
        zip_folders(run.files)
        if has_report:
            save_report(result, run.folder, run.locale)
        task.stop_if_cancelled()
        run.signature = getattr(result, "signature", "") or _signature(job, values)
        if job.finish:
            job.finish(run, result, workspace)
        run.state = "done"
    except Exception as error:
        run.state, run.error = "failed", message_of(error)
        return
    finally:
        run.notes = not_in_report(task.notes, run.folder, run.locale)
        workspace.runs.end(run)
    if has_report:
        save_downloads(result, run.folder, run.locale)


def _signature(job: Job, values: Values) -> str:
    """For a result that has none of its own: the version and the options."""
    given = {one.name: job.default(one) for one in job.form} | values
    options = {
        name: value
        for name, value in given.items()
        if not isinstance(value, Path) and value not in ([], ())
    }
    return signature({"command": job.name, **options})
