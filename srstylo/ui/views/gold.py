"""Marking the syllable boundaries of a sample of words, which then becomes a gold list."""

from flask import Blueprint, Response, abort, jsonify, render_template, request, send_file, url_for

from srstylo.errors import SrstyloError
from srstylo.ui.context import go, job_named, run_named, workspace
from srstylo.ui.gold_lists import WORKBOOK, GoldList
from srstylo.ui.views.runs import entries_of, start_run

screens = Blueprint("gold", __name__, url_prefix="/results/<id>/gold")
screens.add_app_template_global(GoldList, "gold_list")

# The buttons that say something of a word without its boundaries.
_STRUCK, _CLEARED, _WHOLE = "strike", "clear", "whole"


@screens.get("/")
def mark(id: str) -> str:
    """The word that was asked for, or else the first that is not yet marked."""
    gold = _gold(id)
    at = request.args.get("word", gold.next_open(0), type=int)
    drawn = gold.drawn[at] if at is not None and at in range(len(gold.words)) else None
    return render_template(
        "gold.html",
        run=run_named(id),
        gold=gold,
        at=at,
        drawn=drawn,
        letters=drawn and _letters(drawn.word, gold.marks.get(drawn.word) or ""),
    )


@screens.post("/<int:at>")
def save(id: str, at: int) -> Response:
    """A word with no boundary is one syllable only if the user says so."""
    gold, answer = _gold(id), request.form.get("answer")
    word = gold.words[at] if at < len(gold.words) else abort(404)
    cuts = request.form.getlist("cut", type=int)
    numbered = enumerate(letter for letter, _ in _letters(word, ""))
    division = "".join(f"-{letter}" if n and n in cuts else letter for n, letter in numbered)
    if answer in (_STRUCK, _CLEARED, _WHOLE):
        gold.mark({word: {_STRUCK: None, _CLEARED: "", _WHOLE: word}[answer]})
    elif division != word:
        gold.mark({word: division})
    elif gold.marks.get(word) not in (None, word):  # its boundaries were all taken away
        gold.mark({word: ""})
    if answer == "click":
        return jsonify(mark=render_template("parts/gold_word.html", gold=gold, word=word))
    return go(url_for(".mark", id=id, word=at if answer == _CLEARED else gold.next_open(at + 1)))


@screens.get("/download")
def download(id: str) -> Response:
    uploads = workspace().uploads
    return send_file(uploads.folder_of(_workbook(id)) / WORKBOOK, as_attachment=True)


@screens.post("/score")
def score(id: str) -> Response:
    return start_run(job_named("compare"), {"gold": [_workbook(id)]}, run_named(id))


@screens.post("/extend")
def extend(id: str) -> Response:
    run, more = run_named(id), request.form.get("more", 0, type=int)
    if more < 1:
        raise SrstyloError("write a whole number")
    size = str(len(_gold(id).words) + more)
    return start_run(job_named(run.job), entries_of(run) | {"size": [size]}, run)


def _gold(id: str) -> GoldList:
    gold = GoldList(run_named(id))
    return gold if gold.words else abort(404)


def _workbook(id: str) -> str:
    """An upload of the list as it is marked now. The result's own copy may be open in Excel."""
    gold, uploads = _gold(id), workspace().uploads
    if not gold.divisions:
        raise SrstyloError("no word is marked yet; mark some first")
    gold.save_workbook(uploads.folder_of(token := uploads.begin()) / WORKBOOK)
    return token


def _letters(word: str, division: str) -> list[tuple[str, bool]]:
    """Each letter, and whether the division has a boundary before it."""
    from srstylo.text.words import letters

    marked = []
    for letter in letters(word):
        marked.append((letter, division.startswith("-")))
        division = division.removeprefix("-").removeprefix(letter)
    return marked
