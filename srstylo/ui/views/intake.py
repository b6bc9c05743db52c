"""Texts on their way in: uploads, pasted text, and the cards that say what was read."""

from flask import Blueprint, Response, jsonify, render_template, request

from srstylo.corpus.documents import Document
from srstylo.corpus.loading import documents_of
from srstylo.errors import SrstyloError
from srstylo.messages import listed, tr
from srstylo.progress import track
from srstylo.ui.context import workspace
from srstylo.ui.uploads import content_of, names_in
from srstylo.ui.wording import translate

screens = Blueprint("intake", __name__)

_TITLE_WORDS = 5


@screens.post("/uploads")
def upload() -> Response:
    """Files come in batches. The first is answered with the token that the others carry."""
    uploads = workspace().uploads
    token = request.form.get("upload") or uploads.begin()
    for name, file in zip(request.form.getlist("path"), request.files.getlist("file"), strict=True):
        uploads.add(token, name, file.stream)
    return jsonify(upload=token)


@screens.post("/uploads/join")
def join() -> Response:
    """A second drop adds to the first."""
    return jsonify(
        upload=workspace().uploads.joined(request.form["earlier"], request.form["upload"])
    )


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
    content, names = content_of(folder), names_in(folder)
    source = translate(listed(names, 2))
    columns = {key: form[key] for key in ("author_column", "text_column") if form.get(key)}
    corpora = workspace().corpora
    corpus = corpora.receiving(form.get("corpus", "")) or corpora.begin(source)
    corpora.start_adding(
        corpus,
        lambda: track(documents_of(content, **columns), tr("Reading")),
        source,
        is_folder=content.is_dir() and content != folder,
        by_author="by_author" in form,
    )
    return jsonify(corpus=corpus.id)


@screens.post("/intake/paste")
def paste() -> Response:
    """A text that is pasted into a job's form is kept, but not among the corpora."""
    form, corpora = request.form, workspace().corpora
    if not (text := form["text"].replace("\r\n", "\n").strip()):
        raise SrstyloError("the box is empty; paste a text into it")
    title = form["title"].strip() or " ".join(text.splitlines()[0].split()[:_TITLE_WORDS])[:60]
    corpus = corpora.receiving(form.get("corpus", ""))
    corpus = corpus or corpora.begin(title, is_listed="in_job" not in form)
    document = Document(title, text, form["author"].strip() or None)
    return jsonify(corpus=corpora.add(corpus, [document], title).id)


@screens.post("/intake/cancel")
def cancel() -> Response:
    if task := workspace().corpora.tasks.get(request.form["corpus"]):
        task.cancel()
    return jsonify()


@screens.get("/intake/card")
def corpus_card() -> str:
    """A failed reading is news only to a form that was `waiting` for it."""
    corpora, id = workspace().corpora, request.args["value"]
    task = corpora.tasks.get(id)
    is_reading = bool(task and task.is_running)
    error, summary = task.error if task and "waiting" in request.args else None, None
    corpus = corpora.receiving(id)
    if corpus and corpus.changes and not is_reading:
        try:
            summary = corpora.summary(corpus.id)
        except SrstyloError as damage:
            error = str(damage)
    return render_template(
        "parts/corpus_card.html",
        corpus=corpus,
        task=task if is_reading and corpus else None,
        error=error,
        summary=summary,
        original=corpus and corpora.by_id(corpus.copy_of or ""),
        notes=[*corpora.notices.get(corpus.id, []), *corpus.notes] if corpus else [],
    )
