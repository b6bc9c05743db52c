"""Leaving in a text only what its author wrote, with a record of the rest."""

import re
from collections.abc import Iterator
from itertools import pairwise

from corpus_tools.articles import Paragraph
from corpus_tools.bylines.sign_offs import remove_sign_offs
from corpus_tools.extract.furniture import CREDIT, SHORT, furniture_kind, labels
from srstylo.messages import tr
from srstylo.text.marks import CLOSING_DOUBLE, DASHES
from srstylo.text.speech import speech_spans
from srstylo.text.wording import wording, wordings

LONG_QUOTATION = 80  # characters

_BRACKETED_CREDIT = re.compile(rf"\({CREDIT}\s*:[^()]{{,80}}\) ?")
# After a sentence, a few words and a colon. Then headlines, which have no full stop, up to the end
# of the paragraph or to the last of them that ends in ! or ?.
_RUN_IN_LABEL = re.compile(rf"[.!?…{CLOSING_DOUBLE}] (\w+(?: \w+){{1,4}}) ?: ")
_HEADLINES = re.compile(r"(?:[^.]|\.(?=\w)|\.{2,}+){1,2000}(?:$|(?<=[!?]) )")
_SOURCE = re.compile(r"\W*(?:Izvor|Извор)\s*:.{,60}$")
_ADVERTISEMENT_LABELS = (b"oglas", b"reklam", b"advert", b"sponsor", b"marketing", b"continues")


def plain_paragraphs(text: str) -> list[Paragraph]:
    """Each line of a text, with the space after it."""
    lines = text.strip().replace("\r\n", "\n").replace("\r", "\n").split("\n")
    pairs = pairwise([*map(str.rstrip, lines), "the end"])
    return [Paragraph(line, gap="\n" if following else "\n\n") for line, following in pairs if line]


def clean_paragraphs(
    paragraphs: list[Paragraph], byline: str, title: str, keep_quotes: bool
) -> tuple[list[Paragraph], list[str]]:
    """The paragraphs, with what is not the author's cut, and sign-offs that add to the byline."""
    marked = list(_with_furniture_cut(paragraphs, title))
    unsigned, sign_offs = remove_sign_offs([it.text for it in marked if not it.cut], byline)
    texts = iter(unsigned)
    cleaned: list[Paragraph] = []
    for paragraph in marked:
        cleaned += [paragraph] if paragraph.cut else _trimmed(paragraph, next(texts), keep_quotes)
    return cleaned, sign_offs


def _with_furniture_cut(paragraphs: list[Paragraph], title: str) -> Iterator[Paragraph]:
    headline, *keys = wordings([title, *(it.text for it in paragraphs if not it.cut)])
    remaining = iter(keys)
    is_first, after_label = len(keys) > 1, False
    for paragraph in paragraphs:
        if paragraph.cut:
            after_label = False
            yield paragraph
            continue
        text, words = paragraph.text, next(remaining)
        if is_first and words == headline:
            cut = "headline"
        elif after_label and len(text) < SHORT and not text.endswith("."):
            cut = "teaser"
        else:
            cut = furniture_kind(text, words)
        is_first = is_first and bool(cut)
        # What follows `REKLAMA` is the text again.
        is_advertisement = words in labels() and any(it in words for it in _ADVERTISEMENT_LABELS)
        after_label = bool(cut) and words in labels() and not is_advertisement
        cut = "advertisement" if cut and is_advertisement else cut
        yield Paragraph(text, cut, paragraph.is_set_apart, b"" if cut else words, paragraph.gap)


def _trimmed(paragraph: Paragraph, unsigned: str, keep_quotes: bool) -> list[Paragraph]:
    """What is left of a paragraph, if anything, and then the pieces cut from it."""
    pieces = []
    if unsigned != paragraph.text:
        pieces.append(Paragraph(paragraph.text.replace(unsigned, "", 1).strip(), "signature"))
    text = unsigned
    if "(" in text:
        pieces += [Paragraph(it.strip(), "caption") for it in _BRACKETED_CREDIT.findall(text)]
        text = _BRACKETED_CREDIT.sub("", text)
    if ": " in text:
        text = _without_run_in_teasers(text, pieces)
    if not keep_quotes:
        text = _without_long_quotations(text, pieces)
    if _SOURCE.match(text):
        return [Paragraph(text, "source"), *pieces]
    if not pieces:
        return [paragraph]
    return [paragraph._replace(text=text, wording=wording(text)), *pieces] if text else pieces


def _without_run_in_teasers(text: str, pieces: list[Paragraph]) -> str:
    """A scraper may join `Pročitajte još: …` to the paragraph before it."""
    for label in reversed(list(_RUN_IN_LABEL.finditer(text))):
        headlines = wording(label[1]) in labels() and _HEADLINES.match(text, label.end())
        if headlines and not headlines[0][0].islower():
            pieces.append(Paragraph(text[label.start(1) : headlines.end()].strip(), "teaser"))
            text = (text[: label.start(1)] + text[headlines.end() :]).rstrip()
    return text


def _without_long_quotations(text: str, pieces: list[Paragraph]) -> str:
    long = [(start, end) for start, end in speech_spans(text) if end - start > LONG_QUOTATION]
    if not long:
        return text
    pieces += [Paragraph(text[start:end], tr("long quotation")) for start, end in long]
    for start, end in reversed(long):
        text = f"{text[:start].rstrip()} {text[end:].lstrip()}"
    text = text.lstrip(f" ,.-{DASHES}").replace(" ,", ",").replace(" .", ".").rstrip()
    return text if re.search(r"\w", text) else ""
