"""Whether a text goes on across a gap in a scan, where anything may come next."""

import re
from itertools import takewhile

from corpus_tools.issues.blocks import Block, dateline_in, is_closed, is_divided, runs_on
from corpus_tools.issues.credits import tails
from corpus_tools.issues.lines import Kind
from corpus_tools.issues.vocabulary import NO_STRANGER, Vocabulary

_OTHER_COLUMN = 1.3  # times as wide
_FEW_WORDS = 250  # characters. Less says nothing of a subject.


def goes_on(
    texts: list[Block], ahead: list[Block], is_headed: bool, vocabulary: Vocabulary
) -> bool:
    """Whether the first of the blocks `ahead` continues these `texts`.

    The sentence must fit, the column keep its width, and the words stay on the subject.
    """
    above, block = texts[-1].text, ahead[0]
    if is_divided(above):
        return vocabulary.halves_fit(above, block.text)
    width = next((it.width for it in reversed(texts) if it.width), 0)
    if width and block.width and not 1 / _OTHER_COLUMN < width / block.width < _OTHER_COLUMN:
        return False
    if dateline_in(block.text) or not _sentence_fits(above, block.text, vocabulary):
        return False
    text = " ".join(it.text for it in texts)[-3000:]
    # A few lines with no headline may be a caption, or another text's last.
    return (is_headed and len(text) < _FEW_WORDS) or any(
        len(below) < _FEW_WORDS or vocabulary.likeness(text, below) >= NO_STRANGER
        for below in _stretches(ahead, is_headed)
    )


def ends_in_a_blot(text: str) -> bool:
    """A few capitals or a bracket after the last sentence: a signature that cannot be read."""
    tail = next((text[start:] for start in tails(text) if len(text) - start < 14), "")
    letters = "".join("A" if it.isupper() else "a" if it.islower() else " " for it in tail)
    return tail[:1] in ("(", "[", "{") or (letters.count("A") > 1 and "aaa" not in letters)


def _sentence_fits(above: str, below: str, vocabulary: Vocabulary) -> bool:
    first = re.search(r"[^\W\d_]+", below)
    if runs_on(below):
        return not is_closed(above) and bool(first and vocabulary.is_word(first[0]))
    is_name = (
        above[-1].islower() and first and not (first.start() or vocabulary.is_common(first[0]))
    )
    return is_closed(above) or above.endswith(":") or bool(is_name)


def _stretches(ahead: list[Block], is_headed: bool) -> list[str]:
    """The text up to the next gap between sentences, and all of it if a signature ends it.

    From a headline to a signature, one paragraph may well stray from the subject.
    """
    first, *texts = takewhile(lambda it: it.kind is Kind.TEXT, ahead)
    stretches = [[first, *takewhile(lambda it: not it.gap or runs_on(it.text), texts)]]
    if is_headed and any(it.kind is Kind.CREDIT for it in ahead[len(texts) + 1 :][:1]):
        stretches.append([first, *texts])
    return [" ".join(it.text for it in stretch) for stretch in stretches]
