"""A job's form, and what becomes of it: progress, the result, and its downloads."""

import re
from collections.abc import Mapping
from typing import Any

from flask import Blueprint, Response, jsonify, render_template, request, url_for
from flask import send_from_directory as send

from srstylo.jobs import Job, Texts
from srstylo.ui import fields, running
from srstylo.ui.context import all_jobs, go, job_named, run_named, topic_of, workspace
from srstylo.ui.downloads import REPORT, download_name, downloads_in, figures_in
from srstylo.ui.reopening import reopened_entries
from srstylo.ui.runs import Entry, Run

screens = Blueprint("runs", __name__)

# A report has styles and pictures of its own, and no script. Only our page may frame it.
_REPORT_POLICY = (
    "sandbox allow-same-origin; default-src 'none'; style-src 'unsafe-inline'; img-src data:; "
    "frame-ancestors 'self'"
)


@screens.get("/jobs/<job>")
def form(job: str) -> str:
    """The address may fill fields in, as a link from a corpus does."""
    return _form(job_named(job), request.args.to_dict(flat=False))


@screens.post("/jobs/<job>")
def start(job: str) -> Response:
    chosen = job_named(job)
    entries = {one.name: request.form.getlist(one.name) for one in chosen.form}
    return start_run(chosen, entries, workspace().runs.find(request.args.get("earlier", "")))


@screens.post("/jobs/<job>/example")
def example(job: str) -> Response:
    chosen = job_named(job)
    return start_run(chosen, fields.example_entries(chosen, workspace()))


@screens.get("/results/")
def index() -> str:
    runs = workspace().runs
    return render_template("results.html", runs=runs.latest(), deleted=runs.latest(deleted=True))


@screens.get("/results/<id>/")
def show(id: str) -> str:
    run = run_named(id)
    job = job_named(run.job)
    if run.is_deleted:
        return render_template("deleted.html", run=run)
    if run.state not in ("running", "done"):
        return _form(job, entries_of(run), run.earlier, run)
    page = "running.html" if run.state == "running" else "result.html"
    return render_template(page, run=run, job=job, topic=topic_of(job), **_state(run))


@screens.get("/results/<id>/progress")
def progress(id: str) -> str:
    run = run_named(id)
    return render_template("parts/run_progress.html", run=run, **_state(run))


@screens.get("/results/<id>/downloads")
def downloads(id: str) -> str:
    run = run_named(id)
    return render_template("parts/downloads.html", run=run, **_state(run))


@screens.get("/results/<id>/change")
def change(id: str) -> str:
    run = run_named(id)
    return _form(job_named(run.job), entries_of(run), run.id)


@screens.post("/results/<id>/repeat")
def repeat(id: str) -> Response:
    run = run_named(id)
    return start_run(job_named(run.job), entries_of(run), run)


@screens.post("/results/<id>/cancel")
def cancel(id: str) -> Response:
    workspace().runs.cancel(run_named(id))
    return jsonify(reload=True)


@screens.post("/results/<id>/delete")
def delete(id: str) -> Response:
    workspace().runs.delete(run_named(id))
    return go(url_for(".index"))


@screens.post("/results/<id>/restore")
def restore(id: str) -> Response:
    workspace().runs.restore(run_named(id))
    return go(url_for(".show", id=id))


@screens.post("/results/<id>/erase")
def erase(id: str) -> Response:
    if (run := run_named(id)).is_deleted:
        workspace().runs.erase(run)
    return go(url_for(".index"))


@screens.get("/results/<id>/report")
def report(id: str) -> Response:
    response = send(run_named(id).folder, REPORT)
    response.headers["Content-Security-Policy"] = _REPORT_POLICY
    return response


@screens.get("/results/<id>/download/<path:path>")
def download(id: str, path: str) -> Response:
    folder = run_named(id).folder
    return send(folder, path, as_attachment=True, download_name=download_name(folder, path))


def start_run(job: Job, entries: Mapping[str, Entry], earlier: Run | None = None) -> Response:
    run = running.start(job, entries, workspace(), earlier)
    return go(url_for("runs.show", id=run.id))


def entries_of(run: Run) -> dict[str, Entry]:
    return reopened_entries(job_named(run.job), run, workspace())


def _form(
    job: Job, entries: Mapping[str, Entry], earlier: str = "", stopped: Run | None = None
) -> str:
    """An error that names another command comes with a way to that job."""
    error = (stopped and stopped.error) or ""
    advised = [
        (other, _form_address(other, entries))
        for other in all_jobs().values()
        if other is not job and _is_named(other, error)
    ]
    return render_template(
        "job.html",
        job=job,
        topic=topic_of(job),
        fields=fields.with_defaults(job),
        entries=entries,
        earlier=earlier or None,
        stopped=stopped,
        advised=advised,
    )


def _is_named(job: Job, message: str) -> bool:
    return bool(re.search(rf"`(?:srstylo )?{job.command or job.name}[` ]", message))


def _form_address(job: Job, entries: Mapping[str, Entry]) -> str:
    """The job's form, with those of the chosen corpora that it takes too."""
    corpora = [one.name for one in job.form if isinstance(one, Texts)]
    carried: dict[str, Any] = {name: entries.get(name) for name in corpora}
    return url_for(".form", job=job.name, **carried)


def _state(run: Run) -> dict[str, object]:
    task = workspace().runs.tasks.get(run.id)
    is_busy = task and task.is_running
    return {
        "task": task if is_busy else None,
        "downloads": downloads_in(run.folder),
        "figures": figures_in(run.folder),
        "download_error": task and task.error,
    }
