"""Annotating texts on all cores, and only once for each text and model."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, islice
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from platformdirs import user_cache_path

from srstylo import __version__
from srstylo.corpus.slices import LONGEST_SENTENCE, slices
from srstylo.errors import SrstyloError, note, option
from srstylo.features.annotated import Token
from srstylo.features.linguistic.annotators import Annotator, Parser
from srstylo.features.linguistic.parses import Parse
from srstylo.files import whole_output
from srstylo.messages import plural
from srstylo.parallel import parallel_map
from srstylo.text.sentences import sentences

# About a second's work: enough to repay sending a model to a worker.
_SENTENCES_A_JOB = 600

_loaded: dict[str, Parser] = {}


def annotate(texts: Sequence[str], annotator: Annotator, language: str) -> list[Parse]:
    """The parse of each normalised text, from the cache where it is there."""
    # A Croatian or a multilingual model serves for Serbian; an English one does not.
    if annotator.language not in (None, "xx") and (annotator.language == "en") != (
        language == "en"
    ):
        raise SrstyloError(
            "the annotator is for '{language}' and the texts in {language2}; change it or {option}",
            language=annotator.language,
            language2=language,
            option=option("language"),
        )
    paths = [_cache_path(text, annotator, language) for text in texts]
    found = {path: parse for path in paths if (parse := _read(path))}
    missing = {
        path: parser_input(text, language)
        for path, text in zip(paths, texts, strict=True)
        if path not in found
    }
    trees = _trees([*chain.from_iterable(missing.values())], annotator)
    for path, own in missing.items():
        found[path] = Parse.of([*islice(trees, len(own))], own)
        _write(path, found[path])
    next(trees, None)  # lets the workers and the progress bar finish
    return [found[path] for path in paths]


def parser_input(text: str, language: str) -> list[str]:
    """The sentences, each on one line. One too long for a parser is cut at spaces."""
    lines = (" ".join(sentence.split()) for sentence in sentences(text, language))
    return [part.strip() for line in lines for part in slices(line, LONGEST_SENTENCE, language)]


def _trees(lines: list[str], annotator: Annotator) -> Iterator[list[Token]]:
    jobs = [lines[at : at + _SENTENCES_A_JOB] for at in range(0, len(lines), _SENTENCES_A_JOB)]
    return chain.from_iterable(parallel_map(partial(_parse, annotator), jobs, "Annotating"))


def _parse(annotator: Annotator, lines: list[str]) -> list[list[Token]]:
    if annotator.digest not in _loaded:
        _loaded[annotator.digest] = annotator.load()
    trees = list(_loaded[annotator.digest](lines))
    if len(trees) != len(lines):
        raise SrstyloError(
            plural(
                "the annotator gave {n} tree for {n2} sentences",
                "the annotator gave {n} trees for {n2} sentences",
                len(trees),
                n2=len(lines),
            )
        )
    return trees


def _cache_path(text: str, annotator: Annotator, language: str) -> Path:
    folder = os.environ.get("SRSTYLO_CACHE") or user_cache_path("srstylo", appauthor=False)
    key = f"{__version__}\0{annotator.digest}\0{language}\0{text}".encode()
    return Path(folder, "parses", f"{hashlib.sha256(key).hexdigest()[:32]}.npz")


def _read(path: Path) -> Parse | None:
    try:
        with path.open("rb") as file:
            return Parse(**np.load(file))
    except (OSError, ValueError, EOFError, BadZipFile):
        return None


def _write(path: Path, parse: Parse) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with whole_output(path) as draft:
            np.savez(draft, **parse._asdict())
    except OSError as error:
        note(
            "{parent}: {strerror}; set SRSTYLO_CACHE to a folder that can keep parses",
            parent=path.parent,
            strerror=error.strerror,
        )
