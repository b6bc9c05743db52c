"""The first screen, and what every screen has at its head."""

from flask import Blueprint, Response, jsonify, render_template, request

from srstylo.ui.context import shown_topics, workspace

screens = Blueprint("home", __name__)


@screens.get("/")
def start() -> str:
    return render_template("home.html", topics=shown_topics(), runs=workspace().runs.latest(3))


@screens.post("/language")
def language() -> Response:
    workspace().choose_locale(request.form["locale"])
    return jsonify(reload=True)


@screens.get("/activity")
def activity() -> str:
    return render_template("parts/activity.html")


@screens.app_template_global()
def running_ids() -> list[str]:
    runs = workspace().runs
    busy = [runs.find(id) for id, task in list(runs.tasks.items()) if task.is_running]
    return [run.id for run in busy if run and run.state == "running"]
