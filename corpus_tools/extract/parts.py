"""What a box is going by what it holds, where its name says nothing or misleads."""

import re
from collections import Counter
from itertools import islice, takewhile

from corpus_tools.bylines.classification import is_labelled
from corpus_tools.extract.furniture import is_label, opens_comments
from corpus_tools.extract.outline import HEADINGS, PROSE, Box, Line, Outline

SUMMARY = 500  # characters; a teaser says no more than this of its article
_LISTS = ("ul", "ol", "table", "tbody")  # one link among their items is no headline
_SMALL_PARTS = ("date", "source", "byline", "meta", "lead", "picture")


def correct_parts(outline: Outline, headline: Box | None) -> None:
    """Name the teasers and comments that have no name, and disbelieve the names of wrappers."""
    lines, start = outline.lines, headline.end if headline else 0
    around_headline = set(headline.upwards()) if headline else set()
    is_in_article = any(box.tag == "article" for box in around_headline)
    leads_away = [_is_linked_headline(line) for line in lines]
    paragraphs = Counter(line.box.parent for line in lines if line.prose > PROSE)
    wrappers = _wrappers(lines[start:], paragraphs)
    for box in outline.boxes[1:]:
        size = box.end - box.start
        if box in around_headline or box in wrappers:
            box.part = "body" if box.part == "body" else None
        elif size > 1 and box.part is None and box.tag not in ("p", "blockquote"):
            first = lines[box.start]
            if box.tag == "article" and is_in_article and first.box.tag == "h1":
                box.part = "teaser"  # the next article, loaded under this one
            elif first.box is not box and paragraphs[box] < 2 and is_label(first.text):
                box.part = "teaser" if _is_list(outline.lines_in(box)) else None
            elif size < 8 and box.tag not in _LISTS and any(leads_away[box.start : box.end]):
                box.part = "card" if _is_card(outline.lines_in(box)) else None
    _name_comments(outline, start, paragraphs)
    _name_captions(outline, start)


def _wrappers(lines: list[Line], paragraphs: Counter[Box | None]) -> set[Box]:
    """Boxes with more text than a caption or a date has, and a `sidebar` with the first text."""
    texts = [box for box, count in paragraphs.items() if box and count > 3]
    wrappers = {outer for box in texts for outer in box.upwards() if outer.part in _SMALL_PARTS}
    for line in islice((it for it in lines if it.prose > PROSE / 2 and it.is_sentence), 3):
        around = list(line.box.upwards())
        if text := next((box for box in around if box in texts or box.part == "body"), None):
            return wrappers | {box for box in text.upwards() if box.part == "furniture"}
    return wrappers


def _name_comments(outline: Outline, start: int, paragraphs: Counter[Box | None]) -> None:
    """After the text, all that follows a heading such as `Komentari (3)` in its box."""
    sentences = 0
    for at, line in enumerate(outline.lines[start:], start):
        sentences += line.is_sentence
        if sentences < 2 or line.linked or not opens_comments(line.text):
            continue
        section = next((box for box in line.box.upwards() if box.end > at + 1), None)
        if section and (
            line.box.tag in HEADINGS or (section.start == at and not paragraphs[section])
        ):
            for box in outline.boxes:
                if box.parent is section and box.start >= at and box.part != "body":
                    box.part = "comments"
            return


def _name_captions(outline: Outline, start: int) -> None:
    """A name under a picture is who is in it or who took it, unless it is the page's only name.

    An author's portrait stands before the text or after it, and never in its midst.
    """
    lines = outline.lines
    text = [
        at for at in range(start, len(lines)) if lines[at].is_sentence and lines[at].prose > PROSE
    ]
    named = [
        box for box in outline.boxes if box.part in ("byline", "source") and box.end > box.start
    ]
    for box in named:
        small = list(takewhile(lambda it: it.end - it.start < 3, box.upwards()))[1:]
        frame = next((it for it in small if it.node.css_first("img")), None)
        if (
            not frame
            or box.node.css_first("img")
            or any(it.part in ("byline", "meta") for it in small)
        ):
            continue
        story = frame.parent
        around = [
            at
            for at in text
            if story and story.start <= at < story.end and not lines[at].part_within(story)
        ]
        is_amid_text = bool(around) and around[0] < frame.start and frame.end <= around[-1]
        is_signed_elsewhere = re.search("signature|potpis", box.classes) and any(
            not frame.holds(it) and (it.part == "byline" or is_labelled(lines[it.start].text))
            for it in named
        )
        if is_amid_text or (is_signed_elsewhere and not is_labelled(lines[box.start].text)):
            box.part = "picture"


def _is_linked_headline(line: Line) -> bool:
    return line.is_link and line.text.count(" ") > 1 and line.box.part in (None, "teaser")


def _is_list(lines: list[Line]) -> bool:
    """Whether what follows a label is not simply more of the text, as after `Oglas`."""
    return any(line.is_link for line in lines) or sum(line.prose for line in lines) < SUMMARY


def _is_card(lines: list[Line]) -> bool:
    """A linked headline, and after it at most one paragraph."""
    link = next(at for at, line in enumerate(lines) if _is_linked_headline(line))
    prose = [at for at, line in enumerate(lines) if line.prose >= PROSE / 2]
    is_short = sum(len(line.text) - line.linked for line in lines) < SUMMARY
    return is_short and len(prose) < 2 and link < min(prose, default=3)
