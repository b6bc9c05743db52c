"""What a view needs while it answers a request."""

from flask import Response, abort, current_app, jsonify

from srstylo.jobs import Job
from srstylo.ui.jobs import Topic
from srstylo.ui.runs import Run
from srstylo.ui.workspace import Workspace


def workspace() -> Workspace:
    return current_app.config["WORKSPACE"]


def shown_topics() -> list[Topic]:
    return current_app.config["TOPICS"]


def all_jobs() -> dict[str, Job]:
    return {job.name: job for topic in shown_topics() for job in topic.jobs}


def job_named(name: str) -> Job:
    return all_jobs().get(name) or abort(404)


def topic_of(job: Job) -> Topic:
    return next(topic for topic in shown_topics() if any(job is one for one in topic.jobs))


def run_named(id: str) -> Run:
    return workspace().runs.find(id) or abort(404)


def go(address: str) -> Response:
    """The answer to a form that succeeded. The script stays on the page until it gets one."""
    return jsonify(go=address)
