"""A text as paragraphs, sentences and tokens, in its own script and with its own spacing."""

import re
from collections.abc import Iterator

from srstylo.text.codepage import LOWER, MARKS
from srstylo.text.locating import find_sentences
from srstylo.text.marks import CLOSING_DOUBLE, DOUBLE_QUOTES
from srstylo.text.spans import cut
from srstylo.text.words import JOINER

# Each token with the white space that follows it.
Sentence = list[tuple[str, str]]

# A line that starts in lower case has only been wrapped.
_PARAGRAPH_END = re.compile(rf"\n(?:[^\S\n]*+\n\s*+|\s*+(?![{LOWER}]))")
# Corpus tools keep a hyphenated compound, a number and an address as one token.
_PART = rf"[\w{MARKS}]++"
_TOKEN = re.compile(
    rf"""(?x) (
        (?:https?://|www\.) [^\s<>{DOUBLE_QUOTES}]* [\w/]
      | (?: \d+(?:[.,:]\d+)+ | {_PART} (?: (?:{JOINER}|[-@]|\.(?=[a-z]{{2}})) {_PART} )* )
        # Inside a sentence, a stop ends an ordinal or an abbreviation.
        (?: \.(?=,|\s++[^\s{CLOSING_DOUBLE})]) )?
      | \.{{2,}} | \S
    ) (\s*)"""
)


def paragraphs(text: str) -> Iterator[list[Sentence]]:
    text = text.strip() + " "  # a reader that joins documents must find a space between them
    for paragraph in cut(text, (gap.end() for gap in _PARAGRAPH_END.finditer(text))):
        sentences = cut(paragraph, (sentence.start for sentence in find_sentences(paragraph)))
        if tokenised := list(filter(None, map(_TOKEN.findall, sentences))):
            yield tokenised
