"""What other systems' shells do to a path, and the Command Prompt leaves to the program."""

import glob
import os
from pathlib import Path
from typing import Any

from srstylo.jobs import Field, Files, Output
from srstylo.jobs.fields import each
from srstylo.messages import tr


def expanded(field: Field, given: Any) -> Any:
    """What was typed for a field, with `~` expanded in a path, and `*` and `?` in an input."""
    if not isinstance(field, Files | Output):
        return given
    # Not Path, which fails on a name that only starts with a tilde.
    words = list(map(os.path.expanduser, each(given)))
    if isinstance(field, Output):
        return words
    paths = [path for word in words for path in _matches(word) or [word]]
    if len(paths) > 1 and not field.repeated:
        problem = tr("'{pattern}' fits more than one name; give one", pattern=words[0])
        raise field.refusal(problem)
    return paths


def _matches(word: str) -> list[str]:
    if not {"*", "?"} & set(word):
        return []
    # Brackets are plain letters on Windows, and ~$ marks Word's note that a file is open.
    found = glob.glob(word.replace("[", "[[]"), recursive=True)  # noqa: PTH207 (it may be absolute)
    return sorted(path for path in found if not Path(path).name.startswith("~$"))
