"""Leaving in a text only what its author wrote."""

import re
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from corpus_tools.bylines.sign_offs import remove_sign_offs
from srstylo.text.speech import speech_spans
from srstylo.text.transliteration.latin import to_latin
from srstylo.text.wording import phrases, wording, wordings

LONG_QUOTATION = 80  # characters
_SHORT = 200  # a caption, a teaser or a notice is no longer than this

_CREDIT = r"(?:[Ff]oto(?:grafij[ae])?|FOTO|Photo|Ilustracija|Printscreen|[Фф]ото|ФОТО)"
_CAPTION = re.compile(
    rf"""\W*(?:{_CREDIT}|Video|VIDEO|Snimak|Na\ slici|Grafika)\s*[:/|]  # Foto: arhiva
       | (?:Foto|FOTO)\ [A-ZČĆŠŽĐ][\w./ ]{{,30}}\w$  # Foto Tanjug
       | [^.!?]*[\s|/]{_CREDIT}\s*:\s*[A-ZČĆŠŽĐ][^,!?]{{,50}}(?<!\w{{3}}\.)$  # Niš Foto: Beta
       | [^.!?]*\({_CREDIT}\s*:[^()]*\)$  # Niš (Foto: arhiva)
    """,
    re.VERBOSE,
)
_BRACKETED_CREDIT = re.compile(rf"\({_CREDIT}\s*:[^()]{{,80}}\) ?")
_POST = re.compile(
    r"pic\.twitter\.com/|\(@\w+\) \w+ \d+, \d{4}|A post shared by |View this post on Instagram"
    r"|ovu objavu na Instagramu|^https?://\S+$|^\[/?\w+ \w+=.*\]$"
)
_NOTICE = re.compile(
    rb"(?:za)?pratite nas (?:i )?(?:na|putem|preko) .*(?:facebook|fejsbuk|insta|t[vw]it|mrez)"
    rb"|preuzmite (?:nasu |\w+ )?(?:android |ios )?aplikaciju"
)
# After a sentence, a few words and a colon. Then headlines, which have no full stop, up to the end
# of the paragraph or to the last of them that ends in ! or ?.
_RUN_IN_LABEL = re.compile(r'[.!?…“”"] (\w+(?: \w+){1,4}) ?: ')
_HEADLINES = re.compile(r"(?:[^.]|\.(?=\w)|\.{2,}+){1,2000}(?:$|(?<=[!?]) )")
_SOURCE = re.compile(r"\W*(?:Izvor|Извор)\s*:.{,60}$")


class Paragraph(NamedTuple):
    text: str  # with the line ends that follow it
    wording: bytes


def clean_text(
    whole_text: str, byline: str, title: str, keep_quotes: bool
) -> tuple[list[Paragraph], list[str]]:
    """The author's paragraphs, and the sign-offs in the text that add to the byline."""
    pieces = _lines_with_gaps(whole_text.strip())
    headline, *keys = wordings([title, *(text for text, _ in pieces)])
    kept: list[tuple[str, str, bytes]] = []
    after_label = False
    for (text, gap), words in zip(pieces, keys, strict=True):
        is_headline = after_label and len(text) < _SHORT and not text.endswith(".")
        after_label = words in _labels()
        is_title = not kept and words == headline and len(pieces) > 1
        if text and not (is_title or is_headline or _is_clutter(text, words)):
            kept.append((text, gap, words))
    texts, sign_offs = remove_sign_offs([text for text, _, _ in kept], byline)
    paragraphs = []
    for text, (whole, gap, words) in zip(texts, kept, strict=True):
        text = _BRACKETED_CREDIT.sub("", text) if "(" in text else text
        text = _without_run_in_teasers(text) if ": " in text else text
        text = text if keep_quotes else _without_long_quotations(text)
        if text and not _SOURCE.match(text):
            paragraphs.append(Paragraph(text + gap, words if text == whole else wording(text)))
    return paragraphs, sign_offs


def _lines_with_gaps(text: str) -> list[tuple[str, str]]:
    """Each line with the space after it."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    pairs = pairwise([*map(str.rstrip, lines), "the end"])
    return [(line, "\n" if following else "\n\n") for line, following in pairs if line]


def _is_clutter(text: str, words: bytes) -> bool:
    if len(text) > 2 * _SHORT:
        return False
    if ("/" in text or "@" in text or "=" in text or b"insta" in words) and _POST.search(text):
        return True
    if _NOTICE.match(words):
        return True
    return len(text) < _SHORT and (_is_caption(text, words) or _is_teaser(text, words))


def _is_caption(text: str, words: bytes) -> bool:
    if ":" not in text and not words.startswith((b"foto", b"ilustr")):
        return False
    return bool(_CAPTION.match(to_latin(text)))


def _is_teaser(text: str, words: bytes) -> bool:
    if words in _labels():
        return not text.endswith((".", "!", "?")) or text.endswith("..")
    if not (label := _opening_label().match(words)):
        return False
    length = label[0].count(b" ")
    rest = re.sub(rf"^\W*(?:\w+\s*){{{length}}}", "", text, count=1)
    is_headline = length > 1 and rest.lstrip('-–— „"“')[:1].isupper() and not rest.endswith(".")
    # "Pročitajte: ovo je važno." may be the author speaking.
    return is_headline or (rest.startswith((":", ">", "»", "...", "…")) and not _is_prose(rest))


def _without_run_in_teasers(text: str) -> str:
    """A scraper may join `Pročitajte još: …` to the paragraph before it."""
    for label in reversed(list(_RUN_IN_LABEL.finditer(text))):
        headlines = wording(label[1]) in _labels() and _HEADLINES.match(text, label.end())
        if headlines and not headlines[0][0].islower():
            text = (text[: label.start(1)] + text[headlines.end() :]).rstrip()
    return text


def _is_prose(rest: str) -> bool:
    return rest.endswith(".") and rest.lstrip(":>».… ")[:1].islower()


@cache
def _labels() -> frozenset[bytes]:
    return frozenset(map(wording, phrases("teasers.txt")))


@cache
def _opening_label() -> re.Pattern[bytes]:
    # In reverse order "pročitajte još" comes before "pročitajte".
    return re.compile(b"(?:%b) " % b"|".join(sorted(_labels(), reverse=True)))


def _without_long_quotations(text: str) -> str:
    long = [(start, end) for start, end in speech_spans(text) if end - start > LONG_QUOTATION]
    if not long:
        return text
    for start, end in reversed(long):
        text = f"{text[:start].rstrip()} {text[end:].lstrip()}"
    text = text.lstrip(" ,.-–—").replace(" ,", ",").replace(" .", ".").rstrip()
    return text if re.search(r"\w", text) else ""
