"""The paragraphs in and around a body: which are the article's, and why each other one is not."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile

from corpus_tools.articles import Paragraph
from corpus_tools.extract.furniture import SHORT, is_advertisement, is_label
from corpus_tools.extract.layout import Layout
from corpus_tools.extract.markup import parse
from corpus_tools.extract.outline import HEADINGS, PROSE, TEXT_TAGS, Box, Line, Outline
from srstylo.messages import tr
from srstylo.text.dates import date_start, is_dateline
from srstylo.text.marks import DOUBLE_QUOTES
from srstylo.text.wording import plain

OUTSIDE = tr("outside the text")
_REPEAT = tr("repeated in the text")
_REASONS = {
    **dict.fromkeys(["teaser", "card"], "teaser"),
    **dict.fromkeys(["date", "source", "byline", "meta"], tr("byline, date or rubric")),
    **dict.fromkeys(["menu", "furniture"], "furniture"),
    "comments": "comment",
    "picture": tr("caption or embedded post"),
    "hidden": "hidden",
    "removed": tr("removed by the profile"),
}
_PICTURE = "img:not([src*=emoji]):not([class*=emoji])"
_EMPHASIS = ("b", "strong", "i", "em")
_EDGE = 3  # lines


def page_paragraphs(layout: Layout, description: str, keep_quotes: bool) -> list[Paragraph]:
    """Every line from the headline to the end of the text, and all prose elsewhere on the page."""
    outline, lines = layout.outline, layout.outline.lines
    found: dict[int, Paragraph] = {}
    for body in layout.bodies:
        start = _text_start(outline, body, layout.headline)
        found.update(enumerate(_in_body(lines[start : body.end], body, keep_quotes), start))
    text = " ".join(paragraph.text for paragraph in found.values() if not paragraph.cut)
    for at in _lead(layout, description):
        # A lead may be only the text's own start, cut short with dots.
        is_repeat = lines[at].text.rstrip(". …[]") in text
        found[at] = Paragraph(lines[at].text, _REPEAT if is_repeat else "")
    for at in range(layout.headline.start, layout.headline.end) if layout.headline else ():
        found.setdefault(at, Paragraph(lines[at].text, "headline"))
    article = range(min(layout.header.start, layout.body.start), layout.bodies[-1].end)
    for at, line in enumerate(lines):
        if at not in found and (at in article or line.prose >= PROSE / 2):
            part = line.part_within(line.box.shared_with(layout.body))
            found[at] = Paragraph(line.text, _REASONS.get(part or "", OUTSIDE))
    return [found[at] for at in sorted(found)]


def fragment_paragraphs(html: str, keep_quotes: bool) -> list[Paragraph]:
    """The paragraphs of HTML that is known to be an article's body."""
    tree = parse(html)
    outline = Outline(tree.body or tree.root, {})
    return list(_in_body(outline.lines, outline.root, keep_quotes))


def _text_start(outline: Outline, body: Box, headline: Box | None) -> int:
    """After the headline, if the body has it inside and little comes before it."""
    if not headline or not body.start < headline.end < body.end:
        return body.start
    before = sum(it.prose for it in outline.lines[body.start : headline.start] if it.is_sentence)
    return headline.end if before < 4 * PROSE else body.start


def _lead(layout: Layout, description: str) -> list[int]:
    """The positions of a lead that stands apart from the body: named, declared, or a sentence."""
    lines = layout.outline.lines
    for box in layout.leads():
        named = range(box.start, box.end)
        if text := [at for at in named if not lines[at].part_within(box) and lines[at].prose]:
            return text if layout.profile else [at for at in text if _may_lead(lines[at])]
    for at in layout.header if layout.headline and not layout.profile else ():
        line = lines[at]
        is_declared = len(line.text) > PROSE / 2 and line.text[:60] == description[:60]
        is_prose = line.text.endswith(".") or is_declared
        if is_prose and _may_lead(line) and not line.part_within(layout.frame):
            return [at]
    return []


def _may_lead(line: Line) -> bool:
    is_summary = line.box.part == "subtitle"
    return (
        not (line.is_link or is_summary) and line.text.count(" ") > 3 and not is_dateline(line.text)
    )


def _in_body(lines: list[Line], body: Box, keep_quotes: bool) -> Iterator[Paragraph]:
    cuts = [_reason(line, body, keep_quotes) for line in lines]
    settings = [_setting(line, body) for line in lines]
    prose: dict[tuple[str, ...], float] = defaultdict(float)
    for line, cut, setting in zip(lines, cuts, settings, strict=True):
        prose[setting] += 0 if cut else line.prose
    usual = max(prose, key=prose.__getitem__, default=())
    running = [at for at, cut in enumerate(cuts) if not cut and settings[at] == usual]
    running = [at for at in running if lines[at].box.tag not in HEADINGS]
    if not running:
        settings, running = [usual] * len(lines), [*range(len(lines))]
    text = "\n".join(lines[at].text for at in running)
    is_under_label = False
    for at, line in enumerate(lines):
        is_apart = settings[at] != usual and not line.is_lead
        is_heading = is_label(line.text) and not (cuts[at] and is_advertisement(line.text))
        is_under_label = at > running[-1] and (is_under_label or is_heading)
        if cuts[at] or is_under_label:
            cut = cuts[at] or "teaser"
        elif is_apart and len(line.text) > PROSE / 2 and line.text.strip(DOUBLE_QUOTES) in text:
            cut = _REPEAT  # a pull quote, or a copy for small screens
        elif _is_under_a_picture(line, body, is_apart):
            cut = "caption"
        elif at < min(running[0] + 2, running[-1]) and _is_dated(
            line, at < running[0] and is_apart
        ):
            cut = _REASONS["date"]
        else:
            cut = ""
        # A closing line with a link or in italics is often a notice, as other pages will show.
        is_notice = at > running[-1] - _EDGE and (line.linked > 0 or _is_emphasised(line))
        yield Paragraph(line.text, cut, is_apart or is_notice)


def _is_dated(line: Line, is_over_the_text: bool) -> bool:
    """Inside the text a date needs an hour or a weekday, since a diary has dates of its own."""
    if is_over_the_text and not line.is_sentence and date_start(plain(line.text[:30])) == 0:
        return True
    return is_dateline(line.text, needs_time=not is_over_the_text)


def _reason(line: Line, body: Box, keep_quotes: bool) -> str:
    if part := line.part_within(body):
        return _REASONS[part]
    if line.is_link:
        return "link"
    if line.box.tag == "h1" and line.box.start == body.start:
        return "headline"
    if not keep_quotes:
        quotes = (box for box in line.box.upwards() if box.tag == "blockquote")
        if any(len(quote.node.text().strip()) > PROSE for quote in quotes):
            return tr("long quotation")
    return ""


def _setting(line: Line, body: Box) -> tuple[str, ...]:
    """The classes around a line inside the body. Bare tags, lists and quotations are anyone's."""
    names = []
    for box in line.box.upwards():
        if box is body:
            break
        if box.classes and (box.tag == "p" or box.tag not in TEXT_TAGS):
            names.append(box.selector)
    return tuple(names)


def _is_under_a_picture(line: Line, body: Box, is_apart: bool) -> bool:
    """Whether a short line shares a box with a picture and little else."""
    is_prose = len(line.text) > SHORT or (line.is_sentence and not is_apart)
    if is_prose or line.box.tag in TEXT_TAGS - {"p"}:
        return False
    small = takewhile(lambda box: box is not body and box.end - box.start < 3, line.box.upwards())
    return any(box.tag != "p" and box.node.css_first(_PICTURE) for box in small)


def _is_emphasised(line: Line) -> bool:
    first = line.box.node.first_child
    return first.tag in _EMPHASIS and 2 * len(first.text()) > len(line.text) > PROSE / 2
