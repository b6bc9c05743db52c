"""Where sentences end, in spite of ordinals, initials, abbreviations and wrapped lines."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from srstylo.text.lexicon import entries
from srstylo.text.marks import CLOSING_QUOTES, DASHES, OPENING_QUOTES, TRUE_APOSTROPHES
from srstylo.text.spans import Span, cut
from srstylo.text.words import LETTERS

_GAP = re.compile(rf"""(?x)
    [.!?…\n]
    (?: (?<=\n) | (?<![.!?…]{{2}}) [.!?…]*+ [{CLOSING_QUOTES})\]]*+ (?=\s|\Z) )
    \s*+
""")
_FIRST_LETTER = re.compile(rf"[{OPENING_QUOTES}(\[{DASHES}. …-]{{0,8}}+(\w)")
_LAST_WORD = re.compile(rf"(?<![\w{TRUE_APOSTROPHES}])\w[\w.]*\Z")
_LONGEST_ABBREVIATION = 12
_SYMBOL = re.compile(r"""(?x)
    (?: [°º] \ ?[CF] | \d\ ?[VW] | \d[A-Z]
      | \b (?i: vitamin | hepatitis | plan | grup | klas | kategorij | tačk | tip | slov | varijant
              | serij | sektor | blok | ulaz | prilog ) (?:[aeiu]|om)? \ [A-Z]
    ) \Z
""")
_NO_SURNAME = re.compile(r"""(?x)
    (?: A | I | U | O | Ali | On[aeio]? | T[aeiou] | Taj | Ov[aeio] | Ovaj | Sv[aei] | Na | Za | Od
      | Iz | Sa | Po | Ne | Ni | Nije | Kada? | Ako | Tako | Tada? | Onda | Zato | Posle | Međutim
      | Ipak | Ja | Mi | Šta | Kako | Zašto | Sada? | Već | Još | Bi[ol][aio]? | Njegov[aeio]?
      | The | It | This | But | And | In | We | They | She
    ) [ ,]
""")


def sentence_spans(text: str, language: str = "sr") -> list[Span]:
    """Where the sentences of normalised text are. A number or a row of stars is none."""
    edges = [0, *sentence_ends(text, language), len(text)]
    return [span for span in pairwise(edges) if LETTERS.search(text, *span)]


def sentences(text: str, language: str = "sr") -> list[str]:
    """The sentences of normalised text. Each keeps the space after it, so they join back."""
    return list(cut(text, sentence_ends(text, language)))


def sentence_ends(
    text: str, language: str = "sr", start: int = 0, stop: int | None = None
) -> Iterator[int]:
    """The offsets at which a sentence and the space after it are over, between start and stop."""
    for gap in _GAP.finditer(text, start, len(text) if stop is None else stop):
        if gap.end() != stop and _ends_sentence(gap, language):
            yield gap.end()


def opening(text: str) -> str:
    """The first few words, by which a message can point to a text that has no name."""
    return f"'{' '.join(text[:200].split()[:6])}…'"


def _ends_sentence(gap: re.Match[str], language: str) -> bool:
    text, marks, end = gap.string, gap[0], gap.end()
    if gap.start() == 0:
        return False
    if end == len(text) or marks.count("\n") > 1:
        return True
    if "\n" in marks and text[end] in f"-{DASHES}":
        return True
    first = _FIRST_LETTER.match(text, end)
    if first is None or first[1].islower():
        return False
    if marks[0] == "\n":  # most likely a wrapped line
        return text[gap.start() - 1] == ":"
    if marks.rstrip() != ".":
        return True
    word = _LAST_WORD.search(text, max(gap.start() - _LONGEST_ABBREVIATION, 0), gap.start())
    if word is None or (len(word[0]) == 1 and _is_a_symbol(text, word.start(), first.start(1))):
        return True
    return not _needs_its_stop(word[0], first[1], language)


def _is_a_symbol(text: str, at: int, following: int) -> bool:
    """Whether a lone capital is no initial, by what stands before it or in place of a surname."""
    before = text[max(at - 20, 0) : at + 1]
    return text[at].isupper() and bool(_SYMBOL.search(before) or _NO_SURNAME.match(text, following))


def _needs_its_stop(word: str, following: str, language: str) -> bool:
    """Whether the stop after this word makes it an initial, an abbreviation or an ordinal."""
    if word.lower() in _abbreviations(language):
        return True
    last = word.rpartition(".")[2]
    if last.isdigit():
        # A year before a capital usually closes its sentence; "u 5. Beogradskoj" does not.
        return language == "sr" and (len(last) < 3 or following.isdigit())
    if language == "en" and word == "I":
        return False
    return last in ("Lj", "Nj", "Dž") or (len(last) == 1 and last.isupper())


@cache
def _abbreviations(language: str) -> frozenset[str]:
    return frozenset(entries(f"abbreviations-{language}.txt"))
