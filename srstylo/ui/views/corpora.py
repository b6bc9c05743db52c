"""Looking through a corpus, correcting it, and going back in its history."""

from collections.abc import Mapping
from math import ceil
from typing import Any

from flask import Blueprint, Response, abort, jsonify, render_template, request, send_file, url_for

from srstylo.corpus.documents import Document
from srstylo.errors import SrstyloError
from srstylo.messages import plural
from srstylo.text.transliteration.cyrillic import to_cyrillic
from srstylo.text.transliteration.latin import to_latin
from srstylo.ui.context import go, workspace
from srstylo.ui.stored_corpus import StoredCorpus, Summary
from srstylo.ui.wording import translate

screens = Blueprint("corpora", __name__, url_prefix="/corpora")

_PAGE_TEXTS = 50
_NARROWING = ("author", "search", "removed")


@screens.get("/")
def index() -> str:
    corpora = workspace().corpora.all()
    in_use = [it for it in corpora if not it.deleted and (it.copy_of is None or it.changes[1:])]
    return render_template(
        "corpora.html",
        listed=[(it, _summary(it)) for it in in_use if it.is_listed],
        pasted=[(it, _summary(it)) for it in in_use if not it.is_listed],
        deleted=sorted((it for it in corpora if it.deleted), key=lambda it: str(it.deleted))[::-1],
    )


@screens.get("/<id>/")
def show(id: str) -> str:
    if (deleted := workspace().corpora.by_id(id)) and deleted.deleted:
        return render_template("deleted.html", corpus=deleted)
    corpus = _corpus(id)
    found = _matching(corpus, request.args)
    pages = max(1, ceil(len(found) / _PAGE_TEXTS))
    page = min(max(request.args.get("page", 1, type=int), 1), pages)
    return render_template(
        "corpus.html",
        corpus=corpus,
        summary=workspace().corpora.summary(corpus.id),
        notices=workspace().corpora.notices.pop(corpus.id, []),
        removed=len(_removed(corpus)),
        found=len(found),
        documents=found[(page - 1) * _PAGE_TEXTS : page * _PAGE_TEXTS],
        page=page,
        pages=pages,
        narrowing={key: request.args[key] for key in _NARROWING if key in request.args},
    )


@screens.get("/<id>/text")
def text(id: str) -> str:
    corpus, wanted = _corpus(id), request.args["text"]
    document = next((it for it in corpus.open() if it.id == wanted), None) or abort(404)
    return render_template(
        "text.html", corpus=corpus, document=document, place=_place(request.args)
    )


@screens.get("/<id>/history")
def history(id: str) -> str:
    return render_template("history.html", corpus=_corpus(id))


@screens.get("/<id>/download")
def download(id: str) -> Response:
    return send_file(_corpus(id).path, as_attachment=True)


@screens.post("/<id>/author")
def set_author(id: str) -> Response:
    author, ids = " ".join(request.form["new_author"].split()) or None, _chosen(id)
    if ids and not author and "confirmed" not in request.form:
        question = plural(
            "You gave no name. Erase the author of {n:,} text?",
            "You gave no name. Erase the author of {n:,} texts?",
            len(ids),
        )
        return jsonify(ask=translate(question))
    workspace().corpora.correct(id, "author", ids, author)
    return _back(id, author=author or "")


@screens.post("/<id>/remove")
def remove(id: str) -> Response:
    workspace().corpora.correct(id, "removed", _chosen(id))
    return _back(id)


@screens.post("/<id>/put-back")
def put_back(id: str) -> Response:
    workspace().corpora.correct(id, "returned", _chosen(id))
    return _back(id)


@screens.post("/<id>/author-field")
def take_authors(id: str) -> Response:
    workspace().corpora.take_authors(id, request.form["field"])
    return _back(id)


@screens.post("/<id>/rename")
def rename(id: str) -> Response:
    corpus = _corpus(id)
    workspace().corpora.rename(corpus.id, request.form["name"].strip() or corpus.name)
    return _back(corpus.id)


@screens.post("/<id>/return")
def return_to(id: str) -> Response:
    corpus = _corpus(id)
    workspace().corpora.return_to(corpus.id, int(request.form["step"]))
    return _back(corpus.id)


@screens.post("/<id>/delete")
def delete(id: str) -> Response:
    workspace().corpora.delete(id)
    return go(url_for(".index"))


@screens.post("/<id>/restore")
def restore(id: str) -> Response:
    workspace().corpora.restore(id)
    return _back(id)


@screens.post("/<id>/erase")
def erase(id: str) -> Response:
    workspace().corpora.erase(id)
    return go(url_for(".index"))


def _corpus(id: str) -> StoredCorpus:
    return workspace().corpora.find(id) or abort(404)


def _summary(corpus: StoredCorpus) -> Summary | None:
    """One damaged file must not hide the other corpora."""
    try:
        return workspace().corpora.summary(corpus.id)
    except (SrstyloError, OSError):
        return None


def _removed(corpus: StoredCorpus) -> list[Document]:
    """Most corpora have none, and need not have their history read."""
    may_have = any(it.kind == "removed" or it.earlier for it in corpus.steps.values())
    return list(corpus.state().documents(removed=True).values()) if may_have else []


def _matching(corpus: StoredCorpus, narrowing: Mapping[str, str]) -> list[Document]:
    """The texts of one author, where "" is none, that hold a phrase in any case and script."""
    documents = _removed(corpus) if "removed" in narrowing else list(corpus.open())
    if "author" in narrowing:
        documents = [it for it in documents if (it.author or "") == narrowing["author"]]
    if not (phrase := narrowing.get("search", "").strip().lower()):
        return documents
    spellings = {phrase, to_latin(phrase), to_cyrillic(phrase)}

    def holds_it(it: Document) -> bool:
        places = [it.id, it.author or "", str(it.fields.get("title", "")), it.text]
        return any(spelling in place for place in map(str.lower, places) for spelling in spellings)

    return list(filter(holds_it, documents))


def _chosen(id: str) -> set[str]:
    """The texts that were ticked, or else all that the list was narrowed to."""
    if "everything" in request.form:
        return {document.id for document in _matching(_corpus(id), request.form)}
    return set(request.form.getlist("id"))


def _place(values: Mapping[str, str]) -> dict[str, Any]:
    return {key: values[key] for key in (*_NARROWING, "page") if key in values}


def _back(id: str, **moved: str) -> Response:
    """To the same part of the list or, if nothing is left there, to where its texts have moved."""
    corpus, place = _corpus(id), _place(request.form)
    places = [place, place | moved] if "author" in place else [place]
    filled: dict[str, Any] = next((it for it in places if _matching(corpus, it)), {})
    return go(url_for(".show", id=corpus.id, **filled))
