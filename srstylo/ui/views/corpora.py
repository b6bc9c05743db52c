"""Looking through a corpus, and correcting it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from math import ceil
from typing import Any

from flask import Blueprint, Response, abort, jsonify, render_template, request, send_file, url_for

from srstylo.corpus.documents import Corpus, Document, is_missing
from srstylo.errors import SrstyloError
from srstylo.text.transliteration.cyrillic import to_cyrillic
from srstylo.text.transliteration.latin import to_latin
from srstylo.ui.context import go, workspace
from srstylo.ui.corpora import Summary

screens = Blueprint("corpora", __name__, url_prefix="/corpora")

_PAGE_TEXTS = 50


@screens.get("/")
def index() -> str:
    summaries = {name: _summary(name) for name in workspace().corpora.names()}
    return render_template("corpora.html", summaries=summaries)


@screens.get("/<name>/")
def show(name: str) -> str:
    found = _matching(_open(name), request.args)
    pages = max(1, ceil(len(found) / _PAGE_TEXTS))
    page = min(max(request.args.get("page", 1, type=int), 1), pages)
    return render_template(
        "corpus.html",
        name=name,
        summary=workspace().corpora.summary(name),
        notes=workspace().corpora.notes(name),
        found=len(found),
        documents=found[(page - 1) * _PAGE_TEXTS : page * _PAGE_TEXTS],
        page=page,
        pages=pages,
        narrowing={key: request.args[key] for key in ("author", "search") if key in request.args},
    )


@screens.get("/<name>/text")
def text(name: str) -> str:
    wanted = request.args["id"]
    document = next((it for it in _open(name) if it.id == wanted), None) or abort(404)
    return render_template("text.html", name=name, document=document)


@screens.get("/<name>/download")
def download(name: str) -> Response:
    return send_file(workspace().corpora.path(name), as_attachment=True)


@screens.post("/<name>/author")
def set_author(name: str) -> Response:
    author = request.form["new_author"].strip() or None
    return _change_chosen(name, lambda document: replace(document, author=author))


@screens.post("/<name>/remove")
def remove(name: str) -> Response:
    return _change_chosen(name, lambda _: None)


@screens.post("/<name>/author-field")
def take_authors(name: str) -> Response:
    """Another field names the authors. The old names stay as a field, so this can be undone."""
    field = request.form["field"]

    def swap(it: Document) -> Document:
        value = it.fields.get(field)
        author = None if is_missing(value) else str(value)
        return replace(it, author=author, fields={**it.fields, "former_author": it.author})

    workspace().corpora.edit(name, swap)
    return go(url_for(".show", name=name))


@screens.post("/<name>/rename")
def rename(name: str) -> Response:
    new = workspace().corpora.rename(name, request.form["name"].strip() or name)
    return jsonify(go=url_for(".show", name=new), renamed=[name, new])


@screens.post("/<name>/delete")
def delete(name: str) -> Response:
    workspace().corpora.delete(name)
    return go(url_for(".index"))


def _open(name: str) -> Corpus:
    return workspace().corpora.open(name) if name in workspace().corpora else abort(404)


def _summary(name: str) -> Summary | None:
    """One damaged file must not hide the other corpora."""
    try:
        return workspace().corpora.summary(name)
    except SrstyloError:
        return None


def _matching(corpus: Corpus, narrowing: Mapping[str, str]) -> list[Document]:
    """The texts of one author, where "" is none, that hold a phrase in either script."""
    documents = list(corpus)
    if "author" in narrowing:
        documents = [it for it in documents if (it.author or "") == narrowing["author"]]
    if not (phrase := narrowing.get("search", "").strip()):
        return documents
    cases = {phrase, phrase.lower(), phrase.capitalize(), phrase.title()}
    spellings = cases | {convert(it) for it in cases for convert in (to_latin, to_cyrillic)}

    def holds_it(it: Document) -> bool:
        places = [it.id, it.author or "", str(it.fields.get("title", "")), it.text]
        return any(spelling in place for place in places for spelling in spellings)

    return list(filter(holds_it, documents))


def _change_chosen(name: str, change: Callable[[Document], Document | None]) -> Response:
    """The chosen texts are those that were ticked, or else all that the list was narrowed to."""
    ids = set(request.form.getlist("id"))
    if "everything" in request.form:
        ids = {document.id for document in _matching(_open(name), request.form)}
    if not ids:
        raise SrstyloError("no text is chosen; tick some first")
    workspace().corpora.edit(name, lambda it: change(it) if it.id in ids else it)
    # Back to the same part of the list, if anything is left there.
    is_left = _matching(_open(name), request.form)
    place: dict[str, Any] = {
        key: request.form.get(key) for key in ("author", "search", "page") if is_left
    }
    return go(url_for(".show", name=name, **place))
