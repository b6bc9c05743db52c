"""Liang's hyphenation algorithm on a whole list of words at once.

For the 95,000 distinct words of 30 novels this takes 0.06 s, and pyphen word by word 1.7 s.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from srstylo.arrays import Bools
from srstylo.syllables.sounds import NUCLEI
from srstylo.syllables.word_list import EDGE, WordList

# As pyphen holds them: letters, then the offset of the first priority and the priorities.
Patterns = Mapping[str, tuple[int, Sequence[int]]]


def hyphens(words: WordList, patterns: Patterns) -> Bools:
    """The mask of the letters before which the patterns allow a hyphen."""
    alphabet = sorted({*"".join(patterns), "."})
    steps, priorities = _trie(patterns, {letter: at for at, letter in enumerate(alphabet, 1)})
    column = np.zeros(ord(alphabet[-1]) + 2, np.int32)
    column[[*map(ord, alphabet)]] = range(1, len(alphabet) + 1)
    column[ord(EDGE)] = column[ord(".")]
    letters = np.append(column.take(words.codes, mode="clip"), np.int32(0))
    best = np.zeros(len(letters) + priorities.shape[1], np.int8)
    has_priority = priorities.any(axis=1)
    # Every place walks down the trie together, until no pattern goes on.
    starts, nodes, depth = np.arange(len(words.codes)), np.zeros(len(words.codes), np.int32), 0
    while len(starts):
        nodes = steps.take(nodes * steps.shape[1] + letters[depth:].take(starts))
        alive = np.flatnonzero(nodes != 0)
        starts, nodes, depth = starts.take(alive), nodes.take(alive), depth + 1
        ending = np.flatnonzero(has_priority.take(nodes))
        places, rows = starts.take(ending), nodes.take(ending)
        for offset in range(depth + 1):
            shifted = best[offset:]
            shifted[places] = np.maximum(shifted.take(places), priorities[:, offset].take(rows))
    return (best[: len(words.codes)] & 1).astype(bool)


def with_nuclei(words: WordList, allowed: Bools) -> Bools:
    """The cuts that have a nucleus somewhere before them in the word, and before the next cut."""
    nuclei = words.by_cluster(lambda word: (found.start() for found in NUCLEI.finditer(word)))
    before = np.append(np.int32(0), nuclei.cumsum(dtype=np.int32))
    places = np.flatnonzero(allowed | words.is_edge)
    starts, seen = places[:-1], before.take(places)
    word_starts = words.edges.take(words.word_at(starts))
    cuts = np.zeros_like(allowed)
    cuts[starts] = (seen[1:] > seen[:-1]) & (seen[:-1] > before.take(word_starts))
    return cuts


def _trie(patterns: Patterns, column: Mapping[str, int]) -> tuple[np.ndarray, np.ndarray]:
    """The next node by node and letter, where 0 ends the walk; and each node's priorities."""
    heads = {letters[:end] for letters in patterns for end in range(1, len(letters) + 1)}
    node = {head: at for at, head in enumerate(["", *heads])}
    steps = np.zeros((len(node), len(column) + 1), np.int32)
    for head in heads:
        steps[node[head[:-1]], column[head[-1]]] = node[head]
    priorities = np.zeros((len(node), max(map(len, node)) + 2), np.int8, order="F")
    for letters, (offset, values) in patterns.items():
        priorities[node[letters], offset : offset + len(values)] = values
    return steps, priorities
