"""A file as an issue: whether it is one, and its articles and leavings."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from corpus_tools.articles import Article, LeftOut, Paragraph
from corpus_tools.issues.blocks import Block, blocks_of, is_closed, is_listing
from corpus_tools.issues.credits import LONGEST, credit_in, labelled_byline, tails
from corpus_tools.issues.cutting import Cut, cuts_of
from corpus_tools.issues.lines import Kind, Line, issue_lines
from corpus_tools.issues.page_heads import day_in_name, with_page_heads
from corpus_tools.issues.vocabulary import Vocabulary
from corpus_tools.mending import mended
from srstylo.corpus.readers.sources import Source
from srstylo.errors import SrstyloError, note
from srstylo.messages import tr
from srstylo.text.spelling.dictionary import cached_dictionary, speller
from srstylo.text.spelling.slips import Mender

_FEWEST_ARTICLES = 3
_SHORTEST = 100  # characters
_GARBLED = 0.3  # of the words
_MOST_PER_CREDIT = 40_000  # characters of an issue. A book has names on their own lines too.
_REASONS = {
    Kind.HEADING: tr("headline"),
    Kind.CREDIT: tr("signature"),
    Kind.CAPTION: tr("caption"),
    Kind.PAGE_HEAD: tr("page head"),
    Kind.JUMP: tr("pointer to another page"),
    Kind.LISTING: tr("listing"),
    Kind.RUBBLE: tr("rubble"),
}
# By whether the start is there, and the end.
_EXTENTS = {
    (True, True): tr("whole"),
    (False, True): tr("end"),
    (True, False): tr("start"),
    (False, False): tr("middle"),
}


class Scan(NamedTuple):
    """A file that may be an issue, with the day that its name gives."""

    name: str
    id: str
    day: str | None
    lines: list[Line]


def scan_of(file: Source, is_sure: bool) -> Scan | None:
    """Nothing, if a quick look shows that the file is no issue."""
    lines = issue_lines(file)
    if not lines or not (is_sure or _has_credits(lines)):
        return None
    return Scan(file.name, file.id, day_in_name(file.id if file.depth else file.label), lines)


def issue_articles(file: Scan, is_sure: bool, mends: bool) -> list[Article | LeftOut]:
    """All that an issue holds, in order, or nothing if the file is no issue."""
    lines, printed_day = with_page_heads(file.lines)
    try:
        knows = speller(cached_dictionary(None))
    except SrstyloError:
        knows = None
    vocabulary = Vocabulary(lines, knows)
    cuts = cuts_of(blocks_of(lines, vocabulary), vocabulary)
    if not (is_sure or _is_issue(cuts, is_dated=bool(printed_day or file.day))):
        return []
    if not knows:
        note("with no spelling dictionary, issues are cut shorter and their slips are not mended")
    texts = (vocabulary.joined(line.text for it in cut.blocks for line in it.lines) for cut in cuts)
    mender = Mender("\n".join(texts)) if knows and mends else None
    issue = _Issue(file, file.day or printed_day, vocabulary, mender)
    return [item for cut in cuts for item in issue.items(cut)]


def _has_credits(lines: list[Line]) -> bool:
    """A quick look, since most files are single articles."""
    found = 0
    for line in lines:
        text = line.text
        if line.kind is Kind.CREDIT or not re.search(r"[^\W\d]{4}[.,]$", text[-5:]):
            ends = [text] * (len(text) <= LONGEST) + [text[start:] for start in tails(text)]
            is_credit = line.kind is Kind.CREDIT or any(map(credit_in, ends))
            found += bool(is_credit or labelled_byline(text))
        if found > 1:
            return True
    return False


def _is_issue(cuts: list[Cut], is_dated: bool) -> bool:
    """Several headed texts of some length, which several people or agencies sign."""
    signed = [cut for cut in cuts if cut.credits and len(cut.text) > 200]
    headed = [cut for cut in signed if cut.of(Kind.HEADING)]
    size = sum(len(cut.text) for cut in cuts)
    needed = max(_FEWEST_ARTICLES - is_dated, size / _MOST_PER_CREDIT)
    return (
        len(headed) >= max(needed, len(signed) / 5) and len({cut.credits[0] for cut in signed}) > 1
    )


class _Issue:
    def __init__(
        self, file: Scan, day: str | None, vocabulary: Vocabulary, mender: Mender | None
    ) -> None:
        self._file, self._day, self._vocabulary, self._mender = file, day, vocabulary, mender

    def items(self, cut: Cut) -> Iterator[Article | LeftOut]:
        """The article, or why the cut is none, and the listings and rubble that came before it."""
        start = next((at for at, it in enumerate(cut.blocks) if it.kind is Kind.TEXT), None)
        loose = (Kind.LISTING, Kind.RUBBLE)
        last = max((at for at, it in enumerate(cut.blocks[:start]) if it.kind in loose), default=-1)
        # A speck or two between a headline and its text is only a paragraph to remove.
        if start is None or sum(len(it.text) for it in cut.blocks[: last + 1]) > 3 * _SHORTEST:
            before = cut.blocks if start is None else cut.blocks[: last + 1]
            is_list = is_listing(" ".join(it.text for it in before))
            yield self._left_out(before, _REASONS[Kind.LISTING if is_list else Kind.RUBBLE])
            cut.blocks = cut.blocks[len(before) :]
        if cut.blocks:
            fault = self._fault(cut)
            yield self._left_out(cut.blocks, fault) if fault else self._article(cut)

    def _fault(self, cut: Cut) -> str | None:
        text = self._vocabulary.joined(line.text for it in cut.of(Kind.TEXT) for line in it.lines)
        # A piece with no start and no name is the likeliest to be made of two.
        if len(text) < _SHORTEST or not (cut.credits or cut.has_start or cut.has_end):
            return tr("fragment")
        if is_listing(text):
            return _REASONS[Kind.LISTING]
        # Two columns read as one have divided words inside their lines.
        crossed = len(re.findall(r"[^\W\d]{2}- [^\W\d]", text)) > max(len(text) / 250, 2)
        is_garbled = crossed or self._vocabulary.unknown_share(text) > _GARBLED
        return _REASONS[Kind.RUBBLE] if is_garbled else None

    def _left_out(self, blocks: list[Block], reason: str) -> LeftOut:
        place = _place(blocks[0].lines[0])
        return LeftOut(f"{self._file.name}:{place}", reason, " ".join(it.text for it in blocks))

    def _article(self, cut: Cut) -> Article:
        own = [it for it in cut.blocks if it.kind in (Kind.TEXT, Kind.HEADING, Kind.CREDIT)]
        first, last = own[0].lines[0], own[-1].lines[-1]
        has_end = cut.has_end and (own[-1].kind is Kind.CREDIT or is_closed(own[-1].text))
        fields = {
            "date": self._day,
            "title": _title(cut) if cut.has_start else None,
            "issue": self._file.id,
            "page": first.page,
            "lines": f"{first.number}-{last.number}",
            "extent": str(_EXTENTS[cut.has_start, has_end]),
        }
        article = Article(
            f"{self._file.name}:{_place(first)}",
            f"{self._file.id}:{_place(first)}",
            "",
            " / ".join(dict.fromkeys(filter(None, cut.credits))),
            fields=fields,
            is_cut_out=True,
            paragraphs=list(self._paragraphs(cut)),
        )
        return mended(article, self._mender) if self._mender else article

    def _paragraphs(self, cut: Cut) -> Iterator[Paragraph]:
        """An aside that broke into a paragraph comes after it."""
        groups: list[list[Block]] = []
        open_paragraph: list[Block] = []
        for block in cut.blocks:
            if block.kind is Kind.TEXT and open_paragraph and not block.opens_paragraph:
                open_paragraph.append(block)
                continue
            groups.append([block])
            open_paragraph = groups[-1] if block.kind is Kind.TEXT else open_paragraph
        for group in groups:
            text = self._vocabulary.joined(line.text for block in group for line in block.lines)
            yield Paragraph(text, _REASONS.get(group[0].kind, ""), gap="\n")


def _place(line: Line) -> str:
    return f"{line.page}.{line.number}" if line.page else str(line.number)


def _title(cut: Cut) -> str | None:
    """Of a kicker, a headline and a standfirst, the headline is the shortest."""
    headings = cut.of(Kind.HEADING)[-3:]
    marked = [it for it in headings if it.lines[0].kind is Kind.HEADING]
    texts = [it.text for it in marked or headings if len(headings) < 2 or not credit_in(it.text)]
    return min(texts, key=lambda it: (" " not in it, len(it)), default=None)
