"""What stays in Cyrillic in a Latin text: addresses, and words of other languages."""

import re
from collections.abc import Iterator

from srstylo.text import codepage
from srstylo.text.marks import DOUBLE_QUOTES, QUOTE_PAIRS
from srstylo.text.spans import Span
from srstylo.text.transliteration.foreign import ADDRESS

# Letters of Russian, Ukrainian, Bulgarian, Macedonian and Church Slavonic that Serbian lacks.
_OTHER_LETTER = "[йщ-яёєїўѓќѠ-ӡӤ-ӭӰ-ӿЙЩ-ЯЁЄЇЎЃЌіІѕЅ]"
_SERBIAN_SIGN = r"(?i)[ђјљњћџ]|\b(?:су|се|од|са|сам|смо|који|као|али|што|кад|или)\b"
_CLAUSE = rf"[^{DOUBLE_QUOTES}.!?…:;()\n]+"
_QUOTATION = "|".join(
    rf"{opening}[^{opening}{closing}\n]++[{closing}]" for opening, closing in QUOTE_PAIRS.items()
)
_WORD = r"[\w\u0300-\u036f\u0483-\u0489]+"
_ADDRESS_SIGNS = {it: codepage.encode(it) for it in ("//", "www.", "WWW.", "@", ".срб")}
_ADDRESS = rf"{ADDRESS} | (?<![\w.+-]) (?: [\w-]++\. )+ срб \b (?: /[^\s<>{DOUBLE_QUOTES}]*+ )?"


def kept_spans(text: str, data: bytes) -> list[Span]:
    """The stretches in order. `data` is the encoded text."""
    found = [*_addresses(text, data)]
    strays = "".join([text[start:end] for start, end in codepage.stray_runs(data)])
    if strays and re.search(_OTHER_LETTER, strays):
        found += _other_languages(text)
    spans: list[Span] = []
    for start, end in sorted(found):
        if spans and start < spans[-1][1]:
            start, end = spans[-1][0], max(end, spans.pop()[1])
        spans.append((start, end))
    return spans


def _lines_with(pattern: str, text: str) -> Iterator[Span]:
    search, end = re.compile(pattern).search, 0
    while found := search(text, end):
        start, end = text.rfind("\n", 0, found.start()) + 1, text.find("\n", found.end())
        end = len(text) if end < 0 else end
        yield start, end


def _addresses(text: str, data: bytes) -> Iterator[Span]:
    for sign, encoded in _ADDRESS_SIGNS.items():
        if encoded[0] in data and encoded in data:
            for line in _lines_with(re.escape(sign), text):
                yield from (it.span() for it in re.compile(_ADDRESS).finditer(text, *line))


def _other_languages(text: str) -> Iterator[Span]:
    """Each word with such a letter, and the clause or quotation that is in its language."""
    word, other = re.compile(_WORD), re.compile(_OTHER_LETTER)
    for line in _lines_with(_OTHER_LETTER, text):
        words = word.finditer(text, *line)
        yield from (it.span() for it in words if other.search(it[0]) and not _is_typo(it[0]))
        for pattern, least in (_QUOTATION, 1), (_CLAUSE, 2):
            for passage in re.compile(pattern).finditer(text, *line):
                every = word.findall(passage[0])
                foreign = sum(bool(other.search(it)) and not _is_typo(it) for it in every)
                is_foreign = foreign >= max(least, len(every) / 8)
                if is_foreign and not re.search(_SERBIAN_SIGN, passage[0]):
                    yield passage.span()


def _is_typo(word: str) -> bool:
    """A word with a letter that only Serbian has is Serbian, whatever else it holds."""
    return bool(re.search("[ђћЂЋ]", word))
