"""What the blocks of an issue show of each other: whether they are in order, and what each is."""

import re
from itertools import pairwise

from corpus_tools.issues.blocks import (
    ASIDES,
    Block,
    is_closed,
    is_programme,
    is_stray,
    is_sure_dateline,
    runs_on,
)
from corpus_tools.issues.lines import Kind
from corpus_tools.issues.vocabulary import Vocabulary
from srstylo.text.marks import DASHES

_DISORDER = 0.005  # signs of it to a block of text
_LONGEST_QUESTION, _LONGEST_STANDFIRST = 100, 400
_STATEMENT = re.compile(r"\w{3}\.(?!\.)|:$|(?<!\.)\.\W?$")
_CAPTION = re.compile(r".[a-zа-шčćšžđ][^:;]{1,43}[:;] ")  # Na straži: Vojnik kod mosta


def are_in_order(blocks: list[Block]) -> bool:
    """Whether the texts follow each other whole.

    In most scans they do not: columns are out of order and headlines astray. Rubble shows it, and
    texts that begin in the middle, and more faintly sentences with a gap in them.
    """
    signs = sum(it.kind is Kind.RUBBLE and len(set(it.text)) > 2 for it in blocks) / 2
    for above, block in pairwise(it for it in blocks if it.kind not in ASIDES):
        if block.kind is Kind.TEXT and is_stray(above, block):
            signs += 1
        # Where pages are marked, such a gap is only the foot of a column.
        elif block.width and block.gap and runs_on(block.text) and not block.lines[0].page:
            signs += 0.1
    return signs <= max(_DISORDER * sum(it.kind is Kind.TEXT for it in blocks), 0.9)


def settle_kinds(blocks: list[Block], is_orderly: bool, vocabulary: Vocabulary) -> None:
    """Change the kind of each block that its neighbours show to be something else."""
    blocks = [it for it in blocks if it.kind is not Kind.PAGE_HEAD or not is_orderly]
    edge = Block(Kind.CREDIT, [])
    for before, block, after in zip([edge, *blocks], blocks, [*blocks[1:], edge], strict=False):
        if block.lines[0].kind is not Kind.TEXT:
            continue
        goes_on = after.kind is Kind.TEXT and runs_on(after.text)
        match block.kind:
            case Kind.TEXT if not goes_on and _is_heading(before, block, after, is_orderly):
                block.kind = Kind.HEADING
            case Kind.HEADING if Kind.CAPTION in (before.kind, after.kind) and _CAPTION.match(
                block.text
            ):
                block.kind = Kind.CAPTION
            case Kind.HEADING if goes_on and _is_column_foot(before, block, is_orderly):
                block.kind = Kind.TEXT
            case Kind.HEADING if _is_unlisted_name(before, block, after, vocabulary):
                block.kind, block.credit = Kind.CREDIT, block.text
            case Kind.LISTING if not is_programme(block.text) and (
                is_orderly or _is_in_prose(before, block, after)
            ):
                block.kind = Kind.TEXT


def _is_heading(before: Block, block: Block, after: Block, is_orderly: bool) -> bool:
    """A headline that asks or exclaims, or a standfirst, which has no full stop."""
    text, has_gap_below = block.text, bool(after.lines and after.gap)
    if is_sure_dateline(text) or runs_on(text):
        return False
    if text[-1].isalnum() and before.kind is Kind.HEADING and has_gap_below:
        return len(text) < _LONGEST_STANDFIRST
    if len(text) >= _LONGEST_QUESTION or _STATEMENT.search(text) or text[0] in f"{DASHES}-":
        return False
    is_first = before.kind in (Kind.CREDIT, Kind.PAGE_HEAD, Kind.RUBBLE)
    is_alone = block.opens_paragraph and is_closed(before.text)
    if is_orderly:
        is_placed = is_first or is_alone
    else:  # a question that no answer follows
        is_answered = after.text.startswith(tuple(f"{DASHES}-"))
        is_placed = has_gap_below and (is_first or (is_alone and block.gap > 0 and not is_answered))
    return after.opens_paragraph and (is_placed or is_sure_dateline(after.text))


def _is_column_foot(before: Block, block: Block, is_orderly: bool) -> bool:
    """Whether a seeming heading is the start of the sentence that runs on below it."""
    if before.kind is Kind.TEXT:
        return not block.gap or (is_orderly and not is_closed(before.text))
    return is_orderly and before.kind in (Kind.HEADING, Kind.CREDIT)


def _is_in_prose(before: Block, listing: Block, after: Block) -> bool:
    """A line-up, or a sentence full of names."""
    is_joined = before.kind is Kind.TEXT and (not listing.gap or not is_closed(before.text))
    return is_joined or (after.kind is Kind.TEXT and not after.gap)


def _is_unlisted_name(before: Block, block: Block, after: Block, vocabulary: Vocabulary) -> bool:
    words = block.text.split()
    is_shaped = 1 < len(words) < 4 and all(it.istitle() and it.isalpha() for it in words)
    is_placed = before.kind is Kind.TEXT and is_closed(before.text) and after.kind is not Kind.TEXT
    return is_shaped and is_placed and not all(map(vocabulary.is_common, words))
