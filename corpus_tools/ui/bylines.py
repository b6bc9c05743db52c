"""Settling who is who among a build's bylines, beside the articles that carry them."""

import re
from collections import Counter
from collections.abc import Sequence
from io import BytesIO
from threading import Lock
from typing import TYPE_CHECKING, Any, NamedTuple

from flask import Blueprint, Response, abort, render_template, request, url_for

from corpus_tools.ui.made_corpora import corpus_of, keep_corpus, written_by
from srstylo.corpus.documents import Document
from srstylo.errors import SrstyloError
from srstylo.messages import plural, tr
from srstylo.ui.context import go, job_named, run_named, workspace
from srstylo.ui.runs import Run
from srstylo.ui.storage import read_record, write_record
from srstylo.ui.stored_corpus import StoredCorpus, open_corpus
from srstylo.ui.views.runs import entries_of, start_run
from srstylo.ui.wording import translate

if TYPE_CHECKING:
    from corpus_tools.build.result import BuildResult

screens = Blueprint("bylines", __name__, url_prefix="/results/<id>", template_folder="templates")

_SUGGESTIONS = "bylines.json"
_DECISIONS = "decisions.json"
_SHOWN_ARTICLES = 20
_MEANINGS = {
    "several": tr("several writers"),
    "none": tr("nobody"),
    "newsroom": tr("an outlet or an agency"),
}
_saving = Lock()


class Writer(NamedTuple):
    """The articles under one name, and what helps to tell whether two names are one person."""

    name: str
    articles: Sequence[Document]

    @property
    def sections(self) -> list[str]:
        counts = Counter(it.fields["section"] for it in self.articles if it.fields.get("section"))
        return [section for section, _ in counts.most_common(3)]

    @property
    def period(self) -> list[str]:
        dates = [it.fields["date"][:10] for it in self.articles if it.fields.get("date")]
        return sorted({min(dates), max(dates)}) if dates else []


def keep_suggestions(run: Run, result: "BuildResult", earlier: Run | None) -> None:
    """A byline that has had an answer, even to leave it as it is, is not asked about again."""
    suggestions = [it._asdict() for it in result.suggested_aliases]
    write_record(run.folder / _SUGGESTIONS, {"suggestions": suggestions})
    answers = read_record(earlier.folder / _DECISIONS) if earlier else {}
    asked = [it["alias"] for it in suggestions]
    left = {alias: answers[alias] for alias in asked if alias in answers}
    write_record(run.folder / _DECISIONS, left)
    run.kept |= {"unsettled": len(suggestions) - len(left), "left": len(left)}


@screens.app_template_global()
def made_corpus(run: Run) -> StoredCorpus | None:
    return corpus_of(run, workspace())


@screens.app_template_filter()
def understood(name: str) -> str:
    """How a build will take an answer, if not as one writer."""
    from corpus_tools.bylines.authors import meaning_of

    kind = meaning_of(name).kind
    return "" if kind == "writer" else _MEANINGS.get(kind, _MEANINGS["newsroom"])


@screens.post("/corpus")
def keep_again(id: str) -> Response:
    run = run_named(id)
    corpus = corpus_of(run, workspace()) or keep_corpus(run, workspace())
    run.save()
    return go(url_for("corpora.show", id=corpus.id))


@screens.get("/bylines/")
def settle(id: str) -> str:
    """The byline that was asked for, or else the first that is still open."""
    run = run_named(id)
    suggestions, decisions = _suggestions(run), read_record(run.folder / _DECISIONS)
    at = request.args.get("byline", _next_open(suggestions, decisions, 0), type=int)
    corpus = open_corpus(written_by(run))
    signed, candidates = None, []
    if at is not None and at in range(len(suggestions)):
        ids = set(suggestions[at]["ids"])
        signed = Writer(suggestions[at]["alias"], [it for it in corpus if it.id in ids])
        names = (_settled(name, decisions) for name in suggestions[at]["candidates"])
        candidates = [
            Writer(name, [it for it in corpus if it.author == name])
            for name in dict.fromkeys(names)
        ]
    return render_template(
        "newspapers/bylines.html",
        run=run,
        suggestions=suggestions,
        decisions=decisions,
        at=at,
        signed=signed,
        candidates=candidates,
        authors=sorted(set(filter(None, corpus.authors))),
        shown=_SHOWN_ARTICLES,
    )


@screens.post("/bylines/<int:at>")
def decide(id: str, at: int) -> Response:
    """An empty name leaves the byline as it is."""
    run = run_named(id)
    suggestions = _suggestions(run)
    alias = suggestions[at]["alias"] if at < len(suggestions) else abort(404)
    name = " ".join(request.form.get("name", "").split())
    if set(name) & set("=#?"):
        raise SrstyloError("a name cannot hold =, # or ?; write the name alone")
    if name and not re.search(r"[^\W\d]", name):
        raise SrstyloError("“{name}” is not a name; write it in letters", name=name)
    if re.search(r"(?i) (?:or|ili|или) ", name) or '"' in name:
        raise SrstyloError("write one name, without quotation marks, or leave the byline as it is")
    with _saving:
        decisions = read_record(run.folder / _DECISIONS) | {alias: name}
        write_record(run.folder / _DECISIONS, decisions)
    return go(url_for(".settle", id=id, byline=_next_open(suggestions, decisions, at)))


@screens.post("/bylines/rebuild")
def rebuild(id: str) -> Response:
    """Build from the same pages, with an alias file of the earlier names and the new ones."""
    from corpus_tools.bylines.aliases import alias_key, read_aliases

    run = run_named(id)
    decisions = read_record(run.folder / _DECISIONS)
    pairs = [pair for path in run.inputs.glob("aliases/*") for pair in read_aliases(path).items()]
    lines = {
        alias_key(alias): _alias_line(alias, _settled(name, decisions))
        for alias, name in [*pairs, *decisions.items()]
        if name
    }
    uploads = workspace().uploads
    name = translate(plural("{n} settled byline", "{n} settled bylines", len(lines)))
    uploads.add(token := uploads.begin(), f"{name}.txt", BytesIO("".join(lines.values()).encode()))
    return start_run(job_named("build"), entries_of(run) | {"aliases": [token]}, run)


def _settled(name: str, decisions: dict[str, str]) -> str:
    """If A. A. is A. Anić, and A. Anić is Ana Anić, then A. A. is Ana Anić."""
    return decisions.get(name) or name


def _alias_line(alias: str, name: str) -> str:
    quoted = alias.replace('"', '""')
    return f'"{quoted}" = {name}\n'


def _suggestions(run: Run) -> list[dict[str, Any]]:
    return read_record(run.folder / _SUGGESTIONS).get("suggestions") or abort(404)


def _next_open(suggestions: list[dict[str, Any]], decisions: dict[str, str], at: int) -> int | None:
    order = [*range(at, len(suggestions)), *range(at)]
    return next((one for one in order if suggestions[one]["alias"] not in decisions), None)
