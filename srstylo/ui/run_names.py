"""What tells one result from another in a list: its texts, and whatever else was entered."""

from collections import Counter
from collections.abc import Iterator, Sequence
from textwrap import shorten

from srstylo.jobs import Choice, CorpusChoice, Field, Files, Flag, Passage, Texts
from srstylo.messages import joined, listed, tr
from srstylo.names import shown_name
from srstylo.ui.context import all_jobs, workspace
from srstylo.ui.runs import Run
from srstylo.ui.uploads import names_in

_OPENING_LETTERS = 40


def described(runs: Sequence[Run]) -> list[tuple[Run, str]]:
    """The runs, latest first, each with its description. Those that are alike are numbered."""
    uses, found = Counter[tuple[str, str]](), []
    for run in reversed(runs):
        words = description(run)
        uses[run.job, words] += 1
        number = uses[run.job, words]
        found.append((run, joined([words, f"({number})"], " ") if number > 1 else words))
    return found[::-1]


def description(run: Run) -> str:
    job = all_jobs().get(run.job)
    parts = [part for one in (job.form if job else []) for part in _parts(run, one)]
    return joined(parts if job else run.about, " · ")


def _parts(run: Run, field: Field) -> Iterator[str]:
    if not (entry := [word.strip() for word in run.entries.get(field.name, []) if word.strip()]):
        return
    upload = run.inputs / field.name
    match field:
        case Texts():
            yield run.texts_of(field.name).stem
        case Files() if (earlier := workspace().runs.find(run.earlier)) and earlier.job != run.job:
            yield description(earlier)  # the file is what that job made, as a gold list is
        case Files() if upload.is_dir():
            names = listed(names_in(upload), 2)
            yield tr("{label}: {value}", label=field.label, value=names) if field.folded else names
        case Passage():
            yield shorten(entry[-1][:200], _OPENING_LETTERS, placeholder="…")
        case Flag():
            yield field.label
        case Choice():
            yield joined(field.offered.get(word, word) for word in entry)
        case CorpusChoice(among="fields"):
            yield tr("{label}: {value}", label=field.label, value=joined(map(shown_name, entry)))
        case _:
            yield tr("{label}: {value}", label=field.label, value=", ".join(entry))
