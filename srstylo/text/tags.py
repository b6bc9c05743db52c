"""Finding the tags, entities, placeholders and formulas that may stand among prose."""

import re
from collections.abc import Iterable
from functools import cache, cached_property
from html import unescape

from srstylo.text.runs import Markup
from srstylo.text.spans import offsets_of

# Tags that may stand inside a word or a sentence. Any other parts the text like a line end.
_INLINE = "a|abbr|b|big|c|cite|em|emph|font|hi|i|mark|q|ruby|s|small|span|strong|u|wbr"
# Elements whose content is for a program, or is marked as foreign.
_NOT_PROSE = r"script|style|code|kbd|samp|var|tt|idno|foreign|formula|(?:\w++:)?math"
_VALUE = r"""(?: "[^"]{0,1000000}+" | '[^']{0,1000000}+' | [^\s<>]++ )"""
_ATTRIBUTES = rf"""(?: \s*+ [^\s<>="'/]++ (?: \s*+ = \s*+ {_VALUE} )? )*+ \s*+"""
_SOME_ATTRIBUTES = rf"\s [^<>=]*+ = \s*+ {_VALUE} {_ATTRIBUTES}"
_LATEX_KEYS = r"begin|end|label|ref|cite\w*|usepackage|documentclass|input|includegraphics"

# Each rule is a kind of markup and its pattern. An opening runs on to a closing of its own.
Rule = tuple[str, str]
Rules = tuple[Rule, ...]
TAGS: Rules = (
    ("opening", r"<!-- | <\? (?=[a-z])"),
    ("opening", rf"< (?P<element> (?i:{_NOT_PROSE}) ) (?=[\s>]) [^<>]*+ (?<!/) >"),
    ("opening", r"""< (?P<untranslated> \w++ ) \s [^<>]*? translate=["']?no\b [^<>]*+ >"""),
    ("inline", rf"</? (?i:{_INLINE}) (?: \.[\w.-]++ )? (?: {_SOME_ATTRIBUTES} )? \s*+ >"),
    ("block", r"<!\[CDATA\[ | <![A-Za-z] [^<>]*+"),
    ("block", rf"< /? [^\W\d] [\w:.-]*+ {_ATTRIBUTES} /? >"),
    ("entity", r"& (?: [A-Za-z][A-Za-z\d]{1,31} | \#\d{1,7} | \#[xX][\dA-Fa-f]{1,6} ) ;"),
)
SUBTITLE_CODES: Rules = (
    ("inline", r"< \d\d: [\d:.]++ >"),
    ("inline", r"\{ (?: \\ | [yYcCfFsS]: ) [^{}\n]*+ \}"),  # {\an8}, {y:i}
    ("block", r"\\ [Nnh]"),
)
# What is code even in a Word file.
CODE: Rules = (
    ("placeholder", r"% (?<!\d%) (?: \(\w++\) | \d++\$ )? [-+\#]? [\d.]*+ l?l? [sdifuxXegcr@] \b"),
    ("placeholder", r"% (?<!\d%) [A-Za-z_]\w*+ % | \{\{ [^{}]*+ \}\} | \{% [^{}]*+ \}"),
    ("path", r"\\ (?<=(?<![\w%$])[A-Z]:\\) \S++"),
    ("formula", r"= (?![=\"'])"),
)
IN_TEXT_FILES: Rules = (
    ("opening", r"``` | \$\$ | \\\( | \\\[ (?=[^\]]{0,2000}+(?<=\\)\])"),
    ("inline", r"\[ /? (?: b|i|u|url|color|size|quote ) (?: =[^\[\]\n]*+ )? \]"),
    (
        "placeholder",
        r"\$ (?<!\w\$) (?= \w\$ | [^$\n]*[=^_\\+] ) (?!\s) [ -\#%-~]++ (?<!\s) \$ (?!\w)",
    ),
    ("placeholder", r"\$ (?<![A-Z\d]\$) [A-Za-z_]\w*+"),
    ("placeholder", r"\{ (?<![^\W\d_]\{) \w++ \} (?![^\W\d_])"),  # osta{la} has an editor's braces
    ("placeholder", r"\{ (?= \w*+ [.\[:!] | \w*_ ) [\w.\[\]]++ (?: [:!] [^{}\s]*+ )? \}"),
    ("placeholder", r"` (?<!\w`) (?=[^`\n]*[_=(/]) [ -_a-~]++ ` (?!\w)"),
    ("block", rf"\\ (?:{_LATEX_KEYS}) (?: \[ [^\[\]]*+ \] )? \{{ [^{{}}]*+ \}}"),
    ("block", r"\\ [A-Za-z]++ \*? \{ | \\ (?: u[\dA-Fa-f]{4} | x[\dA-Fa-f]{2} | [rt] )"),
    ("block", r"\] \( [^\s()/.\#]*+ [/.\#] [^\s()]*+"),  # where a Markdown link leads
)
_STAND_INS = {"inline": "", "placeholder": "0"}
_FIRST_CHARACTERS = "<&%{\\$[]`="
_CLOSINGS = {"<!--": "-->", "<?": "?>", r"\(": r"\)", r"\[": r"\]"}

_BRACKETED = r"([<\[])([\w:-]++)[\w.-]*+\s*+([^=/]*)[>\]]"  # a name, and perhaps more words
# Tags that need no closing, and whose names no editor would put in brackets.
_NEVER_WORDS = "br|hr|wbr|img|div|span|td|tr|th|html|body|font|h[1-6]"
_BARE_ATTRIBUTES = "lang|video|audio|input|option|details|button|td"  # <video controls>

_FUNCTION = r"(?:arc)?(?:sin|cos|tan|c?tg)h?|log|ln|exp|lim|max|min|sqrt"
_RAISED = "²³¹⁰-₟"
_TERM = (
    rf"(?:(?:{_FUNCTION})[ ]?|[A-Za-z]{{1,3}}+(?![A-Za-z])|\d++(?:[.,]\d++)?|[Α-ω{_RAISED}()√])++"
)
_SUM = rf"{_TERM}(?:[ ]?[-+−*/·×^_][ ]?{_TERM})*+"
_SIDES = rf"(?<!\w){_SUM}[ ]?\Z", rf"(?:=[ ]?[-−]?{_SUM}(?:[ ](?==))?)++(?!\w)"
_SYMBOL = rf"(?<![A-Za-z])(?:[A-Za-z]|{_FUNCTION})(?![A-Za-z])|[{_RAISED}^]"
_LONGEST_SIDE = 60


class Scanner:
    """Finds markup by these rules. `sure` matches the names of tags that need no closing."""

    def __init__(self, text: str, rules: Rules, sure: str = _NEVER_WORDS) -> None:
        self._text, self._rules, self._sure = text, rules, f"(?i:{sure}|{_NEVER_WORDS})"
        self._never_closed: set[str] = set()  # remembered, or each search would run to the end

    def markup(self, known: Iterable[Markup] = ()) -> list[Markup]:
        """All of it in order, with what is `known` already."""
        at_hand = {it.start: it for it in known}
        starts = [at for sign in _FIRST_CHARACTERS for at in offsets_of(sign, self._text)]
        found, done = [], 0
        for at in sorted([*at_hand, *starts]):
            markup = None if at < done else at_hand.get(at) or self._markup_at(at, done)
            if markup and markup.start >= done:
                found.append(markup)
                done = markup.end
        return found

    def _markup_at(self, at: int, done: int) -> Markup | None:
        if not (found := _pattern(self._rules).match(self._text, at)):
            return None
        kind, end = str(found.lastgroup).rstrip("0123456789"), found.end()
        if found[0][0] in "<[" and not self._is_tag(found):
            return None
        if kind == "opening":
            names = found.groupdict()
            name = names.get("element") or names.get("untranslated")
            closing = rf"(?i)</{name}\s*>" if name else re.escape(_CLOSINGS.get(found[0], found[0]))
            return Markup(at, self._end_of(closing, end) or end)
        if kind == "entity":
            character = unescape(found[0])[:1] or " "
            return Markup(at, end, character, character.isprintable() and not character.isascii())
        if kind == "path":
            return Markup(at - len("C:"), end)
        if kind == "formula":
            return self._formula_at(at, done)
        return Markup(at, end, _STAND_INS.get(kind, "\n"))

    def _formula_at(self, at: int, done: int) -> Markup | None:
        """Short symbols joined by signs, around the `=` here: E = mc², but not Ana = sestra."""
        right = re.compile(_SIDES[1]).match(self._text, at, at + 4 * _LONGEST_SIDE)
        left = right and re.compile(_SIDES[0]).search(self._text, max(at - _LONGEST_SIDE, done), at)
        if left and right and re.search(_SYMBOL, left[0] + right[0]):
            return Markup(left.start(), right.end(), "0")
        return None

    def _is_tag(self, found: re.Match[str]) -> bool:
        """Brackets around words are an editor's, unless something closes them: a ona <je> tu."""
        if not (bare := re.fullmatch(_BRACKETED, found[0])) or bare[2][0].isdigit():
            return True
        bracket, name, more = bare.groups()
        if self._last_closings.get(bracket + name.lower(), 0) > found.start():
            return True
        if bracket == "[" or self._text[found.start() - 1 : found.end() + 1] == f"<{found[0]}>":
            return False
        return bool(re.fullmatch(f"v|{_BARE_ATTRIBUTES}" if more else self._sure, name)) and (
            name != "v" or bool(re.fullmatch(self._sure, name))
        )

    @cached_property
    def _last_closings(self) -> dict[str, int]:
        closings = re.finditer(r"([<\[])/([\w:-]+)", self._text)
        return {it[1] + it[2].lower(): it.start() for it in closings}

    def _end_of(self, closing: str, start: int) -> int | None:
        if closing not in self._never_closed:
            if found := re.compile(closing).search(self._text, start):
                return found.end()
            self._never_closed.add(closing)
        return None


@cache
def _pattern(rules: Rules) -> re.Pattern[str]:
    groups = (f"(?P<{kind}{at}>{pattern})" for at, (kind, pattern) in enumerate(rules))
    return re.compile("|".join(groups), re.VERBOSE)
