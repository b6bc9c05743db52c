"""One page taken apart: by a site's profile if one fits, and otherwise by its prose and names."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice, takewhile

from corpus_tools.extract.body import find_body, sequel
from corpus_tools.extract.headline import find_headline
from corpus_tools.extract.markup import PART_OF_TAG, Node, said
from corpus_tools.extract.outline import CLUTTER, Box, Line, Outline
from corpus_tools.extract.parts import SUMMARY, correct_parts
from corpus_tools.extract.site_profiles import SiteProfile
from srstylo.text.dates import is_update

_LABEL = 40  # characters
_NEAR = 3  # lines; a date or a byline may stand this far over the headline, or into the text
# The part that each selector of a profile stands for. The last to match an element counts.
_PROFILE_PARTS = {"section": "meta", "title": "meta", "date": "date", "byline": "byline"}
_PROFILE_PARTS |= {"remove": "removed", "lead": "lead", "body": "body"}


class Layout:
    """A page's `outline`, its `headline`, and its `bodies`: one, unless a profile finds more."""

    def __init__(
        self, tree: Node, titles: Sequence[str], profile: SiteProfile | None, usual_path: str = ""
    ) -> None:
        self.profile = profile
        selectors = {key: getattr(profile, key, "") for key in _PROFILE_PARTS}
        found = {key: tree.css(css) for key, css in selectors.items() if css}
        parts = {node.mem_id: _PROFILE_PARTS[key] for key in found for node in found[key]}
        self.outline = Outline(tree.body or tree.root, parts)
        boxes = {box.node.mem_id: box for box in self.outline.boxes} if found else {}
        self._selected = {
            key: [boxes[node.mem_id] for node in nodes if node.mem_id in boxes]
            for key, nodes in found.items()
        }
        self.headline = find_headline(self.outline, titles)
        correct_parts(self.outline, self.headline)
        if profile:
            self.bodies = self._selected_bodies()
        else:
            body = find_body(self.outline, self.headline, usual_path)
            self.bodies = [body] if body else []

    def _selected_bodies(self) -> list[Box]:
        """The fullest of the profile's bodies, with those beside it."""
        sizes = {
            box: sum(len(line.text) for line in self.outline.lines_in(box))
            for box in self._selected["body"]
            if box.end > box.start
        }
        fullest = max(sizes, key=sizes.__getitem__, default=None)
        return [box for box in sizes if fullest and box.parent is fullest.parent]

    def add_sequel(self) -> None:
        """Take in the boxes after the profile's body that carry its text on."""
        last = self.bodies[-1]
        if outer := last.parent:
            has_headline = bool(self.headline and outer.holds(self.headline))
            lines = sequel(self.outline, last, outer, has_headline)
            boxes = (box for line in lines for box in line.box.upwards() if box.parent is outer)
            self.bodies += dict.fromkeys(boxes)

    @property
    def body(self) -> Box:
        return self.bodies[0]

    @cached_property
    def frame(self) -> Box:
        """What holds both headline and text. A name outside it may be any columnist's."""
        around = (box for box in self.body.upwards() if box.tag in ("article", "main"))
        article = next(around, None)
        if self.headline:
            return self.headline.shared_with(article or self.body)
        return article or self.body.parent or self.body

    @cached_property
    def header(self) -> range:
        """The positions of the lines between the headline and the body."""
        start = self.headline.end if self.headline else self.frame.start
        return range(start, self.body.start)

    def leads(self) -> list[Box]:
        """What is named for a lead and stands before the text."""
        named = self._selected.get("lead") or self._in_frame("lead")
        return [box for box in self._nearest(named) if box.start < box.end <= self.body.start]

    def lines_by_headline(self) -> list[Line]:
        """The lines under the headline and just over it, which may be a byline or a date."""
        if not self.headline:
            return []
        lines, start, end = self.outline.lines, self.headline.start, self.headline.end
        below = lines[end : max(self.body.start, end) + _NEAR]
        above = lines[max(start - _NEAR, 0) : start][::-1]
        near = below + [line for line in above if self._is_by_frame(line.box)]
        return [line for line in near if self.is_own(line.box)]

    def shown(self, part: str) -> list[str]:
        """What the page shows for a part, best first: by the profile, then nearest to the text."""
        if selected := self._said(self._selected.get(part, [])):
            return selected
        if part == "title":
            lines = self.outline.lines_in(self.headline) if self.headline else []
            return [" ".join(line.text for line in lines)]
        return [] if self.profile and part == "source" else self._said(self._in_frame(part))

    def _in_frame(self, part: str) -> list[Box]:
        named = (box for box in self.outline.boxes if box.part == part and self._is_by_frame(box))
        return [box for box in named if all(it.tag != "blockquote" for it in box.upwards())]

    def _is_by_frame(self, box: Box) -> bool:
        """Whether a box is in the frame, or is a small one right over it."""
        frame = self.frame
        is_over = frame.start - _NEAR <= box.start <= box.end <= frame.start
        holders = [it for it in islice(frame.upwards(), 1, 3) if it.parent or it is frame.parent]
        return frame.holds(box) or (is_over and (box is frame.parent or box.parent in holders))

    @cached_property
    def _steps_up(self) -> dict[Box, int]:
        return {box: steps for steps, box in enumerate(self.body.upwards())}

    def is_own(self, box: Box) -> bool:
        """Whether a box is outside comments, sidebars, other articles and the site's masthead."""
        inner = takewhile(lambda outer: outer not in self._around_article, box.upwards())
        foreign = filter(self._is_foreign, inner)
        if box.part == "date" and self.headline and box.start in self.header:
            # Under the headline, the date may share a bar with the buttons.
            return all(it.part == "furniture" and it.tag not in PART_OF_TAG for it in foreign)
        return not any(foreign)

    @cached_property
    def _around_article(self) -> set[Box]:
        return {*self.body.upwards(), *(self.headline.upwards() if self.headline else ())}

    def _is_foreign(self, box: Box) -> bool:
        if box.tag == "header":
            return not any(map(_is_article, box.upwards()))
        if box.part == "card":  # under the headline, a link with a name and a date is the rubric
            return box.start not in self.header
        if box.tag == "footer" or "footer" in box.classes:
            return not (box.parent in self._around_article and self.frame.tag != "body")
        # What a profile takes out of the text may be the byline's own box.
        return box.tag == "article" or (box.part in CLUTTER and box.part != "removed")

    def _nearest(self, boxes: Iterable[Box]) -> list[Box]:
        is_all_text = self.headline is not None and not self.body.holds(self.headline)

        def distance(box: Box) -> tuple[bool, bool, int]:
            """A name or a date inside the text may be what the text is about."""
            up = next(self._steps_up[outer] for outer in box.upwards() if outer in self._steps_up)
            return is_all_text and up == 0, _is_an_update(box), up

        return sorted(filter(self.is_own, boxes), key=distance)

    def _said(self, boxes: list[Box]) -> list[str]:
        """Each box's text. Two of a kind side by side, such as two authors, are one text."""
        nearest = self._nearest(boxes)
        twins = (
            [it for it in nearest if (it.parent, it.classes) == (box.parent, box.classes)]
            for box in nearest[:5]
        )
        texts = (", ".join(dict.fromkeys(said(box.node) for box in group)) for group in twins)
        return list(filter(None, texts))

    def is_a_list(self) -> bool:
        """Whether the page is a front or section page: linked headlines, each with a summary."""
        lines = self.outline.lines_in(self.body)
        own = sum(line.prose for line in lines if not line.part_within(self.body))
        cards = sum(box.part == "card" for box in self.outline.boxes)
        is_summary = own < 1 or any(box.part == "card" for box in self._steps_up)
        return cards > 2 and is_summary and own < SUMMARY


def _is_article(box: Box) -> bool:
    return box.tag in ("article", "main")


def _is_an_update(box: Box) -> bool:
    """By its own names, or by the nearest label or named wrapper before it."""
    node, label = box.node, box.node.text()[:_LABEL]
    for _ in range(_NEAR):
        names = f"{node.attrs.get('class')} {node.attrs.get('itemprop')}".lower()
        if "publish" in names or "update" in names or "modifi" in names:
            return "publish" not in names
        before = node.prev
        while before is not None and before.tag != "time":
            if re.search(r"[^\W\d]{6}|\d", text := before.text() or ""):
                return is_update(re.split(r"\d", text[-_LABEL:])[-1] + " " + label)
            before = before.prev
        if before is not None:
            break
        if (node := node.parent) is None or not node.is_element_node:
            break
    return is_update(label)
