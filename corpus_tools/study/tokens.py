"""A text as paragraphs, sentences and tokens, in its own script and with its own spacing."""

import re
from collections.abc import Iterator

from srstylo.text.codepage import CYRILLIC, LOWER, MARKS
from srstylo.text.sentences import sentence_ends
from srstylo.text.spans import cut
from srstylo.text.transliteration.latin import to_latin

# Each token with the white space that follows it.
Sentence = list[tuple[str, str]]

# A line that starts in lower case has only been wrapped.
_PARAGRAPH_END = re.compile(rf"\n(?:[^\S\n]*+\n\s*+|\s*+(?![{LOWER}]))")
_TOKEN = re.compile(
    rf"""(?x) (
        (?:https?://|www\.) [^\s<>"„“”«»]* [\w/]
      | (?: \d+(?:[.,:]\d+)+ | [\w{MARKS}]++ (?: (?:[-'’@]|\.(?=[a-z]{{2}})) [\w{MARKS}]++ )* )
        (?: \.(?=,|\s++[^\s"“”»«)]) )?  # inside a sentence, a stop ends an ordinal or abbreviation
      | \.{{2,}} | \S
    ) (\s*)"""
)
# One letter for one, so that an offset is the same in both scripts.
_AS_LATIN = str.maketrans(CYRILLIC, "".join(to_latin(letter)[0] for letter in CYRILLIC))


def paragraphs(text: str) -> Iterator[list[Sentence]]:
    text = text.strip() + " "  # a reader that joins documents must find a space between them
    for paragraph in cut(text, (gap.end() for gap in _PARAGRAPH_END.finditer(text))):
        sentences = cut(paragraph, sentence_ends(paragraph.translate(_AS_LATIN)))
        if tokenised := list(filter(None, map(_TOKEN.findall, sentences))):
            yield tokenised
