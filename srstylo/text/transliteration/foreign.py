"""What stays in Latin in a Cyrillic text: foreign words, addresses, numerals and units."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache

from srstylo.text.codepage import DIACRITICS, LOWER, MARKS, UPPER
from srstylo.text.lexicon import rules, terms
from srstylo.text.marks import DASHES, DOUBLE_QUOTES, OPENING_DOUBLE, TRUE_APOSTROPHES
from srstylo.text.spans import Span
from srstylo.text.words import LETTERS

DOMAINS = (
    "(?:rs|com?|org|net|edu|gov|info|biz|app|dev|io|tv|ly|eu|ba|hr|me|mk|si|bg|ro|hu|gr|at|ch|de"
    "|it|es|fr|nl|pl|cz|uk|us|ru|html?|php|pdf|docx?|xlsx?|pptx?|txt|[ct]sv|jpe?g|png|gif|zip)"
)
ADDRESS = rf"""(?x)
    (?<![\w.+-]) (?:
        (?: [A-Za-z]++:// | www\. | WWW\. ) [^\s<>{DOUBLE_QUOTES}]*+
        | [\w.+-]*+ @ \w [\w.-]*+
        | (?: [\w-]++\. )+ {DOMAINS} (?![\w{TRUE_APOSTROPHES}]) (?: /[^\s<>{DOUBLE_QUOTES}]*+ )?
    )
"""

_CASE_ENDING = "(?:|a|u|e|i|om|em|ov(?:|a|e|i|o|u|og|om|oj|im|ih))"
# Grave, acute, circumflex, macron, and the two marks of a falling tone.
_SERBIAN_ACCENT = "(?<=[aeiourAEIOUR])[\u0300\u0301\u0302\u0304\u030f\u0311]"
# Words joined by hyphens and apostrophes.
COMPOUND = f"{LETTERS.pattern}(?:[{TRUE_APOSTROPHES}-]{LETTERS.pattern})*"
_REST_OF_NAME = r"(?:(?: of| the| and){0,2} [A-Z][a-z]++\b){1,8}"
# Those with an X are foreign words already.
_NUMERAL = rf"""(?x)
    \b M{{0,3}} (?:C[MD]|D?C{{0,3}}) L? (?:IV|V?I{{0,3}}) (?<=[IV])
    (?![\w{TRUE_APOSTROPHES}{MARKS}])
"""
_ALSO_WORDS = frozenset(["I", "V", "VI", "MI", "LI", "DI", "CI", "DIV", "CIV"])
# Petar I, u I beogradskoj gimnaziji.
_NAME_OR_PREPOSITION = rf"\b(?:[{UPPER}][{LOWER}]+|u|iz|od|do|na) \Z"
_CONTEXT = 24
_PHRASE = 100
_WORDS_BEFORE = r"(?:(?<![\w'’-])[A-Za-z]++(?:['’][a-z]{1,2})? )*+\Z"
_WORDS_AFTER = r"(?:[ '’][A-Za-z]++(?![\w\u0300-\u036f-]))*+"
_IN_BOTH = frozenset(["i", "a", "to", "on", "do", "me", "no", "so", "one", "pro", "sad", "most"])
_CLOSING_WORD = r" (?:me|to|on|do|no|so)(?![\w -])"
_CLEARLY = 5.0  # the logarithm of the odds


def is_foreign(word: str) -> bool:
    """Whether a word in NFC is plainly not in Serbian spelling."""
    if re.search("[qwxyQWXY]", word) or _has_foreign_letter(word):
        return True
    names, foreign, native = _spellings()
    lower = word.lower()
    if word in abbreviations():
        return True
    if word.isupper() or re.search("[čćšžđ]", lower):
        return False
    return bool(names.fullmatch(word) or (foreign.search(lower) and not native.search(lower)))


def _has_foreign_letter(word: str) -> bool:
    plain = re.sub(f"[{DIACRITICS}śźŚŹʼЀ-ӿ]", "c", word)
    if plain.isascii():
        return False
    parts = unicodedata.normalize("NFD", plain)
    # French and Spanish share the acute and the grave: Molière, café.
    if re.search("\u0301$" if word.islower() else "[\u0300\u0301]", parts):
        return True
    return bool(re.search("[^A-Za-z]", re.sub(_SERBIAN_ACCENT, "", parts)))


def belongs_to_name(chunk: str, start: int, end: int) -> bool:
    """Whether part of a foreign compound stays too: Wi-Fi and McDonald's do, Linux-om does not."""
    part = chunk[start:end]
    if chunk[start : end + 1] == "e-":  # e-mail
        return True
    if chunk[start - 1 : start] in [*TRUE_APOSTROPHES]:
        return part in ("s", "t")
    ending = start > 0 and chunk[start - 1] == "-" and re.fullmatch(_CASE_ENDING, part.lower())
    return part[0].isupper() and not ending and not re.search(f"[{DIACRITICS}]", part)


def english_name(text: str, start: int, end: int) -> Span | None:
    """The name that this chunk ties together, if any: The Beatles, Bank of America."""
    if text[start - 4 : start] == " of ":
        start, end = start - 3, start - 1
    word = text[start:end].lstrip(f"{OPENING_DOUBLE}(")
    if word not in ("of", "the", "The", "New"):
        return None
    rest = re.compile(_REST_OF_NAME).match(text, end)
    first = word == "of" and re.search(r"\b[A-Z][a-z]+ \Z", text[max(start - _CONTEXT, 0) : start])
    return (end - len(word) - len(first[0] if first else ""), rest.end()) if rest else None


def phrase_around(text: str, start: int, end: int) -> Span | None:
    """The foreign phrase that the foreign word here is a part of, if any: I love you."""
    if not (text[start:end].isascii() and text[start:end].isalpha()):
        return None
    leading = re.compile(_WORDS_BEFORE).search(text, max(start - _PHRASE, 0), start)
    following = re.compile(_WORDS_AFTER).match(text, end, end + _PHRASE)
    before = re.findall("[^ ]+ ", leading[0] if leading else "")
    after = re.findall("[ '’][A-Za-z]+", following[0] if following else "")
    is_name = not text[start:end].islower()
    left, right = _in_phrase(before[::-1], is_name), _in_phrase(after, is_name)
    if before[-len(left) - 1 :][:1] == ["I "] and (left or text[start:end] in ("was", "will")):
        left = ["I ", *left]
    first, last = start - len("".join(left)), end + len("".join(right))
    if len(left + right) > 1 and (closing := re.compile(_CLOSING_WORD).match(text, last)):
        last = closing.end()
    return (first, last) if left or right else None


def _in_phrase(neighbours: list[str], is_name: bool) -> list[str]:
    """The nearest words that are foreign, and those of both languages that stand between them."""
    taken = 0
    for count, word in enumerate(map(str.strip, neighbours), 1):
        if _goes_with_foreign(word, is_name):
            taken = count
        elif word.lower() not in _IN_BOTH or is_name:
            break
    return neighbours[:taken]


def _goes_with_foreign(word: str, is_name: bool) -> bool:
    from srstylo.text.normalization.likeness import foreign_odds, is_listed_as_foreign

    if re.search("['’](?:s|t|m|d|ll|re|ve)$", word) or is_foreign(word):
        return True
    if (lower := word.lower()) in _IN_BOTH or not word.isalpha():
        return False
    if is_listed_as_foreign(lower):
        return foreign_odds(lower) > 0
    # Beside a name, Serbian goes on as usual: Linux radi.
    return not (is_name and word.islower()) and foreign_odds(lower) > _CLEARLY


def units(text: str, digits: Iterable[int]) -> Iterator[Span]:
    """The units after the digits at these offsets."""
    return (found.span(1) for at in digits if (found := _unit().match(text, at)))


def numerals(text: str, offsets: Iterable[int]) -> Iterator[Span]:
    """The Roman numerals that have their first I or V at one of these offsets."""
    numeral = re.compile(_NUMERAL).match
    for start in offsets:
        while start and text[start - 1] in "LCDM":
            start -= 1
        if (found := numeral(text, start)) and _is_numeral(text, *found.span()):
            yield found.span()


def _is_numeral(text: str, start: int, end: int) -> bool:
    """Whether the word here is a Roman numeral, not an initial or a word in capitals."""
    word = text[start:end]
    if word not in _ALSO_WORDS:
        return True
    before = re.split("[\r\n]", text[max(start - _CONTEXT, 0) : start])[-1]
    after = re.split("[\r\n]", text[end : end + _CONTEXT])[0]
    numbered_before, numbered_after = _numbered()
    if numbered_after.match(after) or _is_among_numbers(before, after):
        return True
    if not after.strip(" .)") and (not before.strip() or numbered_before.search(before)):
        return word in ("I", "V", "VI") or bool(before.strip())  # a heading
    # An I after any other word is the conjunction, raised by an English spelling checker.
    expected = re.search(_NAME_OR_PREPOSITION, before) or numbered_before.search(before)
    if word == "I":
        return bool(expected and before[-2].islower() and not re.match(rf"\. ?[{UPPER}]\.", after))
    if word == "V":  # with a stop it is an initial, unless the text ends there
        return not after.startswith(".") or bool(expected and after.strip() == ".")
    capitals = re.search(rf"[{UPPER}]{{2}}\W*\Z", before) or re.match(rf"\W*[{UPPER}]{{2}}", after)
    return word == "VI" and not capitals


def _is_among_numbers(before: str, after: str) -> bool:
    """In a range, I–III, or for the month in a date, 3. I 2020."""
    is_month = re.search(r"\b\d\d?\. ?\Z", before) and re.match(r"\.? ?\d{4}", after)
    opens_range = re.match(rf"[{DASHES}-][IVX]+\b| i [IVX]{{2,}}\b", after)
    return bool(is_month or opens_range or re.search(rf"\b[IVX]+[{DASHES}-]\Z", before))


@cache
def _unit() -> re.Pattern[str]:
    """Matches at a digit that a unit follows. Its group is the unit."""
    symbol = f"(?:{'|'.join(terms('units.txt'))})"
    not_a_word = r"(?!s [^\W\d]|(?<=\d{4} )g\.|Pa\b )"  # 2 s njim; 1914 g. is a year
    end = rf"(?![^\W\d²³]|[{TRUE_APOSTROPHES}{MARKS}])"
    return re.compile(rf"\d ?(° ?[CF]|{not_a_word}{symbol}(?:[23²³]?/{symbol})?){end}")


@cache
def _spellings() -> tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]:
    foreign, native = rules("foreign-spellings.txt")
    listed = [*terms("foreign-words.txt"), *common_words(), *map(str.title, common_words())]
    names = f"(?:{'|'.join(listed)}){_CASE_ENDING}"
    return re.compile(names), re.compile("|".join(foreign)), re.compile("|".join(native))


@cache
def abbreviations() -> frozenset[str]:
    return frozenset(filter(str.isupper, terms("foreign-terms.txt")))


def common_words() -> list[str]:
    return list(filter(str.islower, terms("foreign-terms.txt")))


@cache
def _numbered() -> tuple[re.Pattern[str], re.Pattern[str]]:
    words = "|".join(terms("numbered-words.txt")).replace("$", r"\b")
    return re.compile(rf"(?i)\b(?:{words})\w* \Z"), re.compile(rf"(?i)\.? (?:{words})")
