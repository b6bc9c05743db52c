"""The page that `reuse` writes."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import groupby

from srstylo.corpus.fields import date_or_year
from srstylo.exploration.reuse_results import Borrowing, Excerpt, Reuse
from srstylo.messages import joined, plural, tr
from srstylo.report.layout import Prose, Report, Section, SideBySide, layout
from srstylo.tables import filled
from srstylo.text.locating import find_words
from srstylo.text.spans import Located
from srstylo.text.wording import plain

_PAIRS, _PASSAGES, _ROWS = 30, 3, 500
_LONGEST, _CONTEXT = 2500, 120  # characters
_SHARED, _CHANGED = 0.6, -1.0


@layout.register
def _page(found: Reuse) -> Report:
    shown = filled([found.most_borrowed_table(), found.authors_table().head(_PAIRS)])
    rest = filled(found.table(name).head(_ROWS) for name in ("results", "passages"))
    sections = [Section(tr("How much is borrowed"), "", shown, rest)]
    passages = [
        one
        for pair in found.pairs[:_PAIRS]
        for one in sorted(pair, key=lambda it: -it.words)[:_PASSAGES]
    ]
    if passages:
        text = tr(
            "Shared words are blue, and those that differ are orange and underlined. Passages "
            "shown: {shown:,} of {n:,}, from the texts that share most.",
            shown=len(passages),
            n=len(found.passages),
        )
        sections.append(Section(tr("Side by side"), text, [*map(_side_by_side, passages)]))
    return Report(tr("Who copied from whom"), sections, found.summary)


def _side_by_side(passage: Borrowing) -> SideBySide:
    sides = passage.source, passage.copy
    words = [find_words(side.text[:_LONGEST]) for side in sides]
    first, second = ([plain(word.text) for word in own] for own in words)
    blocks = SequenceMatcher(None, first, second, autojunk=False).get_matching_blocks()
    prose = []
    for at, side in enumerate(sides):
        shared = {block[at] + step for block in blocks for step in range(block.size)}
        facts = filter(None, [side.id, side.sample.author, date_or_year(side.sample.document)])
        prose.append(Prose(" · ".join(facts), [*_marked(side, words[at], shared)]))
    size = plural("{n:,} word", "{n:,} words", passage.words)
    names = (" → " if passage.is_dated else " ↔ ").join(side.id for side in sides)
    doubt = "" if passage.is_dated else tr("Dates do not show which of the two is earlier.")
    return SideBySide(joined([names, size], ", "), prose, doubt)


def _marked(side: Excerpt, words: list[Located], shared: set[int]) -> Iterator[tuple[str, float]]:
    """The passage, or the start of a long one, with a little of the text around it."""
    text, is_cut = side.sample.document.text, side.end - side.start > _LONGEST
    before = text[max(side.start - _CONTEXT, 0) : side.start]
    yield f"… {before.partition(' ')[2]}" if side.start > _CONTEXT else before, 0
    done = side.start
    for is_shared, run in groupby(range(len(words) - is_cut), shared.__contains__):
        own = [words[at] for at in run]
        start, end = side.start + own[0].start, side.start + own[-1].end
        yield text[done:start], 0
        yield text[start:end], _SHARED if is_shared else _CHANGED
        done = end
    after = "" if is_cut else text[done : done + _CONTEXT]
    yield f"{after.rpartition(' ')[0]} …" if done + len(after) < len(text) else after, 0
