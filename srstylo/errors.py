"""How the library speaks to its user: an error stops the job, a note does not."""

import re
import warnings
from importlib import import_module
from types import ModuleType


class SrstyloError(ValueError):
    """A mistake the user can mend. Its message is one line: the file, the cause and the cure."""


class SrstyloNote(UserWarning):
    """Something the user should know about a job that goes on."""


def note(message: str) -> None:
    warnings.warn(message, SrstyloNote, stacklevel=3)


def printable(text: str) -> str:
    """One line in which nothing from a user's file can steer the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)


def require(module: str, extra: str) -> ModuleType:
    """Import a library that only one of the extras installs."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise SrstyloError(
            f"this needs {error.name}, from the '{extra}' extra: "
            f'run pip install ".[{extra}]" in the srstylo folder'
        ) from error
