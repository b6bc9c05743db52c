"""The lemmas and tags of a tokenised TEI text, such as ELTeC's level 2, as CoNLL-U."""

import re
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from srstylo.corpus.readers.xml import Element, name_of, tags
from srstylo.text.marks import DIVIDING_HYPHENS

_UNIVERSAL_TAG = re.compile(
    "ADJ|ADP|ADV|AUX|CCONJ|DET|INTJ|NOUN|NUM|PART|PRON|PROPN|PUNCT|SCONJ|SYM|VERB|X"
)
_SENTENCES = tags("s p l ab u item")
_NOT_SPELLING = re.compile(f"[{DIVIDING_HYPHENS}]?\\s*\ufdd1\\s*|[\ufdd0-\ufdd3]")


class _Token(NamedTuple):
    element: Element
    sentence: Element
    form: str
    start: int
    end: int


def as_conllu(bodies: list[Element], text: str) -> str:
    """The annotation of the bodies that this text was read from, or "" if they have none."""
    if not any(w.get("lemma") or w.get("pos") for body in bodies for w in body.iter("{*}w")):
        return ""
    lines, end = [], 0
    for _, group in groupby(_tokens(bodies, text), attrgetter("sentence")):
        tokens = list(group)
        start = tokens[0].start
        if not end or "\n" in text[end:start]:
            lines.append("# newpar")
        end = tokens[-1].end
        lines.append(f"# text = {' '.join(text[start:end].split())}")
        lines += [_row(number, token, text) for number, token in enumerate(tokens, 1)]
        lines.append("")
    return "\n".join(lines) + "\n"


def _tokens(bodies: list[Element], text: str) -> Iterator[_Token]:
    end, inner = 0, set[Element]()
    for element in (it for body in bodies for it in body.iter(*tags("w pc"))):
        if element in inner or element.get("force") == "weak":
            continue
        written = element.text or ""
        if len(element):  # its parts may be tokens too, and the whole is the one that counts
            inner, written = set(element.iter()), "".join(element.itertext())
        if form := " ".join(_NOT_SPELLING.sub("", written).split()):
            # Near at hand, so that a form that the text spells otherwise loses no others.
            found = text.find(form, end, end + len(form) + 200)
            start, end = (found, found + len(form)) if found >= 0 else (end, end)
            yield _Token(element, next(element.iterancestors(*_SENTENCES), None), form, start, end)


def _row(number: int, token: _Token, text: str) -> str:
    get = token.element.get
    pos, msd = get("pos", ""), get("msd", "")
    features = [it for it in msd.split("|") if "=" in it]
    if features and features[0].startswith("UPosTag="):  # as in ParlaMint
        upos = features.pop(0).partition("=")[2]
    elif _UNIVERSAL_TAG.fullmatch(pos):
        upos = pos
    else:
        upos = "PUNCT" if name_of(token.element) == "pc" else ""
    xpos = (msd if "=" not in msd else "") or (pos if pos != upos else "")
    lemma = get("lemma") or (token.form if upos == "PUNCT" else "")
    misc = "SpaceAfter=No" if text[token.end : token.end + 1].strip() else ""
    columns = str(number), token.form, lemma, upos, xpos, "|".join(features), "", "", "", misc
    return "\t".join([column or "_" for column in columns])
