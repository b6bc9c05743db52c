"""Syllables for text that another program has cut into tokens, as in CoNLL-U."""

import re

from srstylo.errors import SrstyloError, option
from srstylo.syllables.cache import BoundedCache
from srstylo.syllables.strategy import Strategy
from srstylo.text.marks import HYPHENS
from srstylo.text.spans import Runs
from srstylo.text.words import WORD

_COMPOUND = re.compile(f"{WORD.pattern}(?:[{HYPHENS}]{WORD.pattern})*")
_FIELD = r"[^\t\r\n]*+"
_WORD_LINE = rf"\d++\t({_FIELD})\t(?:{_FIELD}\t){{4}}(?:\d++|_)\t(?:{_FIELD}\t){{2}}"
_COMMENT_OR_OTHER_LINE = r"(?:#.*|\d++[-.]\d++\t.*|\r?)\n"
_CONLLU = re.compile(rf"\ufeff?(?:{_COMMENT_OR_OTHER_LINE})*+{_WORD_LINE}{_FIELD}\t*(?:\r?\n|\Z)")
_WITH_MISC = re.compile(rf"(?m)^(\ufeff?{_WORD_LINE})({_FIELD})")
_KEY = "Syllables="


def token_syllables(token: str, strategy: Strategy) -> tuple[tuple[str, ...], int]:
    """The pieces of a word or a compound, and how many are syllables. Any other token has none.

    A word such as s comes back whole, and counts as none.
    """
    if not (token.isalpha() or _COMPOUND.fullmatch(token)):
        return (), 0
    pieces, count = tuple[str, ...](), 0
    for word in [token] if token.isalpha() else WORD.findall(token):
        syllables = strategy.syllables(word)
        pieces, count = pieces + (syllables or (word,)), count + len(syllables)
    return pieces, count


def is_conllu(text: str) -> bool:
    """Whether the first line that is no comment is a word of CoNLL-U."""
    return "\t" in text and not isinstance(text, Runs) and bool(_CONLLU.match(text))


def forms_in(conllu: str) -> str:
    """The tokens, one to a line."""
    return "\n".join(form for _, form, _ in _WITH_MISC.findall(conllu))


def with_syllables(conllu: str, strategy: Strategy, separator: str) -> str:
    """The same lines with `Syllables=maj-ka` last in the MISC column of each word."""
    if re.search(r"[|=\t\r\n]", separator):
        raise SrstyloError(
            "{option} would break the MISC column of CoNLL-U; choose another mark",
            option=option("separator", separator),
        )
    divided = BoundedCache[str, str](lambda it: separator.join(token_syllables(it, strategy)[0]))

    def annotated(line: re.Match[str]) -> str:
        columns, form, misc = line.groups()
        if not divided[form]:
            return line[0]
        kept = [it for it in misc.split("|") if it not in ("", "_") and not it.startswith(_KEY)]
        return columns + "|".join([*kept, _KEY + divided[form]])

    return _WITH_MISC.sub(annotated, conllu)
