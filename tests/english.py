"""Finds English in what should be Serbian Cyrillic, where Latin letters stand out."""

import re
from functools import cache

from tools import messages

# Names that users type and cite as they are.
NAMES = """srstylo stylo style profile delta ruseti burrows eder cng speech pos syntax word-lengths
sonorant morphemic sonority max-onset naive-syllabic-r pyphen cllr excel latex libreoffice
eltec-srp general impostors"""
_TYPED = re.compile(
    r"srstylo:\d.*|`[^`]*`|(?<!\w)--?[a-z][\w-]*(?: [\w,-]+)?"  # signatures and options
    r"|\S*[./\\][a-z]\w+|\w+=\S+|\w+ = \".*\""  # files and settings
    r"|JSON Lines|CoNLL|\b[A-Z]{2,}\b"
)
_DECIMAL_POINT = re.compile(r"(?<![\w.])(?:0\.\d+|\d+\.\d\d?)(?![\w.])")


def words(text):
    return set(re.findall(r"\b[a-z]{2,}\b", text.lower()))


@cache
def _our_words():
    templates = messages.templates(messages.ROOT / "srstylo", messages.ROOT / "corpus_tools")
    return words(re.sub(r"\{\w+(?:[!:][^{}]*)?\}", " ", " ".join(map(str, templates))))


def assert_serbian(lines, allowed=frozenset()):
    """No line has a decimal point, or a word of our English messages that is not `allowed`."""
    english = _our_words() - words(NAMES) - allowed
    bare = {_TYPED.sub(" ", line).strip() for line in lines}
    left = {line: words(line) & english or _DECIMAL_POINT.findall(line) for line in bare}
    report = "\n".join(f"{sorted(found)} in: {line}" for line, found in left.items() if found)
    assert not report, report
