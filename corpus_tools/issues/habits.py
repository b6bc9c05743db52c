"""How one issue sets its names and headlines, and what follows for a doubtful one."""

import re
from collections import Counter
from itertools import takewhile

from corpus_tools.bylines.names import has_surname_ending
from corpus_tools.issues.blocks import Block, is_closed, is_sure_dateline
from corpus_tools.issues.credits import writer_in
from corpus_tools.issues.lines import Kind
from corpus_tools.issues.vocabulary import NO_STRANGER, ONE_SUBJECT, Vocabulary
from srstylo.text.wording import plain

_ALWAYS_SIGNED = 8  # articles. It takes so many to show that an issue signs them all.
_NEAR = 60  # blocks


class Habits:
    """`blocks` are the issue's texts, headings and credits. Methods take a position among them."""

    def __init__(self, blocks: list[Block], is_orderly: bool, vocabulary: Vocabulary) -> None:
        self._blocks, self._is_orderly, self._vocabulary = blocks, is_orderly, vocabulary
        self._text = " ".join(it.text for it in blocks if it.kind is Kind.TEXT)
        self._credits = Counter(it.credit for it in blocks)
        kinds = [None, *(it.kind for it in blocks), None]
        places = list(zip(kinds, kinds[1:], kinds[2:], strict=False))  # above, itself and below
        named = {at: places[at] for at, it in enumerate(blocks) if writer_in(it.credit)}
        tops = sum(it == (Kind.HEADING, Kind.CREDIT, Kind.TEXT) for it in named.values())
        self.names_below_headlines = tops > sum(it[0] is Kind.TEXT for it in named.values())
        # Between a text and the next headline, a name could belong to either. The ends tell.
        self._ends_signed = is_orderly and kinds[-2] is Kind.CREDIT
        starts_signed = is_orderly and 0 in named and kinds[2] is Kind.HEADING
        self.names_above_headlines = starts_signed and not self._ends_signed
        capitals = sum(blocks[at].credit.isupper() for at in named)
        self._signs_in_capitals = is_orderly or 2 * capitals > len(named)
        self._headline_forms = Counter(
            _form(block)
            for block, (above, kind, below) in zip(blocks, places, strict=True)
            if kind is Kind.HEADING
            and (above is Kind.CREDIT or (self.names_below_headlines and below is Kind.CREDIT))
        )
        new_subjects = sum(
            self._looks_like_a_headline(block)
            and not is_closed(block.text)
            and self._likeness(at) < NO_STRANGER
            for at, block in enumerate(blocks)
            if is_orderly and places[at] == (Kind.TEXT, Kind.HEADING, Kind.TEXT)
        )
        # Where some articles are unsigned, a shared subject does not show a shared writer.
        self._has_unsigned = is_orderly and (
            len(named) < _ALWAYS_SIGNED or new_subjects > len(named) / 20
        )

    def is_byline(self, at: int) -> bool:
        """Whether a credit that follows a text belongs to the next one."""
        credit, *rest = self._blocks[at : at + 2]
        if not rest or credit.text.endswith(")") or rest[0].lines[0].is_divided:
            return False
        if not credit.credit or plain(credit.text).startswith("pise"):
            return rest[0].kind is Kind.TEXT or not (self._ends_signed or credit.gap < rest[0].gap)
        return self.names_above_headlines and rest[0].kind is Kind.HEADING

    def is_no_writer(self, credit: str, its_text: str) -> bool:
        """A photographer's name is set in other type, and a caption's is in the text as well."""
        if not (name := writer_in(credit)):
            return False
        words, is_full = name.split(), "." not in name
        is_phrase = is_full and all(map(self._vocabulary.is_common, words[-2:]))
        if name.isupper() and (is_phrase or not self._signs_in_capitals):
            return True
        if self._credits[credit] > 1:
            return False
        # Sampras or Bouvi is hardly the name of both the writer and someone in the text.
        surname = "" if has_surname_ending(words[-1]) else words[-1]
        is_a_subject = not self._is_orderly and self._text.count(f" {surname} ") > 2
        if surname and (is_a_subject or f" {surname}" in its_text):
            return True
        if not is_full:
            return False
        in_any_case = r"\w* ".join(re.escape(word[:-1]) for word in words)
        is_in_the_news = not self._is_orderly and len(re.findall(in_any_case, self._text)) > 2
        return is_in_the_news or bool(re.search(in_any_case, its_text, re.IGNORECASE))

    def is_crosshead(self, at: int) -> bool:
        """Whether a heading that follows a text stands inside its article."""
        heading, *rest = self._blocks[at : at + 3]
        if not rest or heading.lines[0].kind is Kind.HEADING:
            return False
        if rest[0].kind is Kind.CREDIT:
            # A last line with no full stop, or a headline above its byline.
            is_last = len(rest) < 2 or rest[1].kind is Kind.HEADING
            return is_last and not (self.names_above_headlines or self.names_below_headlines)
        if rest[0].kind is Kind.TEXT and is_sure_dateline(rest[0].text):
            return False
        if not self._looks_like_a_headline(heading):
            return True
        if is_closed(heading.text):  # more often a question in an interview than a headline
            return self._likeness(at) >= (ONE_SUBJECT if self._has_unsigned else NO_STRANGER)
        return not self._has_unsigned and self._likeness(at) >= ONE_SUBJECT

    def text_below(self, at: int) -> str:
        """The text that comes next, up to the first thing that is not text."""
        texts: list[str] = []
        for block in self._blocks[at + 1 : at + _NEAR]:
            if block.kind is Kind.TEXT:
                texts.append(block.text)
            elif texts or block.kind is Kind.CREDIT:
                break
        return " ".join(texts)

    def _looks_like_a_headline(self, heading: Block) -> bool:
        forms = self._headline_forms
        is_known = self._is_orderly and forms.total() > 1
        return not is_known or forms[_form(heading)] > forms.total() / 8

    def _likeness(self, at: int) -> float:
        """Of the texts above and below a heading."""
        near = reversed(self._blocks[max(at - _NEAR, 0) : at])
        above = " ".join(it.text for it in takewhile(lambda it: it.kind is not Kind.CREDIT, near))
        below = f"{self._blocks[at].text} {self.text_below(at)}"
        return self._vocabulary.likeness(above[:3000], below)


def _form(heading: Block) -> tuple[Kind, bool, int]:
    return heading.lines[0].kind, heading.text.isupper(), heading.gap
