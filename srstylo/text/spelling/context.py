"""Choosing between spellings by their neighbours, with the rules in diacritics-context.txt."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from srstylo.text.diacritics import stripped
from srstylo.text.lexicon import entries
from srstylo.text.marks import APOSTROPHE, OPENING_QUOTES

# Words on each side that a rule can see.
WINDOW = 4

_TOKEN = re.compile(rf"\d+(?:[.,]\d+)*|[^\W\d_]+|[^\w\s{OPENING_QUOTES}{APOSTROPHE}]|\n")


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
    left = [".", *_tokens(before)]
    context = [*left, "_Name" if is_name else "_", *_tokens(after), "."]
    for spelling, patterns in _rules()[1][_bare(word)]:
        for leftward, own, rightward in _parsed(patterns):
            if (
                own in ("_", context[len(left)])
                and _fits(leftward, left[::-1])
                and _fits(rightward, context[len(left) + 1 :])
            ):
                return spelling
    return None


def _tokens(text: str) -> list[str]:
    return [
        token if token[0].isalpha() or token == "," else "0" if token[0].isdigit() else "."
        for token in _TOKEN.findall(_bare(text))
    ]


def _fits(slots: list[str], tokens: list[str]) -> bool:
    """Whether the tokens begin as the slots say. Both run away from the word."""
    if not slots:
        return True
    if tokens and _fills(slots[0], tokens[0]) and _fits(slots[1:], tokens[1:]):
        return True
    return slots[0][0] == "(" and _fits(slots[1:], tokens)


@cache
def _parsed(patterns: str) -> list[tuple[list[str], str, list[str]]]:
    """Each pattern as the slots to the left, the word's own, and those to the right."""
    parsed = []
    for slots in map(str.split, patterns.split(";")):
        at = slots.index("_" if "_" in slots else "_Name")
        parsed.append((slots[:at][::-1], slots[at], slots[at + 1 :]))
    return parsed


@lru_cache(1 << 16)
def _fills(slot: str, token: str) -> bool:
    allowed, barred = _choices_of(slot)
    return allowed.include(token) and not barred.include(token)


class _Choices:
    """Words, and words with a * for any letters."""

    def __init__(self, choices: list[str]) -> None:
        self._takes_names = "Name" in choices
        self._words = {choice.lower() for choice in choices if choice != "Name"}
        self._shapes = [word.split("*") for word in self._words if "*" in word]

    def include(self, token: str) -> bool:
        if (word := token.lower()) in self._words or (self._takes_names and "A" <= token[0] <= "Z"):
            return True
        return word.isalnum() and any(_has_shape(word, *shape) for shape in self._shapes)


def _has_shape(word: str, start: str, *rest: str) -> bool:
    inside = word[len(start) : len(word) - len(rest[-1])]
    is_long_enough = len(word) >= len(start) + len(rest[-1])
    has_ends = word.startswith(start) and word.endswith(rest[-1])
    return has_ends and is_long_enough and all(part in inside for part in rest[:-1])


@cache
def _choices_of(slot: str) -> tuple[_Choices, _Choices]:
    choices = list(_expanded(slot.strip("()").split("|")))
    allowed = [choice for choice in choices if choice[0] != "!"]
    return _Choices(allowed), _Choices([choice[1:] for choice in choices if choice[0] == "!"])


def _expanded(members: list[str]) -> Iterator[str]:
    for member in members:
        if (name := member.removeprefix("!")) in _rules()[0]:
            sign = member.removesuffix(name)
            yield from (sign + choice for choice in _expanded(_rules()[0][name]))
        else:
            yield member
