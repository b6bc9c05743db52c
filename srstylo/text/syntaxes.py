"""What is not prose in each kind of text file."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate

from srstylo.text.runs import Markup
from srstylo.text.spans import edited, moved
from srstylo.text.tags import CODE, IN_TEXT_FILES, SUBTITLE_CODES, TAGS, Scanner

# Gives the markup of a text, in order.
Syntax = Callable[[str], list[Markup]]

_IN_ANY_FILE = (*TAGS, *CODE, *IN_TEXT_FILES, *SUBTITLE_CODES)

TIME = r"(?:\d++:)?\d\d:\d\d[.,]\d++"
_CUE_HEADS = rf"""(?mx)
      (?: \A\s* | ^[ \t\r]*\n ) (?: WEBVTT | NOTE | STYLE | REGION ) \b .* (?: \n [ \t]*+ \S .* )*+
    | (?: (?: \A | ^[ \t\r]*\n ) [ \t]*+ \S .* \n )? ^ [ \t]* {TIME} [ \t]* --> .*
    | ^ \{{\d++\}} \{{\d*+\}}
"""
_SUBSTATION_HEADS = r"(?m)^Dialogue:(?:[^,\n]*+,){9}|^(?!Dialogue:).+"
# A drawing runs to the end of the line, or to the code that ends it. Braces are never shown.
_OVERRIDES = r"""(?x)
    \{ (?=[^{}\n]*\\p0*[1-9]) (?: [^\\\n]++ | \\(?!p0++(?!\d)) )*+ [^}\n]*+ \}?
    | \{ [^{}\n]*+ \}
"""

_TEX_BLOCKS = (
    "equation|align|alignat|eqnarray|gather|multline|displaymath|math|verbatim|lstlisting|minted"
    "|tikzpicture"
)
_TEX_PROSE = (
    r"text(?!color)\w*|emph|underline|footnote|caption|(?:sub)*(?:section|paragraph)|chapter|part"
    "|title|author|date|thanks|mbox|enquote|item"
)
_TEX_GROUP = r"\{ (?: [^{}]++ | \{ [^{}]*+ \} )*+ \}"
_TEX_OPTIONS = r"\[ [^\[\]\n]*+ \]"
_TEX = rf"""(?x)
      \\begin\{{ ((?:{_TEX_BLOCKS})\*?) \}} (?s:.*?) (?: \\end\{{\1\}} | \Z )
    | \\verb (\W) .*? \2
    | \\ (?: href | textcolor | bibitem ) (?:{_TEX_OPTIONS})? {_TEX_GROUP}
    | \\ (?! (?:{_TEX_PROSE})\b ) [A-Za-z@]++ \*? (?:{_TEX_OPTIONS}|{_TEX_GROUP})*+
    | \\texttt {_TEX_GROUP} | \\ [A-Za-z]++ | \\\\ (?:{_TEX_OPTIONS})?
    | \\ ['"`^~] (?: {_TEX_GROUP} | \w ) | \\ [^(\[]
    | \$ (?<!\$\$) [^$]++ \$ | \$\$ [^$]*+ \$\$
"""
_MARKDOWN = r"""(?mx)
      \A --- \r?\n (?s:.*?) ^ --- | ^ ~~~ (?s:.*?) (?: ^ ~~~ | \Z )
    | ` (?<![\w`]`) [^`\n]++ ` (?![\w`]) | (?<=\n\n) (?: (?:\ {4}|\t) (?![-*+]|\d+\.) .* \n? )++
    | ^ \[ [^\]\n]++ \]: [ ]*+ (?=\S*[/.]) \S++ \r?$
"""

STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_ESCAPE = r'\\(?:u[\dA-Fa-f]{4}|["\\/bfnrt])'
# Fields whose values are for a program.
_KEY = r'(?i)"(?:(?:.*_)?(?:id|lang|language|locale|url|href|src|path|file|key)|.*(?-i:[a-z]Id))"'
_IDENTIFIER = r"(?=[^\s,;\"]*[\d_])[A-Za-z\d_.:+/-]++"
# The names by which a corpus's columns are known, and what spreadsheets write for values.
_COLUMN = r"(?i:id|author|text|work|date|year|title|url|section|true|false|null|nan)|N/?A"
_CELLS = rf"""(?x)
    (?<![^\n,;\t]) (?:
        ("?) (?: {_IDENTIFIER} | {_COLUMN} ) \1 (?![^\r\n,;\t])
        | "= (?:[^"]++|"")*+ " | = (?: [^\r\n,;\t(]++ | \( [^\r\n)]*+ )++ | \A sep=
    )
"""
_SETTINGS = r"""(?mx)
    ^ [ \t-]*+ (?: \[ .* \] [ \t\r]*$ | ["']? [\w.-]++ ["']? [ \t]*+ [=:]
        (?: [ \t]*+ (?: true | false | null | yes | no | on | off ) [ \t\r]*$ )? )
"""
_CATALOGUE = r"""(?mx)
    ^ (?: \# .* | msg(?:ctxt|id\w*) .* (?: \n" .* )*+ | msgstr \S*+
        (?: \ ""\r? (?: \n" [A-Z][\w-]*: .* \\n" \r? )++ )? )
"""
# All but the form and the lemma of a word, and the text of a sentence.
_TREEBANK = r"(?m)^# text =|^#.*|\t[A-Z_]++(?:\t[^\t\n]*+){6}$"


def plain(text: str) -> list[Markup]:
    return Scanner(text, _IN_ANY_FILE).markup()


def document(text: str) -> list[Markup]:
    """Text from a word processor, where brackets of every shape are prose."""
    return Scanner(text, (*TAGS, *CODE)).markup()


def tagged(text: str) -> list[Markup]:
    """HTML or XML, where whatever looks like a tag is one."""
    return Scanner(text, _IN_ANY_FILE, sure="(?a:[\\w:-]+)").markup()


def subtitles(text: str) -> list[Markup]:
    scanner = Scanner(text, (*TAGS, *SUBTITLE_CODES), sure="[biuscv]")
    bars = _found(r"\|", text) if re.match(r"\s*\{\d", text) else ()  # MicroDVD's line ends
    return scanner.markup([*_found(_CUE_HEADS, text), *bars])


def substation(text: str) -> list[Markup]:
    return _with_overrides(text, _found(_SUBSTATION_HEADS, text))


def substation_cue(text: str) -> list[Markup]:
    return _with_overrides(text, ())


def _with_overrides(text: str, heads: Iterable[Markup]) -> list[Markup]:
    return Scanner(text, SUBTITLE_CODES).markup([*_found(_OVERRIDES, text, ""), *heads])


def tex(text: str) -> list[Markup]:
    return Scanner(text, (IN_TEXT_FILES[0], *CODE[-1:])).markup(_found(_TEX, text))


def _plain_with(pattern: str) -> Syntax:
    return lambda text: Scanner(text, _IN_ANY_FILE).markup(_found(pattern, text))


markdown, table = _plain_with(_MARKDOWN), _plain_with(_CELLS)
settings, catalogue = _plain_with(_SETTINGS), _plain_with(_CATALOGUE)


def treebank(text: str) -> list[Markup]:
    return list(_found(_TREEBANK, text))


def _found(pattern: str, text: str, stand_in: str = "\n") -> Iterator[Markup]:
    return (Markup(*it.span(), stand_in) for it in re.finditer(pattern, text))


def records(text: str) -> list[Markup]:
    """JSON. Its strings may hold markup of their own, which shows once the escapes are read."""
    outer = list(_around_values(text))
    prose = edited(text, (it[:3] for it in outer))[0]
    if not (inner := plain(prose)):
        return outer
    shifts = accumulate((len(it.stand_in) - it.end + it.start for it in outer), initial=0)
    back = [
        (it.start + shift, it.start + shift + len(it.stand_in), text[it.start : it.end])
        for it, shift in zip(outer, shifts, strict=False)
    ]
    starts, ends = (moved([it[side] for it in inner], back) for side in (0, 1))  # type: ignore[misc]
    placed = [it._replace(start=a, end=b) for it, a, b in zip(inner, starts, ends, strict=True)]
    found: list[Markup] = []
    for markup in sorted(outer + placed, key=lambda it: (it.start, -it.end)):
        if not found or markup.start >= found[-1].end:
            found.append(markup)
    return found


def _around_values(text: str) -> Iterator[Markup]:
    done, is_for_a_program = 0, False
    for string in re.finditer(rf"({STRING})(\s*+:)?", text):
        if string[2]:
            is_for_a_program = bool(re.fullmatch(_KEY, string[1]))
        elif not (is_for_a_program or re.fullmatch(f'"(?:{_IDENTIFIER})?"', string[1])):
            yield Markup(done, string.start() + 1)
            for escape in re.compile(_ESCAPE).finditer(text, *string.span()):
                character = json.loads(f'"{escape[0]}"')
                is_half = "\ud800" <= character <= "\udfff"
                yield Markup(*escape.span(), "\n" if is_half else character, not is_half)
            done = string.end() - 1
    yield Markup(done, len(text))
