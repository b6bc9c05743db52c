"""What the page shows of a text that a job has changed."""

from srstylo.jobs.text_job import WrittenText
from srstylo.ui.runs import Run
from srstylo.ui.workspace import Workspace

_SHOWN_CHARACTERS = 50_000


def keep_openings(run: Run, result: WrittenText, _workspace: Workspace) -> None:
    before, after = _opening(result.sources[0]), _opening(str(result.path))
    run.kept = {"before": before, "after": after, "is_whole": len(after) < _SHOWN_CHARACTERS}


def _opening(path: str) -> str:
    from srstylo.corpus.converting import text_of

    opening = ""
    for block in text_of(path):
        if len(opening := opening + block) >= _SHOWN_CHARACTERS:
            break
    return opening[:_SHOWN_CHARACTERS]
