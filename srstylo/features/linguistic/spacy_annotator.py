"""Tags and trees from spaCy."""

import re
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from srstylo.errors import SrstyloError, require
from srstylo.features.annotated import Token
from srstylo.features.linguistic.annotators import Annotator, Parser, from_files

_NOT_NEEDED = ["ner", "lemmatizer", "trainable_lemmatizer", "senter"]


def spacy(model: str) -> Annotator:
    """`model` names an installed pipeline, or a folder that holds one."""
    package = find_spec(model) if model.isidentifier() else None
    installed = package.submodule_search_locations if package else None
    for folder in map(Path, filter(None, installed or [model])):
        for config in [*folder.glob("config.cfg"), *folder.glob("*/config.cfg")]:
            named = re.search(rb'^lang = "(\w+)"', config.read_bytes(), re.MULTILINE)
            annotator = from_files(config.parent, partial(_load, model))
            return annotator._replace(language=named[1].decode() if named else None)
    raise SrstyloError(
        "no spaCy pipeline is named '{model}'; give its folder, or install one (python -m spacy "
        "download en_core_web_sm) and write spacy:en_core_web_sm",
        model=model,
    )


def _load(name: str, path: Path) -> Parser:
    library = require("spacy", "syntax")
    try:
        return partial(_parse, name, library.load(path, exclude=_NOT_NEEDED))
    except (OSError, ValueError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise SrstyloError(
            "{name}: spaCy cannot load this pipeline: {cause}", name=name, cause=cause
        ) from error


def _parse(name: str, pipeline: Any, sentences: list[str]) -> Iterator[list[Token]]:
    for doc in pipeline.pipe(sentences, batch_size=128):
        if not doc.has_annotation("DEP"):
            raise SrstyloError(
                "{name}: this pipeline gives no trees; choose one with a parser", name=name
            )
        yield [
            Token(
                word.pos_,
                word.tag_,
                0 if word.head == word else word.head.i + 1,
                word.dep_,
                word.text,
                word.lemma_,
            )
            for word in doc
        ]
