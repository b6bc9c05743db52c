"""Telling prose from the tags, entities, placeholders and subtitle codes around it."""

import re
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from html import unescape
from typing import NamedTuple

from srstylo.text.codepage import CYRILLIC, DIACRITICS
from srstylo.text.runs import Change, change_runs
from srstylo.text.spans import offsets_of

# Tags that may stand inside a word or a sentence. Any other parts the text like a line end.
_INLINE = "a|abbr|b|big|c|cite|em|emph|font|hi|i|mark|q|ruby|s|small|span|strong|u|wbr"
# Elements whose content is for a program, or is marked as foreign.
_NOT_PROSE = "script|style|code|kbd|samp|var|idno|foreign|math"
_VALUE = r"""(?: "[^"]{0,1000000}+" | '[^']{0,1000000}+' | [^\s<>]++ )"""
_ATTRIBUTES = rf"""(?: \s*+ [^\s<>="'/]++ (?: \s*+ = \s*+ {_VALUE} )? )*+ \s*+"""
_SOME_ATTRIBUTES = rf"\s [^<>=]*+ = \s*+ {_VALUE} {_ATTRIBUTES}"
_LATEX_KEYS = r"begin|end|label|ref|cite\w*|usepackage|documentclass|input|includegraphics"
_KINDS = {
    # What runs on to a closing of its own.
    "opening": [
        r"<!-- | <\? (?=[a-z]) | ```",
        rf"< (?P<element> (?i:{_NOT_PROSE}) ) (?=[\s>]) [^<>]*+ (?<!/) >",
        r"""< (?P<untranslated> \w++ ) \s [^<>]*? translate=["']?no\b [^<>]*+ >""",
    ],
    "inline": [
        rf"</? (?i:{_INLINE}) (?: \.[\w.-]++ )? (?: {_SOME_ATTRIBUTES} )? \s*+ >",
        r"< \d\d: [\d:.]++ >",
        r"\{ (?: \\ | [yYcCfFsS]: ) [^{}\n]*+ \}",  # {\an8}, {y:i}
        r"\[ /? (?: b|i|u|url|color|size|quote ) (?: =[^\[\]\n]*+ )? \]",
    ],
    "tag": [rf"< /? (?P<name> [^\W\d] [\w:.-]*+ ) (?P<attributes> {_ATTRIBUTES} ) /? >"],
    "entity": [r"& (?: [A-Za-z][A-Za-z\d]{1,31} | \#\d{1,7} | \#[xX][\dA-Fa-f]{1,6} ) ;"],
    "placeholder": [
        r"(?<!\d) % (?: \(\w++\) | \d++\$ )? [-+\#]? [\d.]*+ l?l? [sdifuxXegcr@] (?![^\W\d])",
        r"(?<!\d) % [A-Za-z_]\w*+ % | (?<![A-Z\d]) \$ [A-Za-z_]\w*+",
        r"\{\{ [^{}]*+ \}\} | \{% [^{}]*+ \} | \{ [\w.\[\]]++ (?: [:!] [^{}\s]*+ )? \}",
        r"` (?<!\w`) (?=[^`\n]*[_=(/]) [ -_a-~]++ ` (?!\w)",
    ],
    "path": [r"\\ (?<=(?<![\w%$])[A-Z]:\\) \S++"],  # found after its drive
    "block": [
        r"<!\[CDATA\[ | <![A-Za-z] [^<>]*+",
        rf"\\ (?:{_LATEX_KEYS}) (?: \[ [^\[\]]*+ \] )? \{{ [^{{}}]*+ \}}",
        r"\\ [A-Za-z]++ \*? \{ | \\ [Nnrth]",
        r"\] \( [^\s()/.\#]*+ [/.\#] [^\s()]*+",  # where a Markdown link leads
    ],
}
_STAND_INS = {"inline": "", "placeholder": "0"}
_FIRST_CHARACTERS = "<&%{\\$[]`"
_CLOSINGS = {"<!--": "-->", "<?": r"\?>"}
# <Smeh u sali> is prose in brackets, though it has the shape of <video controls>.
_BARE_ATTRIBUTES = ("v", "lang", "video", "audio", "input", "option", "details", "button", "td")

_TIME = r"(?:\d++:)?\d\d:\d\d[.,]\d++"
_SUBTITLE_CODES = rf"""(?mx)
      (?: \A\s* | ^[ \t\r]*\n ) (?: WEBVTT | NOTE | STYLE | REGION ) \b .* (?: \n [ \t]*+ \S .* )*+
    | (?: (?: \A | ^[ \t\r]*\n ) [ \t]*+ \S .* \n )? ^ [ \t]* {_TIME} [ \t]* --> .*
"""
_SUBSTATION_CODES = r"(?m)^Dialogue:(?:[^,\n]*+,){9}|^(?!Dialogue:).+"
_LETTERS = frozenset(CYRILLIC + DIACRITICS)


class Markup(NamedTuple):
    """A stretch that is no prose, and what the prose around it has in its place."""

    start: int
    end: int
    stand_in: str


def change_prose(text: str, change: Change) -> str:
    """Respell the prose of a text, which `change` sees whole and as its reader would."""
    if not (found := markup_in(text)):
        return change(text)
    pieces = list(_pieces(text, found))
    runs = [_with_letters(it) if stand_in is None else stand_in for it, stand_in in pieces]
    return "".join(
        piece if stand_in is not None or new == old else new
        for (piece, stand_in), old, new in zip(pieces, runs, change_runs(runs, change), strict=True)
    )


def between_markup(text: str, change: Callable[[str], str]) -> str:
    """Change each stretch of prose by itself, in any way."""
    pieces = _pieces(text, markup_in(text))
    return "".join(change(piece) if stand_in is None else piece for piece, stand_in in pieces)


def prose_of(text: str) -> str:
    """The text without its markup."""
    pieces = _pieces(text, markup_in(text))
    return "".join(_with_letters(it) if stand_in is None else stand_in for it, stand_in in pieces)


def _pieces(text: str, found: list[Markup]) -> Iterator[tuple[str, str | None]]:
    """The stretches of a text, each with its stand-in if it is markup."""
    done = 0
    for start, end, stand_in in found:
        if start > done:
            yield text[done:start], None
        yield text[start:end], stand_in
        done = end
    yield text[done:], None


def _with_letters(prose: str) -> str:
    """The only entities left in prose are those for Serbian letters."""
    return re.sub(r"&#?\w+;", lambda it: unescape(it[0]), prose) if "&" in prose else prose


def markup_in(text: str) -> list[Markup]:
    if not (signs := [sign for sign in _FIRST_CHARACTERS + ">" if sign in text]):
        return []
    codes = {it.start(): Markup(*it.span(), "\n") for it in _subtitle_codes(text)}
    starts = [*codes, *(at for sign in signs if sign != ">" for at in offsets_of(sign, text))]
    scanner, found, done = _Scanner(text), [], 0
    for at in sorted(starts):
        markup = None if at < done else codes.get(at) or scanner.markup_at(at)
        if markup and markup.start >= done:
            found.append(markup)
            done = markup.end
    return found


def _subtitle_codes(text: str) -> Iterator[re.Match[str]]:
    if "[" in text and text.lstrip().startswith("[Script Info]"):
        return re.finditer(_SUBSTATION_CODES, text)
    arrows = (at for at in offsets_of(">", text) if text[at - 2 : at] == "--")
    is_timed = any(re.compile(rf"> *{_TIME}").match(text, at) for at in arrows)
    return re.finditer(_SUBTITLE_CODES, text) if is_timed else iter(())


class _Scanner:
    def __init__(self, text: str) -> None:
        self._text = text
        self._never_closed: set[str] = set()  # remembered, or each search would run to the end

    def markup_at(self, at: int) -> Markup | None:
        if not (found := _pattern().match(self._text, at)):
            return None
        kind, end = found.lastgroup, found.end()
        if kind == "opening":
            name = found["element"] or found["untranslated"]
            closing = rf"(?i)</{name}\s*>" if name else _CLOSINGS.get(found[0], found[0])
            return Markup(at, self._end_of(closing, end) or end, "\n")
        if kind == "entity":
            character = unescape(found[0])
            return None if character in _LETTERS else Markup(at, end, character[:1] or " ")
        if kind == "path":
            return Markup(at - len("C:"), end, "\n")
        if kind == "tag" and not self._is_tag(found):
            return None
        return Markup(at, end, _STAND_INS.get(str(kind), "\n"))

    def _is_tag(self, found: re.Match[str]) -> bool:
        name, attributes = found["name"], found["attributes"].strip()
        if "=" in attributes or "/" in found[0] or name.partition(".")[0] in _BARE_ATTRIBUTES:
            return True
        is_quoted = self._text[found.start() - 1 : found.end() + 1] == f"<{found[0]}>"
        if name.isascii() and not attributes and not is_quoted:
            return True
        return name in self._closed

    @cached_property
    def _closed(self) -> set[str]:
        return set(re.findall(r"</([\w:.-]+)", self._text))

    def _end_of(self, closing: str, start: int) -> int | None:
        if closing not in self._never_closed:
            if found := re.compile(closing).search(self._text, start):
                return found.end()
            self._never_closed.add(closing)
        return None


@cache
def _pattern() -> re.Pattern[str]:
    kinds = (f"(?P<{kind}>{'|'.join(patterns)})" for kind, patterns in _KINDS.items())
    return re.compile("|".join(kinds), re.VERBOSE)
