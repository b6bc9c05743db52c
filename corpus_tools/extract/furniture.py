"""Lines that a site puts among an author's paragraphs, known by their words."""

import re
from functools import cache, lru_cache

from srstylo.messages import tr
from srstylo.text.lexicon import entries
from srstylo.text.marks import SPEECH_OPENERS
from srstylo.text.transliteration.latin import to_latin
from srstylo.text.wording import phrases, wording

SHORT = 200  # characters; a caption or a teaser is no longer than this
CREDIT = r"(?:[Ff]oto(?:grafij[ae])?|FOTO|Photo|Ilustracija|Printscreen|[Фф]ото|ФОТО)"

_LONGEST_LABEL = 45
_CAPTION = re.compile(
    rf"""\W*(?:{CREDIT}|Video|VIDEO|Snimak|Grafika)\s*[:/|]\s*(?P<rest>.*)  # Foto: arhiva
       | \W*Na\ slici\s*:
       | (?:Foto|FOTO)\ [A-ZČĆŠŽĐ][\w./ ]{{,30}}\w$  # Foto Tanjug
       | [^.!?]*[\s|/]{CREDIT}\s*:\s*[A-ZČĆŠŽĐ][^,!?]{{,50}}(?<!\w{{3}}\.)$  # Niš Foto: Beta
       | [^.!?]*\({CREDIT}(?:\s*:|\ [A-ZČĆŠŽĐ])[^()]*\)$  # Niš (Foto: arhiva)
    """,
    re.VERBOSE,
)
_COMMENTS = re.compile(
    r"(?:\d+ |svi |сви |(?:ostavi|pošalji|остави|пошаљи)\w* |leave a )?"
    r"(?:komentar[ia]|коментар[иа]|comments|(?<= )(?:komentar|коментар|comment|reply))"
    r"(?: čitalaca| читалаца)?[\W\d]*",
    re.IGNORECASE,
)
_POST = re.compile(
    r"pic\.twitter\.com/|\(@\w+\) \w+ \d+, \d{4}|A post shared by |View this post on Instagram"
    r"|ovu objavu na Instagramu|^https?://\S+$|^\[/?\w+ \w+=.*\]$"
)


def furniture_kind(text: str, words: bytes) -> str:
    """What a line is if it is not the author's, or else "". `words` is its wording."""
    if len(text) > 2 * SHORT:
        return ""
    if ("/" in text or "@" in text or "=" in text or b"insta" in words) and _POST.search(text):
        return tr("embedded post")
    if text[0] not in SPEECH_OPENERS and _notice().match(words):
        return "notice"
    if len(text) >= SHORT:
        return ""
    return "caption" if _is_caption(text, words) else "teaser" if _is_teaser(text, words) else ""


def is_label(text: str) -> bool:
    """Whether a line is nothing but words such as `Pročitajte još`."""
    return len(text) < _LONGEST_LABEL and _is_label(text)


@lru_cache(maxsize=1 << 14)
def _is_label(text: str) -> bool:
    return wording(text) in labels() and not _is_sentence(text)


def is_advertisement(text: str) -> bool:
    """Whether a line is the word over an advertisement, after which the text goes on."""
    words = b"oglas", b"reklama", b"marketing", b"advertisement"
    return len(text) < _LONGEST_LABEL and wording(text).strip() in words


def opens_comments(text: str) -> bool:
    return len(text) < _LONGEST_LABEL and bool(_COMMENTS.fullmatch(text))


def _is_sentence(text: str) -> bool:
    return text.endswith((".", "!", "?")) and not text.endswith("..")


def _is_caption(text: str, words: bytes) -> bool:
    if ":" not in text and b"foto" not in words and not words.startswith(b"ilustr"):
        return False
    found = _CAPTION.match(to_latin(text))
    return found is not None and not _reads_as_prose(found["rest"] or "")


def _reads_as_prose(rest: str) -> bool:
    """`Fotografija: umetnost ili zanat?` names no photographer."""
    small_words = sum(word.islower() for word in rest.split())
    return _is_sentence(rest) and small_words >= (3 if rest[0].islower() else 7)


def _is_teaser(text: str, words: bytes) -> bool:
    if words in labels():
        return not _is_sentence(text)
    if not (label := _opening_label().match(words)):
        return False
    length = label[0].count(b" ")
    rest = re.sub(rf"^\W*(?:\w+\s*){{{length}}}", "", text, count=1)
    is_headline = (
        length > 1 and rest.lstrip(f" {SPEECH_OPENERS}")[:1].isupper() and not rest.endswith(".")
    )
    # "Pročitajte: ovo je važno." may be the author speaking.
    is_prose = rest.endswith(".") and rest.lstrip(":>».… ")[:1].islower()
    return is_headline or (rest.startswith((":", ">", "»", "...", "…")) and not is_prose)


@cache
def labels() -> frozenset[bytes]:
    return frozenset(map(wording, phrases("teasers.txt")))


@cache
def _opening_label() -> re.Pattern[bytes]:
    # In reverse order "pročitajte još" comes before "pročitajte".
    return re.compile(b"(?:%b) " % b"|".join(sorted(labels(), reverse=True)))


@cache
def _notice() -> re.Pattern[bytes]:
    return re.compile("|".join(f"(?:{line})" for line in entries("notices.txt")).encode())
