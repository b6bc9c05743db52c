"""Choosing between spellings by their neighbours, with the rules in diacritics-context.txt."""

import re
from collections.abc import Iterator
from functools import cache

from srstylo.text.diacritics import stripped
from srstylo.text.lexicon import entries

# Words on each side that a rule can see.
WINDOW = 4

_SIGNS = {"Name": r"(?-i:[A-Z])\w*", "_": "_+", "_Name": "__"}
_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+|[^\w\s\"'„“”«»‘’]|\n")


def _bare(text: str) -> str:
    """The same whether đ was typed as dj or as d."""
    return stripped(text, "d").replace("dj", "d")


@cache
def _rules() -> tuple[dict[str, list[str]], dict[str, list[tuple[str, str]]]]:
    """The classes, and for each bare word its spellings with their patterns."""
    classes: dict[str, list[str]] = {}
    rules: dict[str, list[tuple[str, str]]] = {}
    for line in entries("diacritics-context.txt"):
        if line.startswith("@"):
            name, _, members = line.partition("=")
            classes[name.strip()] = _bare(members).split()
            continue
        spellings, _, patterns = line.partition(":")
        for spelling in spellings.split():
            rules.setdefault(_bare(spelling), []).append((spelling, _bare(patterns)))
    return classes, rules


def has_rules(word: str) -> bool:
    return _bare(word) in _rules()[1]


def spelling_in_context(word: str, before: str, after: str, is_name: bool) -> str | None:
    """What the rules make of a lower-case word, given the text on either side of it."""
    left, right = _tokens(before), _tokens(after)
    context = f" . {left} {'__' if is_name else '_'} {right} . ".replace("  ", " ")
    for spelling, patterns in _rules()[1][_bare(word)]:
        if _compiled(patterns).search(context):
            return spelling
    return None


def _tokens(text: str) -> str:
    return " ".join(
        token if token[0].isalpha() or token == "," else "0" if token[0].isdigit() else "."
        for token in _TOKEN.findall(_bare(text))
    )


@cache
def _compiled(patterns: str) -> re.Pattern[str]:
    rows = ("".join(map(_slot, pattern.split())) for pattern in patterns.split(";"))
    return re.compile(f" (?:{'|'.join(rows)})", re.IGNORECASE)


def _slot(slot: str) -> str:
    choices = list(_choices(slot.strip("()").split("|")))
    allowed = "|".join(_word(choice) for choice in choices if choice[0] != "!")
    barred = "|".join(_word(choice[1:]) for choice in choices if choice[0] == "!")
    regex = f"(?!(?:{barred}) )" * bool(barred) + f"(?:{allowed}) "
    return f"(?:{regex})?" if slot[0] == "(" else regex


def _choices(members: list[str]) -> Iterator[str]:
    for member in members:
        if (name := member.removeprefix("!")) in _rules()[0]:
            sign = member.removesuffix(name)
            yield from (sign + choice for choice in _choices(_rules()[0][name]))
        else:
            yield member


def _word(choice: str) -> str:
    if choice == "*":
        return r"[^\W_]+"
    return _SIGNS.get(choice) or re.escape(choice).replace(r"\*", r"[^\W_]*")
