"""Texts on their way in: uploads, pasted text, and the cards that say what was read."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from flask import Blueprint, Response, jsonify, render_template, request

from srstylo.corpus.documents import Document
from srstylo.corpus.loading import stream_corpus
from srstylo.errors import SrstyloError
from srstylo.messages import tr
from srstylo.progress import track
from srstylo.ui.context import workspace
from srstylo.ui.uploads import content_of
from srstylo.ui.wording import translate

screens = Blueprint("intake", __name__)


@screens.post("/uploads")
def upload() -> Response:
    """Files come in batches. The first is answered with the token that the others carry."""
    uploads = workspace().uploads
    token = request.form.get("upload") or uploads.begin()
    for name, file in zip(request.form.getlist("path"), request.files.getlist("file"), strict=True):
        uploads.add(token, name, file.stream)
    return jsonify(upload=token)


@screens.get("/uploads/card")
def upload_card() -> str:
    try:
        folder = workspace().uploads.folder_of(request.args["value"])
    except SrstyloError:
        return ""
    names = sorted(child.name for child in folder.iterdir())
    files = sum(path.is_file() for path in folder.rglob("*"))
    return render_template("parts/upload_card.html", names=names, files=files)


@screens.post("/intake/read")
def read() -> Response:
    """Begin to read an upload into the corpus that is named, or into a new one."""
    form = request.form
    folder = workspace().uploads.folder_of(form["upload"])
    content = content_of(folder)
    own_name = content.name if content.is_dir() else content.stem
    name = _corpus_name(translate(tr("Texts")) if content == folder else own_name)
    columns = {key: form[key] for key in ("author_column", "text_column") if form.get(key)}
    corpora = workspace().corpora
    needs_author = "by_author" in form or (name in corpora and corpora.summary(name).authors)
    author = own_name if needs_author and content.is_dir() and content != folder else None
    corpora.start_adding(name, partial(_documents, content, columns, author))
    return jsonify(corpus=name)


@screens.post("/intake/paste")
def paste() -> Response:
    text = request.form["text"].replace("\r\n", "\n").strip()
    if not text:
        raise SrstyloError("the box is empty; paste a text into it")
    title = request.form["title"].strip() or translate(tr("Pasted text"))
    name = _corpus_name(title)
    workspace().corpora.add(name, [Document(title, text, request.form["author"].strip() or None)])
    return jsonify(corpus=name)


@screens.post("/intake/cancel")
def cancel() -> Response:
    if task := workspace().corpora.tasks.get(request.form["corpus"]):
        task.cancel()
    return jsonify()


@screens.get("/intake/card")
def corpus_card() -> str:
    """A failed reading is news only to a form that was `waiting` for it."""
    corpora, name = workspace().corpora, request.args["value"]
    task = corpora.tasks.get(name)
    is_reading = bool(task and task.is_running)
    error, summary = task.error if task and "waiting" in request.args else None, None
    if name in corpora and not is_reading:
        try:
            summary = corpora.summary(name)
        except SrstyloError as damage:
            error = str(damage)
    return render_template(
        "parts/corpus_card.html",
        name=name,
        task=task if is_reading else None,
        error=error,
        summary=summary,
        notes=corpora.notes(name),
    )


def _corpus_name(wanted: str) -> str:
    corpora, name = workspace().corpora, request.form.get("corpus", "")
    is_begun = name in corpora.tasks and corpora.tasks[name].is_running
    return name if name in corpora or is_begun else corpora.new_name(wanted)


def _documents(content: Path, columns: dict[str, str], author: str | None) -> Iterator[Document]:
    """Where a folder's texts name no author at all, they get `author`."""
    documents = list(track(stream_corpus(content, **columns), tr("Reading")))
    if author is None or any(document.author for document in documents):
        return iter(documents)
    return (replace(it, id=f"{author}/{it.id}", author=author) for it in documents)
