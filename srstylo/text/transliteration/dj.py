"""Where dj was typed for đ: medju and Djordje, but not odjednom or ovdje."""

import re
from functools import cache

from srstylo.text.lexicon import rules


def with_đ(word: str) -> str:
    if "dj" not in (lower := word.lower()):
        return word
    typed, true_pairs = ({found.end() for found in it.finditer(lower)} for it in _patterns())
    ends = typed - true_pairs
    return re.sub("[dD][jJ]", lambda it: "đĐ"[it[0][0] == "D"] if it.end() in ends else it[0], word)


@cache
def _patterns() -> list[re.Pattern[str]]:
    return [re.compile("|".join(some)) for some in rules("dj-spellings.txt")]
