"""The page as a Flask application."""

import mimetypes
from typing import Any

from flask import Flask, Response, jsonify, render_template, request
from jinja2 import Environment, StrictUndefined
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from srstylo import __version__
from srstylo.messages import tr
from srstylo.ui import uploads, wording
from srstylo.ui.context import all_jobs
from srstylo.ui.jobs import offered_topics
from srstylo.ui.run_names import described, description
from srstylo.ui.shell import shell_line
from srstylo.ui.tasks import message_of
from srstylo.ui.views import choices, corpora, home, intake, runs
from srstylo.ui.workspace import Workspace

_HEADERS = {
    # Nothing loads from outside, and nothing runs but the page's own script files.
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",  # the address holds the key
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def create_app(workspace: Workspace) -> Flask:
    # The Windows registry may give these another type, which browsers would then refuse.
    for kind, ending in [("text/javascript", ".js"), ("text/css", ".css")]:
        mimetypes.add_type(kind, ending)
    app = Flask(__name__)
    shown = offered_topics()
    app.config.update(
        WORKSPACE=workspace,
        TOPICS=shown,
        MAX_CONTENT_LENGTH=uploads.REQUEST_BYTES,
        MAX_FORM_MEMORY_SIZE=uploads.PASTED_BYTES,
    )
    own_screens = [topic.blueprint for topic in shown if topic.blueprint]
    for screens in [
        home.screens,
        intake.screens,
        corpora.screens,
        runs.screens,
        choices.screens,
        *own_screens,
    ]:
        app.register_blueprint(screens)
    _equip(app.jinja_env, workspace)
    app.after_request(_with_headers)
    app.register_error_handler(Exception, _refusal)
    return app


def _equip(templates: Environment, workspace: Workspace) -> None:
    templates.undefined = StrictUndefined
    templates.trim_blocks = templates.lstrip_blocks = True
    templates.add_extension("jinja2.ext.i18n")
    templates.filters.update(
        translated=wording.translate,
        in_script=wording.in_script,
        field_label=wording.field_label,
        counted=wording.counted,
        sentence=wording.sentence,
        number=wording.number,
        moment=wording.moment,
        day=wording.day,
        shell=shell_line,
    )
    templates.globals.update(
        gettext=wording.gettext,
        all_jobs=all_jobs,
        described=described,
        description=description,
        workspace=workspace,
        limits=uploads,
        version=__version__,
    )


def _with_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response


def _refusal(error: Exception) -> tuple[Any, int]:
    """One sentence, which the script puts beside the form, or else a page that says it."""
    if isinstance(error, RequestEntityTooLarge):
        most = uploads.PASTED_BYTES // 10**6
        message, status = (
            tr("this is over the limit of {most} MB; give it as a file instead", most=most),
            413,
        )
    elif isinstance(error, HTTPException):
        message = tr("there is nothing at this address; it may have been deleted")
        status = error.code or 404
    else:
        message, status = message_of(error), 400
    job = all_jobs().get((request.view_args or {}).get("job", ""))
    said = wording.sentence(message, job)
    is_form = request.method == "POST"
    return jsonify(error=said) if is_form else render_template("error.html", said=said), status
