"""What a feature is to a reader: a word, an ending, a construction, and how to find it again."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Set
from itertools import takewhile
from typing import NamedTuple

from srstylo.attribution.contract import Ngram
from srstylo.features.style.tokens import DASH, ELLIPSIS, NUMBER, QUOTE
from srstylo.features.style.views import HIDDEN
from srstylo.messages import tr
from srstylo.text.spans import offsets_of

FUNCTION_WORD, TOPIC_WORD, PUNCTUATION = tr("function word"), tr("other word"), tr("punctuation")
PHRASE, CONSTRUCTION = tr("words in a row"), tr("construction")
ENDING, BEGINNING, LETTERS = tr("ending"), tr("beginning"), tr("letters in a word")
WORD, CHARACTERS = tr("word"), tr("characters")

GRAMMAR, ENDINGS, TOPIC = tr("function words and punctuation"), tr("endings"), tr("topic words")

ANY_WORD = "___"

_ENDING_LETTERS = 2
_SHOWN = {HIDDEN: ANY_WORD, ELLIPSIS: "…", DASH: "–", QUOTE: "“", NUMBER: "123"}


class Shape(NamedTuple):
    """`counted` is spelt as the method counts it."""

    kind: str
    counted: str

    def regex(self, function_words: Set[str]) -> re.Pattern[str]:
        """Finds it in counted text, overlaps included."""
        body = re.escape(self.counted)
        if self.kind == CONSTRUCTION:
            other = rf"(?!(?:{'|'.join(map(re.escape, sorted(function_words)))}) )[^\W\d_]+"
            body = body.replace(re.escape(HIDDEN), other)
        edges = {
            ENDING: (r"(?<=\w)", " "),
            BEGINNING: ("(?<= )", r"\w"),
            LETTERS: ("", ""),
            CHARACTERS: ("", ""),
            WORD: (r"(?<!\w)", r"(?!\w)"),
        }
        before, after = edges.get(self.kind, ("(?<= )", " "))
        return re.compile(f"{before}(?=({body}){after})")

    def starts(self, counted: str) -> Iterator[int]:
        """Every place where `regex` might match. Trying it at all the others takes far longer."""
        literal, hidden = self.counted, 0
        if self.kind == CONSTRUCTION:
            tokens = literal.split(" ")
            hidden = len([*takewhile(HIDDEN.__eq__, tokens)])
            literal = f" {' '.join(tokens[hidden:]).partition(HIDDEN)[0]}"
        for at in offsets_of(literal, counted):
            start = at
            for _ in range(hidden):
                start = max(counted.rfind(" ", 0, start), 0)
            yield start + (self.kind == CONSTRUCTION)

    def parts(self, function_words: Set[str]) -> "list[Shape]":
        """Each word and mark by itself, if it is made of several."""
        tokens = self.counted.split() if self.kind in (PHRASE, CONSTRUCTION, PUNCTUATION) else []
        return [_token(it, function_words) for it in tokens if it != HIDDEN and tokens[1:]]

    def spelt(self, spellings: Mapping[str, str], counts: Mapping[str, int]) -> str:
        """For a reader. `spellings` and `counts` are by counted word, in the disputed text."""
        if self.kind in (WORD, CHARACTERS):
            return re.sub("^ | $", "␣", self.counted).replace("\n", "¶")
        if self.kind not in (ENDING, BEGINNING, LETTERS):
            tokens = self.counted.split()
            return " ".join(_SHOWN.get(token) or spellings.get(token, token) for token in tokens)
        ways, pattern = Counter[str](), self.regex(set())
        for bare, word in spellings.items():
            if len(bare) == len(word) and (found := pattern.search(f" {bare} ")):
                ways[word[found.start(1) - 1 : found.end(1) - 1]] += counts.get(bare, 0)
        letters = max(ways, key=ways.__getitem__, default=self.counted)
        return {ENDING: f"-{letters}", BEGINNING: f"{letters}-"}.get(self.kind, f"-{letters}-")


def shape_of(ngram: Ngram, function_words: Set[str]) -> Shape | None:
    """The default method's n-gram as a shape, unless it is only the ends of two words."""
    tokens = ngram.split()
    if ngram.view != "words":
        letters = ngram.strip()
        if ngram.view == "characters" and letters.isalpha() and f" {letters} " != ngram:
            kind = ENDING if ngram[-1] == " " else BEGINNING if ngram[0] == " " else LETTERS
            return Shape(kind, letters)
        # A word at the edge of an n-gram may be only part of one.
        tokens = tokens[ngram[0].isalpha() : len(tokens) - ngram[-1].isalpha()]
    if not tokens or set(tokens) == {HIDDEN} or "\ufffd" in ngram:
        return None
    if ngram.view == "frame" and HIDDEN in tokens:
        kind = CONSTRUCTION
    elif not any(map(str.isalnum, tokens)):
        kind = PUNCTUATION
    elif len(tokens) > 1:
        kind = PHRASE
    else:
        return _token(tokens[0], function_words)
    return Shape(kind, " ".join(tokens))


def _token(token: str, function_words: Set[str]) -> Shape:
    if not any(map(str.isalnum, token)):
        return Shape(PUNCTUATION, token)
    return Shape(FUNCTION_WORD if token in function_words else TOPIC_WORD, token)


def sources(
    leans: list[tuple[Ngram, float]], counted: str, function_words: Set[str]
) -> dict[str, float]:
    """How much of the sum of the leans lies in each part of the language.

    An n-gram of characters is shared out among the letters that it covers in the counted text.
    """
    parts = {"g": GRAMMAR, "e": ENDINGS, "t": TOPIC}

    def marks(token: str) -> str:
        if token in function_words or not token.isalpha():
            return "g" * (len(token) + 1)
        stem = max(len(token) - _ENDING_LETTERS, _ENDING_LETTERS)
        return ("t" * stem).ljust(len(token) + 1, "e")[: len(token) + 1]

    marked = "g" + "".join(map(marks, counted[1:-1].split(" ")))
    covered: dict[str, str] = defaultdict(str)
    for n in {len(ngram) for ngram, _ in leans if ngram.view == "characters"}:
        for at in range(len(counted) - n + 1):
            if len(covered[gram := counted[at : at + n]]) < 200:
                covered[gram] += marked[at : at + n]
    totals = dict.fromkeys(parts.values(), 0.0)
    for ngram, lean in leans:
        if ngram.view == "characters":
            own = covered.get(ngram) or "t"
        else:
            own = (
                "".join(marks(word)[0] for word in ngram.split()) if ngram.view == "words" else "g"
            )
        for mark, part in parts.items():
            totals[part] += lean * own.count(mark) / len(own)
    return totals
