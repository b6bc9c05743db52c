"""A page as a reader meets it: one line of text after another, each inside its boxes."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from corpus_tools.extract.markup import INLINE, PART_OF_TAG, UNSEEN, Attributes, Node, part_of
from srstylo.text.marks import CLOSING_QUOTES

PROSE = 80  # characters. A shorter line may well be a heading, a button or an error message.
CLUTTER = {"comments", "teaser", "card", "menu", "picture", "furniture", "hidden", "removed"}
TEXT_PARTS = (None, "subtitle", "lead", "body")
HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
# What any author's text may be set in.
TEXT_TAGS = {"p", "li", "ul", "ol", "dl", "dd", "dt", "blockquote", "pre", "center", *HEADINGS}
TEXT_TAGS |= {"td", "th", "tr", "tbody", "thead", "table"}

_IN_LINE = INLINE | UNSEEN
_MANY_LINKS = 12
_SENTENCE_END = re.compile(rf"(?<!\.)[.!?。][{CLOSING_QUOTES})]*$")


@dataclass(slots=True, eq=False)
class Box:
    """An element, which holds the page's lines from `start` up to `end`."""

    node: Node
    tag: str
    classes: str
    part: str | None
    parent: "Box | None"
    start: int
    end: int = 0

    def upwards(self) -> Iterator["Box"]:
        box: Box | None = self
        while box:
            yield box
            box = box.parent

    def holds(self, other: "Box") -> bool:
        return self in other.upwards()

    def shared_with(self, other: "Box") -> "Box":
        """The smallest box that holds both."""
        own = set(self.upwards())
        return next(box for box in other.upwards() if box in own)

    @property
    def selector(self) -> str:
        return _selector(self.tag, self.classes)

    @property
    def path(self) -> str:
        """A CSS selector that finds this box on any page of the same template."""
        return f"{self.parent.selector} > {self.selector}" if self.parent else self.selector

    @property
    def kind(self) -> tuple[str, str, str]:
        """What the pieces of one text have in common, when a page cuts it into several."""
        return self.tag, self.classes, self.parent.classes if self.parent else ""


@lru_cache(maxsize=1 << 12)
def _selector(tag: str, classes: str) -> str:
    """The tag and the classes, but for those with a number, which differ from page to page."""
    names = (name for name in classes.split() if re.fullmatch(r"[a-zA-Z][a-zA-Z_-]*\d?", name))
    return ".".join([tag, *names])


class Line:
    """The text between two edges of blocks.

    `linked` counts its characters inside links, and `prose` says how much running text it has.
    """

    __slots__ = ("box", "is_link", "is_sentence", "linked", "prose", "text")

    def __init__(self, text: str, linked: int, box: Box) -> None:
        self.text, self.linked, self.box = text, linked, box
        self.is_sentence = bool(_SENTENCE_END.search(text[-4:]))
        own = len(text) - linked
        # A headline has no full stop; a sentence that its author made a link has one.
        is_authors = self.is_sentence and text[-1] == "." and " " in text and linked < 2 * PROSE
        self.is_link = 4 * own <= linked and not is_authors
        is_running = (own >= PROSE or self.is_sentence) and box.tag not in HEADINGS
        self.prose: float = (
            0 if 2 * own < linked else own if is_running else own * min(own, PROSE) / (1.5 * PROSE)
        )

    @property
    def container(self) -> Box:
        """The box of which this is one paragraph."""
        box = self.box
        if box.end - box.start == 1 and not box.classes and box.part != "body":
            box = box.parent or box
        while box.parent and box.tag in TEXT_TAGS and box.part != "body":
            box = box.parent
        return box

    @property
    def is_lead(self) -> bool:
        box = self.box
        return box.part == "lead" or (box.parent is not None and box.parent.part == "lead")

    def part_within(self, frame: Box) -> str | None:
        """What it is other than text, going by the outermost named box inside the frame."""
        found, box = None, self.box
        while box is not frame and box.parent:
            found = found if box.part in TEXT_PARTS else box.part
            box = box.parent
        return found


class Outline:
    """The `lines` and `boxes` of a page, both in its order.

    `parts` says what some nodes are, by their `mem_id`, whatever their names say.
    """

    def __init__(self, root: Node, parts: Mapping[int, str]) -> None:
        self.root = Box(root, root.tag, "", None, None, 0)
        self.lines: list[Line] = []
        self.boxes = [self.root]
        self._parts = parts
        self._pieces: list[str] = []
        self._linked = 0
        self._walk()

    def lines_in(self, box: Box) -> list[Line]:
        return self.lines[box.start : box.end]

    def _walk(self) -> None:
        # Not by recursion, since unclosed tags nest without end.
        pieces, box, in_link = self._pieces, self.root, False
        node = box.node.first_child
        stack: list[tuple[Node, Box, bool]] = []
        while node is not None or stack:
            if node is None:
                node, outer, in_link = stack.pop()
                if outer is not box:
                    self._close(box)
                    box = outer
            elif (tag := node.tag) == "-text":
                text = node.text_content
                if pieces or not text.isspace():
                    pieces.append(text)
                    self._linked += len(text.strip()) if in_link else 0
            elif tag == "br":
                self._break(node, box)
            elif tag in UNSEEN or ((child := node.first_child) is None and tag != "time"):
                if pieces and tag not in _IN_LINE:
                    self._end_line(box)
            elif inner := self._open(node, tag, attributes := node.attributes, box):
                stack.append((node, box, in_link))
                in_link = in_link or (tag == "a" and "href" in attributes)
                node, box = child, inner
                continue
            node = node.next
        self._close(box)

    def _open(self, node: Node, tag: str, attributes: Attributes, outer: Box) -> Box | None:
        """The box that an element's text goes into, or None if it is not worth reading."""
        part = part_of(tag, attributes) if attributes else PART_OF_TAG.get(tag)
        if self._parts:
            part = self._parts.get(node.mem_id, part)
        is_inline = tag in INLINE or ("-" in tag and bool(self._pieces))  # as custom tags are
        if is_inline and part in TEXT_PARTS and not (part and _stands_alone(node)):
            return None if self._pieces and _is_aside(node, tag) else outer
        if part in CLUTTER and _is_a_menu(node, tag, part):
            return None
        box = Box(node, tag, attributes.get("class") or "", part, outer, len(self.lines))
        self.boxes.append(box)
        if is_inline and self._is_in_sentence(node, part):
            box.end = box.start
            return None if part in ("hidden", "removed") else outer
        if self._pieces:
            self._end_line(outer)
            box.start = len(self.lines)
        return box

    def _is_in_sentence(self, node: Node, part: str | None) -> bool:
        """A word in a sentence is text, whatever its element is called."""
        before, after = "".join(self._pieces[-3:]).strip(), _text_after(node)
        if self._linked >= len(before) and not after:  # beside a link, as in a teaser
            return False
        if part in CLUTTER and node.tag != "a":
            return bool(before and after) and before[-1] not in ".!?"
        return bool(before or after) and not (before.endswith(".") and not after)

    def _break(self, node: Node, box: Box) -> None:
        if self._pieces and _text_after(node)[:1].islower():  # in mid-sentence
            self._pieces.append(" ")
        else:
            self._end_line(box)

    def _close(self, box: Box) -> None:
        if self._pieces:
            self._end_line(box)
        box.end = len(self.lines)
        if box.start == box.end and not box.part and box is self.boxes[-1] and box.parent:
            self.boxes.pop()

    def _end_line(self, box: Box) -> None:
        if text := " ".join("".join(self._pieces).split()):
            self.lines.append(Line(text, self._linked, box))
        self._pieces.clear()
        self._linked = 0


def _text_after(node: Node) -> str:
    following = node.next
    return (following.text_content or "").strip() if following is not None else ""


def _stands_alone(node: Node) -> bool:
    return not _text_after(node) and len(node.text()) > PROSE // 2


def _is_a_menu(node: Node, tag: str, part: str | None) -> bool:
    """Menus, and footers and sidebars that are only links, are half of a page's nodes."""
    if part == "menu":
        return tag == "li" or not node.css_first("h1, p")
    if part not in ("furniture", "teaser") or tag in INLINE:
        return False
    if len(links := node.css("a")) < _MANY_LINKS or node.css_first("h1"):
        return False
    return sum(len(link.text(strip=True)) for link in links) > 0.8 * len(node.text(strip=True))


def _is_aside(node: Node, tag: str) -> bool:
    """A footnote's mark, or a card of links that opens when the pointer rests on a word."""
    if tag == "a":
        return "#" in (node.attrs.get("href") or "") and node.text().strip("[]() ").isdigit()
    first = node.first_child
    return first is not None and first.tag == "img" and len(node.css("a")) > 2
