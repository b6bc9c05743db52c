"""Jobs whose result is a copy of a file with its text changed."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from srstylo.errors import SrstyloError
from srstylo.messages import tr
from srstylo.ui.fields import Passage
from srstylo.ui.jobs import Job, Values
from srstylo.ui.runs import Run
from srstylo.ui.workspace import Workspace

_SHOWN_CHARACTERS = 50_000

passage_field = partial(
    Passage,
    "source",
    tr("Your text"),
    tr("A Word file, a web page or subtitles come back as the same kind of file."),
    positional=True,
    required=True,
)


class WrittenFile(NamedTuple):
    source: Path
    path: Path


def converted(source: Path, output: Path, change: Callable[[str], str]) -> WrittenFile:
    from srstylo.corpus.converting import convert_file

    if not source.stat().st_size:
        raise SrstyloError(
            "{source}: this file is empty; choose one with text in it", source=source
        )
    convert_file(source, output, change)
    return WrittenFile(source, output)


def _output_name(values: Values) -> str:
    source: Path = values["source"]
    ending = ".txt" if source.suffix.lower() in (".pdf", ".rtf", ".doc") else source.suffix
    return f"{source.stem}-srstylo{ending}"


def _keep_openings(run: Run, result: WrittenFile, _workspace: Workspace) -> None:
    before, after = _opening(result.source), _opening(result.path)
    run.kept = {"before": before, "after": after, "is_whole": len(after) < _SHOWN_CHARACTERS}


def _opening(path: Path) -> str:
    from srstylo.corpus.converting import text_of

    opening = ""
    for block in text_of(path):
        if len(opening := opening + block) >= _SHOWN_CHARACTERS:
            break
    return opening[:_SHOWN_CHARACTERS]


text_job = partial(
    Job,
    output=_output_name,
    finish=_keep_openings,
    panel="parts/written_text.html",
    has_report=False,
)
