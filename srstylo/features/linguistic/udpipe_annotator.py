"""Tags and trees from UDPipe, and the training of its models."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from srstylo.errors import SrstyloError, option, require
from srstylo.features.annotated import Token
from srstylo.features.linguistic.annotators import Annotator, Parser, from_files
from srstylo.files import PathLike, check_output, whole_output
from srstylo.messages import tr
from srstylo.text.decoding import decode
from srstylo.text.normalization.normalize import normalize

# No feature reads lemmas, and on a small treebank UDPipe's own settings only take longer.
_TOKENIZER = "model=generic"
_TAGGER = "iterations=5;use_lemma=0;provide_lemma=0;guesser_suffix_rules=6;guesser_prefixes_max=0"
_PARSER = "iterations=5;hidden_layer=64;structured_interval=0;transition_oracle=static"


def udpipe(model: str) -> Annotator:
    """`model` is a UDPipe 1 model file."""
    if not Path(model).is_file():
        raise SrstyloError(
            "there is no UDPipe model file '{model}'; give its path as {option}",
            model=model,
            option=option("annotator", "udpipe:FILE"),
        )
    return from_files(Path(model), partial(_load, model))


def train_annotator(*treebanks: PathLike, output: PathLike) -> None:
    """Train a UDPipe model on CoNLL-U files in either script, and save it as `output`."""
    library = require("ufal.udpipe", "syntax")
    check_output(output, treebanks)
    trees = library.Sentences([tree for path in treebanks for tree in _treebank(library, path)])
    error = library.ProcessingError()
    model = library.Trainer.train(
        "morphodita_parsito", trees, library.Sentences(), _TOKENIZER, _TAGGER, _PARSER, error
    )
    if error.occurred():
        raise SrstyloError(
            "UDPipe cannot learn from this treebank: {message}", message=error.message
        )
    with whole_output(output, treebanks) as draft:
        draft.write_bytes(model)


def _treebank(library: Any, path: PathLike) -> list[Any]:
    reader, error = library.InputFormat.newConlluInputFormat(), library.ProcessingError()
    # UDPipe would stop at a NUL without a word, and takes no line of spaces for a blank one.
    text = normalize(decode(Path(path).read_bytes(), str(path))).replace("\0", "")
    reader.setText("\n".join(map(str.rstrip, text.split("\n"))))
    trees = []
    while reader.nextSentence(tree := library.Sentence(), error):
        trees.append(tree)
    if error.occurred() or not trees:
        cause = error.message or tr("it is empty")
        raise SrstyloError(
            "{path}: a treebank must be in CoNLL-U, and this is not: {cause}",
            path=path,
            cause=cause,
        )
    if any(word.head < 0 for tree in trees for word in tree.words[1:]):
        raise SrstyloError(
            "{path}: some words have no head; train on a treebank with trees", path=path
        )
    return trees


def _load(name: str, path: Path) -> Parser:
    library = require("ufal.udpipe", "syntax")
    model = library.Model.load(str(path))
    if model is None or model.newTokenizer("") is None:
        raise SrstyloError(
            "{name}: this is not a whole UDPipe 1 model; download it again, or make one with "
            "srstylo train-annotator",
            name=name,
        )
    return partial(_parse, name, library, model)


def _parse(name: str, library: Any, model: Any, sentences: list[str]) -> Iterator[list[Token]]:
    tokenizer = model.newTokenizer("presegmented")
    for sentence in sentences:
        tokenizer.setText(sentence)
        tokenizer.nextSentence(tree := library.Sentence())
        # A wider beam gets one more head in a hundred right, in seven times the time.
        if not (model.tag(tree, "") and model.parse(tree, "beam_search=1")):
            raise SrstyloError(
                "{name}: this model lacks a tagger or a parser; choose another", name=name
            )
        words = tree.words[1:]
        yield [
            Token(word.upostag, word.xpostag, word.head, word.deprel, word.form, word.lemma)
            for word in words
        ]
