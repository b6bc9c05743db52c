"""Text that carries the annotation it came with."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from srstylo.arrays import Ints
from srstylo.text.normalization.normalize import normalize

NO_HEAD = -1


class Token(NamedTuple):
    """One word or mark, as in CoNLL-U: `head` counts from 1 in its sentence, and 0 is the root."""

    upos: str
    xpos: str
    head: int
    relation: str
    form: str = ""
    lemma: str = ""


class AnnotatedText(str):
    """What methods and features get in place of a string when its document has CoNLL-U."""

    conllu: str

    def sentences(self) -> list[list[Token]]:
        """The tokens of each sentence, in normalised Latin."""
        return [[*map(_token, rows)] for rows in map(_word_rows, _blocks(normalize(self.conllu)))]


def annotated(text: str, conllu: str) -> str:
    if not conllu:
        return text
    carrier = AnnotatedText(text)
    carrier.conllu = conllu
    return carrier


def conllu_of(text: str) -> str:
    return text.conllu if isinstance(text, AnnotatedText) else ""


def excerpts(whole: str, pieces: list[str]) -> list[str]:
    """Pieces that join back to the whole text, each with its part of the annotation."""
    if not (blocks := _blocks(conllu_of(whole))):
        return pieces
    widths = np.array([width("".join(row[1] for row in _word_rows(block))) for block in blocks])
    spans = pairwise(first_sentences(widths, pieces))
    return [
        annotated(p, "\n\n".join(blocks[a:b]) + "\n")
        for p, (a, b) in zip(pieces, spans, strict=True)
    ]


def first_sentences(widths: Ints, pieces: Sequence[str]) -> Ints:
    """Where each piece starts among the sentences, and the last ends. A sentence's middle counts.

    Going by position lets a CoNLL-U file end its sentences where we would not.
    """
    edges = np.cumsum([0, *map(width, pieces)])
    return np.searchsorted(widths.cumsum() - widths / 2, edges * widths.sum() / max(edges[-1], 1))


def width(text: str) -> int:
    return len(text) - text.count(" ") - text.count("\n")


def _blocks(conllu: str) -> list[str]:
    return [block for block in re.split(r"\n\s*\n", conllu) if re.search(r"(?m)^\d+\t", block)]


def _word_rows(block: str) -> list[list[str]]:
    """Comments, ranges (1-2) and empty nodes (1.1) are not words of the tree."""
    rows = (line.split("\t") for line in block.split("\n"))
    return [row for row in rows if row[0].isdecimal()]


def _token(row: list[str]) -> Token:
    _, form, lemma, upos, xpos, _, head, relation, *_ = *row, *"_" * 7
    return Token(upos, xpos, int(head) if head.isdecimal() else NO_HEAD, relation, form, lemma)
