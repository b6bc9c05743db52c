"""From blocks to articles. Wherever it is in doubt that a text goes on, it is cut."""

import re
from dataclasses import dataclass, field
from itertools import takewhile

from corpus_tools.issues import seams
from corpus_tools.issues.blocks import (
    ASIDES,
    Block,
    dateline_in,
    is_closed,
    is_divided,
    is_stray,
    is_sure_dateline,
    runs_on,
)
from corpus_tools.issues.context import are_in_order, settle_kinds
from corpus_tools.issues.habits import Habits
from corpus_tools.issues.lines import Kind
from corpus_tools.issues.vocabulary import Vocabulary
from srstylo.text.transliteration.latin import to_latin
from srstylo.text.wording import plain

_SENTENCE_START = re.compile(r"\W*[A-ZČĆŠŽĐ][a-zčćšžđ ]")


@dataclass
class Cut:
    """An article or a piece of one, with what stands above it and any asides inside it."""

    blocks: list[Block] = field(default_factory=list)
    credits: list[str] = field(default_factory=list)
    has_start: bool = False
    has_end: bool = False

    def of(self, kind: Kind) -> list[Block]:
        return [block for block in self.blocks if block.kind is kind]

    @property
    def text(self) -> str:
        return " ".join(block.text for block in self.of(Kind.TEXT))

    @property
    def last_asides(self) -> list[Block]:
        return list(takewhile(lambda it: it.kind in ASIDES, reversed(self.blocks)))[::-1]


def cuts_of(blocks: list[Block], vocabulary: Vocabulary) -> list[Cut]:
    """Every block is in one cut, in the order given."""
    is_orderly = are_in_order(blocks)
    settle_kinds(blocks, is_orderly, vocabulary)
    cutter = _Cutter([it for it in blocks if it.kind not in ASIDES], is_orderly, vocabulary)
    at = 0
    for block in blocks:
        if block.lines[0].is_divided:
            cutter.close(has_end=is_orderly)
        if block.kind in ASIDES:
            cutter.open.blocks.append(block)
        else:
            cutter.take(at)
            at += 1
    cutter.close(has_end=is_orderly)
    return [cut for cut in (*cutter.closed, cutter.open) if cut.blocks]


class _Cutter:
    """`blocks` are the issue's texts, headings and credits. It takes each by its position."""

    def __init__(self, blocks: list[Block], is_orderly: bool, vocabulary: Vocabulary) -> None:
        self._blocks, self._is_orderly, self._vocabulary = blocks, is_orderly, vocabulary
        self._habits = Habits(blocks, is_orderly, vocabulary)
        self.closed: list[Cut] = []
        self.open = Cut()

    def take(self, at: int) -> None:
        block = self._blocks[at]
        if block.kind is Kind.CREDIT and block.lines[0].kind is not Kind.CREDIT:
            its_text = self.open.text or self._habits.text_below(at)
            if self._habits.is_no_writer(block.credit, its_text):
                block.kind, block.credit = Kind.HEADING, ""
        steps = {Kind.CREDIT: self._credit, Kind.HEADING: self._heading, Kind.TEXT: self._text}
        steps[block.kind](block, at)

    def close(self, has_end: bool) -> None:
        """End the open cut, if it has text. The asides after that text go with the next."""
        if self.open.of(Kind.TEXT):
            asides = self.open.last_asides
            del self.open.blocks[len(self.open.blocks) - len(asides) :]
            jumps = any(it.kind is Kind.JUMP and not _resumes(it) for it in asides[:1])
            self.open.has_end = has_end and not jumps
            self.closed.append(self.open)
            self.open = Cut(asides)

    def _credit(self, block: Block, at: int) -> None:
        cut, is_marked = self.open, block.lines[0].kind is Kind.CREDIT
        if cut.text and not self._habits.is_byline(at):
            is_next = all(it.kind is Kind.RUBBLE for it in cut.last_asides)
            is_its_own = self._is_orderly or (is_next and not is_divided(cut.text))
            cut.blocks.append(block)
            cut.credits += [block.credit] * is_its_own
            self.close(has_end=is_its_own)
        elif not is_marked and self._adds_to_signature(block):
            self.closed[-1].blocks.append(block)
            self.closed[-1].credits.append(block.credit)
        else:
            self.close(has_end=self._is_orderly)
            self.open.blocks.append(block)
            is_trusted = is_marked or self._is_orderly or self._habits.names_below_headlines
            self.open.credits += [block.credit] * bool(block.credit and is_trusted)

    def _adds_to_signature(self, credit: Block) -> bool:
        """A second name, or an agency, on the line below the first."""
        if self.open.blocks or not self.closed or self._habits.names_above_headlines:
            return False
        is_close = not credit.gap or credit.text.endswith(")")
        return is_close and self.closed[-1].blocks[-1].kind is Kind.CREDIT

    def _heading(self, block: Block, at: int) -> None:
        if not self.open.text:
            self.open.has_start |= not self.open.of(Kind.HEADING)
        elif self._is_orderly and self._habits.is_crosshead(at):
            block.kind = Kind.TEXT
        else:
            below = self._blocks[at + 1 : at + 5]
            first = next((it.text for it in below if it.kind is not Kind.HEADING), "")
            self.close(has_end=self._is_orderly or bool(dateline_in(first)))
            # In a scan, a lone heading may as well be a crosshead whose article lies elsewhere.
            is_lone = all(it.kind is Kind.TEXT for it in below[:1])
            self.open.has_start = self._is_orderly or not (is_lone or self._habits.is_crosshead(at))
        self.open.blocks.append(block)

    def _text(self, block: Block, at: int) -> None:
        texts = self.open.of(Kind.TEXT)
        if texts and self._goes_on(texts, block, at):
            if not is_closed(texts[-1].text) and (runs_on(block.text) or block.width):
                block.opens_paragraph = False
        else:
            self.close(has_end=False)
            self._start(block)
        self.open.blocks.append(block)

    def _start(self, block: Block) -> None:
        """Judge whether the open cut's first text is the start of an article."""
        cut = self.open
        if runs_on(block.text) or any(map(_resumes, cut.of(Kind.JUMP))):
            cut.has_start = False
            cut.credits = cut.credits if self._is_orderly else []
        elif cut.credits or dateline_in(block.text):
            cut.has_start = True
        elif not self._is_orderly:
            is_next = all(it.kind is Kind.CAPTION for it in cut.last_asides)
            cut.has_start &= is_next and bool(_SENTENCE_START.match(to_latin(block.text[:9])))

    def _goes_on(self, texts: list[Block], block: Block, at: int) -> bool:
        last, asides = texts[-1], self.open.last_asides
        if any(it.kind is Kind.JUMP for it in asides) or is_stray(last, block):
            return False
        if is_sure_dateline(block.text):  # it may come below a lead, or be a route in a sentence
            return self._is_orderly and (len(texts) == 1 or not (is_closed(last.text) or block.gap))
        if self._is_orderly:
            return True
        is_interrupted = any(it.kind is not Kind.RUBBLE for it in asides)
        if seams.ends_in_a_blot(last.text) or (is_interrupted and not is_divided(last.text)):
            return False
        ahead, is_headed = self._blocks[at : at + 60], self.open.has_start
        return not (block.gap or asides) or seams.goes_on(texts, ahead, is_headed, self._vocabulary)


def _resumes(jump: Block) -> bool:
    """`Nastavak sa 1. strane`, and not `na strani 5`."""
    return bool(re.search(r"\bsa? ", plain(jump.text)))
