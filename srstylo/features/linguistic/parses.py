"""The tags and dependency trees of a text, held as arrays."""

from collections.abc import Iterable, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from srstylo.errors import SrstyloError
from srstylo.features.annotated import NO_HEAD, AnnotatedText, Token, first_sentences, width

# For annotation with universal tags only: the letter that Serbian's MULTEXT-East tags start with.
_LETTERS = {
    **{"NOUN": "N", "PROPN": "N", "VERB": "V", "AUX": "V", "ADJ": "A", "ADV": "R", "NUM": "M"},
    **{"PRON": "P", "DET": "P", "ADP": "S", "CCONJ": "C", "SCONJ": "C", "PART": "Q"},
    **{"INTJ": "I", "PUNCT": "Z"},
}


class Parse(NamedTuple):
    """A run of sentences. A tag is one letter, and a relation indexes `relation_names`."""

    relation_names: NDArray[np.str_]
    # One for each token:
    tags: NDArray[np.str_]
    relations: NDArray[np.int16]
    depths: NDArray[np.int16]
    distances: NDArray[np.int16]
    # One for each sentence:
    lengths: NDArray[np.int64]
    widths: NDArray[np.int64]

    @classmethod
    def of(cls, trees: Sequence[Sequence[Token]], sentences: Iterable[str]) -> "Parse":
        """Pack the tree of each sentence."""
        tokens = list(chain.from_iterable(trees))
        lengths = np.array(list(map(len, trees)), np.int64)
        heads = np.array([token.head for token in tokens], np.int64)
        if np.any((heads < 0) | (heads > lengths.repeat(lengths))):
            raise SrstyloError("a word's head lies outside its sentence; mend the annotation")
        own = np.arange(len(tokens))
        parents = np.where(heads > 0, (lengths.cumsum() - lengths).repeat(lengths) + heads - 1, own)
        relation_names, relations = _numbered(t.relation.partition(":")[0].lower() for t in tokens)
        return cls(
            relation_names,
            np.array(list(map(_coarse_tag, tokens)), "U1"),
            relations,
            _depths(parents, heads == 0).astype(np.int16),
            abs(parents - own).astype(np.int16),
            lengths,
            np.array(list(map(width, sentences)), np.int64),
        )

    @classmethod
    def of_annotated(cls, text: AnnotatedText) -> "Parse":
        """Pack annotation that a user already has."""
        trees = text.sentences()
        if any(token.head == NO_HEAD for tree in trees for token in tree):
            raise SrstyloError("some words have no HEAD; annotate with a dependency parser too")
        return cls.of(trees, ("".join(token.form for token in tree) for tree in trees))

    def divide(self, slices: Sequence[str]) -> list["Parse"]:
        """The sentences of each slice of the text."""
        cuts = first_sentences(self.widths, slices)
        starts = np.append(0, self.lengths.cumsum())
        return [self._part(slice(a, b), slice(starts[a], starts[b])) for a, b in pairwise(cuts)]

    def _part(self, sentences: slice, tokens: slice) -> "Parse":
        return self._replace(
            tags=self.tags[tokens],
            relations=self.relations[tokens],
            depths=self.depths[tokens],
            distances=self.distances[tokens],
            lengths=self.lengths[sentences],
            widths=self.widths[sentences],
        )


def _coarse_tag(token: Token) -> str:
    """The paper keeps a tag's first letter, which in Serbian tags too is the part of speech."""
    return _LETTERS.get(token.upos, "X") if token.xpos in ("", "_") else token.xpos[0].upper()


def _numbered(labels: Iterable[str]) -> tuple[NDArray[np.str_], NDArray[np.int16]]:
    numbers: dict[str, int] = {}
    numbered = np.array([numbers.setdefault(label, len(numbers)) for label in labels], np.int16)
    return np.array(list(numbers), np.str_), numbered


def _depths(ancestors: NDArray[np.int64], is_root: NDArray[np.bool_]) -> NDArray[np.int64]:
    """Each token's number of steps to its root, found in jumps that double in length."""
    depths = (~is_root).astype(np.int64)
    for _ in range(len(ancestors).bit_length() + 1):
        if is_root[ancestors].all():
            return depths
        depths += depths[ancestors]
        ancestors = ancestors[ancestors]
    raise SrstyloError("the heads of a sentence run in a circle; mend the annotation")
