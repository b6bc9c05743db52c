"""Finding the box that holds an article's text: much prose, soon after the headline."""

from collections import defaultdict

from corpus_tools.extract.furniture import furniture_kind, is_advertisement
from corpus_tools.extract.outline import PROSE, Box, Line, Outline
from srstylo.text.wording import wording

# What prose counts for. Names mislead, so none of it counts for nothing.
_IN_COMMENTS, _IN_CLUTTER, _IN_NAMED_BODY, _ABOVE_HEADLINE = 0.02, 0.1, 2, 0.2
_ALONE = 0.5  # a box with one paragraph is more often a lead or a notice than a whole text
# A line counts for half once this many characters have come between it and the headline.
_HALVING_CHARACTERS = 1500
# A wider box is the body if it adds this share to the prose.
_WORTH_WIDENING = 0.4
_A_NOTE = 300  # characters; this much beside a text may be only a note on its author or its site


def find_body(outline: Outline, headline: Box | None, usual_path: str = "") -> Box | None:
    """The box with the text. `usual_path` is where the site's other pages have theirs."""
    start = headline.end if headline else 0
    for box in outline.boxes if usual_path else []:
        if box.end > max(box.start, start) and box.path == usual_path:
            return box
    weights = _weights(outline)
    scores = _scores(outline, headline, weights)
    # An advertisement or a picture may cut the text into several boxes of one kind.
    totals: dict[object, float] = defaultdict(float)
    for box, score in scores.items():
        totals[box.kind] += score if weights[box] >= 1 else 0
    ranked = sorted(scores, key=lambda box: totals[box.kind] + scores[box], reverse=True)
    heart = next((box for box in ranked if not _is_a_notice(outline.lines_in(box))), None)
    return heart and _widened(outline, heart, start if start <= heart.end else 0)


def _is_a_notice(lines: list[Line]) -> bool:
    return len(lines) == 1 and bool(furniture_kind(lines[0].text, wording(lines[0].text)))


def _scores(
    outline: Outline, headline: Box | None, weights: dict[Box | None, float]
) -> dict[Box, float]:
    scores: dict[Box, float] = defaultdict(float)
    start, between = headline.end if headline else 0, 0.0
    for at, line in enumerate(outline.lines):
        weight = weights[line.box]
        if line.prose:
            nearness = _ABOVE_HEADLINE if at < start else 1 / (1 + between / _HALVING_CHARACTERS)
            scores[line.container] += line.prose * weight * nearness
        if headline and at >= start:
            between += min(weight, 1) * (len(line.text) + line.linked)
    return {box: it * (_ALONE if box.end - box.start == 1 else 1) for box, it in scores.items()}


def _weights(outline: Outline) -> dict[Box | None, float]:
    weights: dict[Box | None, float] = {None: 1}
    for box in outline.boxes:
        weight = weights[box.parent]
        if box.part == "body":
            weight = min(weight * _IN_NAMED_BODY, _IN_NAMED_BODY)
        elif box.part:
            weight = min(weight, _IN_COMMENTS if box.part == "comments" else _IN_CLUTTER)
        weights[box] = weight
    return weights


def _widened(outline: Outline, heart: Box, top: int) -> Box:
    """Take in the boxes around the heart while they add to the text. It starts at line `top`."""
    body, lines = heart, outline.lines
    have = sum(line.prose for line in outline.lines_in(heart) if not line.part_within(heart))
    for outer in heart.upwards():
        before, after = lines[max(outer.start, top) : body.start], lines[body.end : outer.end]
        added = [line for line in before + after if not line.part_within(outer)]
        more = sum(line.prose for line in added if _continues(line, heart))
        # A lead is found wherever it stands, and so is no reason to take in the rest.
        has_headline = outer.start < top
        opening = next((it for it in added if it.prose >= PROSE / 2 and it.is_sentence), None)
        lead = opening if has_headline and opening in before else None
        added = [line for line in added if line is not lead and not line.is_lead]
        prose = sum(line.prose for line in added if line.prose >= PROSE / 2)
        other = sum(len(line.text) for line in added) - prose
        if body.part == "body" or not outer.parent:  # only far more text outweighs these signs
            adds_much = prose - other > max(have, 2 * _A_NOTE)
        elif outer.part == "body":
            adds_much = prose + PROSE > other
        else:
            adds_much = prose - other > max(_WORTH_WIDENING * have, _A_NOTE * has_headline)
        if adds_much or sequel(outline, body, outer, has_headline) or more > max(other, PROSE / 2):
            body, have = outer, have + prose
        if has_headline or outer.tag in ("article", "main"):
            break
    return body


def sequel(outline: Outline, body: Box, outer: Box, has_headline: bool) -> list[Line]:
    """The plain paragraphs that carry an article on in a further box, as after an advertisement."""
    is_article = any(box.tag == "article" for box in outer.upwards())
    if body.tag == "article" or not (is_article or (has_headline and outer.parent)):
        return []
    lines = outline.lines[body.end : outer.end]
    after = [line for line in lines if not line.part_within(outer)]
    paragraphs = [
        line
        for line in after
        if line.box.tag == "p"
        and line.is_sentence
        and line.prose >= PROSE
        and not furniture_kind(line.text, wording(line.text))
    ]
    prose = sum(len(line.text) for line in paragraphs)
    if sum(len(line.text) for line in after) > 1.5 * prose or not paragraphs:
        return []
    # One paragraph may be a note on the author, unless an advertisement is all that parts it.
    between = lines[: lines.index(paragraphs[0])]
    is_interrupted = bool(between) and all(is_advertisement(it.text) for it in between)
    return after if len(paragraphs) > 1 or is_interrupted else []


def _continues(line: Line, heart: Box) -> bool:
    box = line.container
    if box.part == heart.part == "body" or box.kind == heart.kind:
        return True
    # One class may serve every box on a page, so the boxes around the two must not differ.
    parents = [it.parent for it in (box, heart) if it.parent and it.parent.classes]
    is_alike = len(parents) < 2 or all(parent.part == "body" for parent in parents)
    return bool(box.classes) and box.classes == heart.classes and is_alike
