"""Marking the syllable boundaries of a sample of words, which then becomes a gold list."""

from threading import Lock
from typing import TYPE_CHECKING

from flask import Blueprint, Response, abort, render_template, request, url_for

from srstylo.errors import SrstyloError
from srstylo.files import whole_output
from srstylo.ui.context import go, job_named, run_named, workspace
from srstylo.ui.runs import Run
from srstylo.ui.storage import read_record, write_record
from srstylo.ui.views.runs import start_run
from srstylo.ui.workspace import Workspace

if TYPE_CHECKING:
    from srstylo.syllable_studies.sampling import WordSample

screens = Blueprint("gold", __name__, url_prefix="/results/<id>/gold")

_GOLD = "gold.xlsx"
_DIVISIONS = "divisions.json"
_saving = Lock()


def keep_words(run: Run, sample: "WordSample", _workspace: Workspace) -> None:
    run.kept = {"words": sample.words}


@screens.app_template_global()
def marked_divisions(run: Run) -> dict[str, str]:
    return read_record(run.folder / _DIVISIONS)


@screens.get("/")
def mark(id: str) -> str:
    """The word that was asked for, or else the first that is not yet marked."""
    run = run_named(id)
    sample, divisions = _sample(run), marked_divisions(run)
    at = request.args.get("word", _next_unmarked(sample, divisions, 0), type=int)
    drawn = sample.words[at] if at in range(len(sample.words)) and at is not None else None
    return render_template(
        "gold.html",
        run=run,
        words=[one.word for one in sample.words],
        divisions=divisions,
        at=at,
        drawn=drawn,
        letters=drawn and _letters(drawn.word, divisions.get(drawn.word, "")),
    )


@screens.post("/<int:at>")
def save(id: str, at: int) -> Response:
    run = run_named(id)
    sample = _sample(run)
    word = sample.words[at].word if at < len(sample.words) else abort(404)
    cuts = request.form.getlist("cut", type=int)
    numbered = enumerate(letter for letter, _ in _letters(word, ""))
    division = "".join(f"-{letter}" if n and n in cuts else letter for n, letter in numbered)
    with _saving:
        divisions = marked_divisions(run) | {word: division}
        write_record(run.folder / _DIVISIONS, divisions)
        with whole_output(run.files / _GOLD) as draft:
            sample.save(draft, divisions)
    return go(url_for(".mark", id=id, word=_next_unmarked(sample, divisions, at)))


@screens.post("/score")
def score(id: str) -> Response:
    gold = run_named(id).files / _GOLD
    if not gold.exists():
        raise SrstyloError("no word is marked yet; mark some first")
    return start_run(job_named("compare"), {"gold": [workspace().uploads.copy_of(gold)]})


def _sample(run: Run) -> "WordSample":
    from srstylo.syllable_studies.sampling import DrawnWord, WordSample

    words = run.kept.get("words") or abort(404)
    return WordSample([DrawnWord(*one) for one in words], [], run.signature)


def _next_unmarked(sample: "WordSample", divisions: dict[str, str], start: int) -> int | None:
    order = [*range(start, len(sample.words)), *range(start)]
    return next((at for at in order if sample.words[at].word not in divisions), None)


def _letters(word: str, division: str) -> list[tuple[str, bool]]:
    """Each letter, and whether the division has a boundary before it."""
    from srstylo.text.words import letters

    marked = []
    for letter in letters(word):
        marked.append((letter, division.startswith("-")))
        division = division.removeprefix("-").removeprefix(letter)
    return marked
