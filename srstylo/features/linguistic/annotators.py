"""Annotators: the plug-ins that give sentences their tags and trees.

A plug-in takes what follows the colon in `udpipe:serbian.udpipe` and returns an `Annotator`.
"""

import hashlib
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from srstylo.errors import SrstyloError
from srstylo.features.annotated import Token
from srstylo.messages import tr
from srstylo.plugins import Registry

# One tree for each sentence.
Parser = Callable[[list[str]], Iterable[list[Token]]]


class Annotator(NamedTuple):
    """`digest` changes whenever the model does. `load` is pickled, and run once in each process."""

    digest: str
    load: Callable[[], Parser]
    language: str | None = None


annotators: Registry[Callable[[str], Annotator]] = Registry(
    tr("annotator"),
    {
        "udpipe": "srstylo.features.linguistic.udpipe_annotator:udpipe",
        "spacy": "srstylo.features.linguistic.spacy_annotator:spacy",
    },
)


def annotator_named(choice: str) -> Annotator:
    name, _, model = choice.partition(":")
    if name not in annotators:
        raise SrstyloError(
            "no annotator is named '{name}'; write NAME:MODEL, as in udpipe:serbian.udpipe, where "
            "NAME is one of {names}",
            name=name,
            names=", ".join(annotators),
        )
    return annotators[name](model)


def from_files(model: Path, load: Callable[[Path], Parser]) -> Annotator:
    """An annotator that carries its model file or folder along: workers may not see this disk."""
    paths = [path for path in sorted(model.rglob("*")) if path.is_file()] or [model]
    files = {path.relative_to(model).as_posix(): path.read_bytes() for path in paths}
    digest = hashlib.sha256()
    for content in files.values():
        digest.update(content)
    return Annotator(digest.hexdigest()[:12], partial(_unpack, files, load))


def _unpack(files: dict[str, bytes], load: Callable[[Path], Parser]) -> Parser:
    with TemporaryDirectory() as folder:
        for name, content in files.items():
            path = Path(folder, "model", name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        return load(Path(folder, "model"))
