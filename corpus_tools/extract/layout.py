"""Finding the article on a page: by a site's profile, by the names of its elements, or by guess."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from functools import cached_property

from lxml import etree

from corpus_tools.extract.elements import (
    AFTER,
    BEFORE,
    LINKED_HEADLINES,
    PROSE,
    holder_of,
    is_an_update,
    is_logo,
    is_masthead,
    is_twin,
    long_blockquotes,
    said,
    upwards,
)
from corpus_tools.extract.markup import Element, is_clutter, paragraphs, part_of
from corpus_tools.extract.site_profiles import SiteProfile, matches
from srstylo.errors import require

_SUMMARY = 400  # characters; a section page says no more than this of each article

# Importing trafilatura sets this off, though it downloads nothing here.
warnings.filterwarnings("ignore", "SOCKS support in urllib3")


class Layout:
    """One page. `text` has the article's paragraphs, and `find` looks for the other parts."""

    def __init__(
        self, root: Element, html: str, profiles: Iterable[SiteProfile], keep_quotes: bool
    ) -> None:
        self.root, self._html = root, html
        self._removed = set() if keep_quotes else long_blockquotes(root)
        self._kept = {root, *root.iterchildren("body")}
        self._found: dict[str, list[Element]] = {}
        self._cards: dict[Element, bool] = {}
        self._heading = next((h1 for h1 in root.iter("h1") if not is_logo(h1)), None)
        self._body = root if self._heading is None else self._heading
        self._kept.update(self._body.iterancestors())
        self.profile: SiteProfile | None = None
        self.text: list[str] = []
        self.under_headline: list[str] = []  # unnamed lines between the headline and the text
        self.is_guessed = False
        if not any(map(self._read_by_profile, profiles)):
            self._read_by_names()

    def find(self, part: str) -> list[str]:
        """What the page shows for a part, best first: by the profile, then nearest to the text."""
        if self.profile and (shown := self._shown(self._matches(getattr(self.profile, part, "")))):
            return shown
        if part == "title":
            return self._shown([h1 for h1 in self.root.iter("h1") if not is_logo(h1)])
        if part == "section" or (self.profile and part == "source"):
            return []
        return self._shown(self._in_frame(part))

    def _in_frame(self, part: str) -> list[Element]:
        """Parts within what holds both headline and text. A name outside may be any columnist's."""
        around = upwards(self._body)
        article = next((outer for outer in around if outer.tag in ("article", "main")), None)
        if self._heading is not None:
            frame = holder_of(self._heading, self._body if article is None else article)
        else:
            frame = around[:2][-1] if article is None else article
        above = set(frame.itersiblings(preceding=True))
        own = (it for it in self._named[part] if not list(it.iterancestors("blockquote")))
        return [it for it in own if it in above or frame in it.iterancestors()]

    def guess(self) -> list[str]:
        """The element with all the page's prose, or where there is none, what trafilatura finds.

        This takes the page apart, so it comes last.
        """
        own = paragraphs(self._body, self._removed, self._kept)
        if _prose(self.text + own) >= _prose(self._everything) > 0:
            return own
        for element in list(self.root.iterfind("body//*")):
            if element in self._removed or (is_clutter(element) and element not in self._kept):
                element.drop_tree()
        found = require("trafilatura", "web").bare_extraction(
            self.root, fast=True, include_comments=False, include_links=True
        )
        if found is None:
            return []
        for heading in found.body.iter("head"):
            heading.tag = "h2"
        return paragraphs(found.body)

    def _read_by_profile(self, profile: SiteProfile) -> bool:
        bodies = self._matches(profile.body)
        if not bodies or (profile.sign and not self._matches(profile.sign)):
            return False
        others = (profile.remove, profile.title, profile.byline, profile.date, profile.section)
        removed = self._removed.union(*map(self._matches, others))
        body = max(bodies, key=lambda body: len(body.text_content())) if bodies[1:] else bodies[0]
        parts = [other for other in bodies if other.getparent() is body.getparent()]
        if text := [line for part in parts for line in paragraphs(part, removed)]:
            self.profile = profile
            self._settle(body, text)
        return bool(text)

    def _read_by_names(self) -> None:
        """Take the element that is named like a body, if it has most of the page's prose."""
        bodies = [body for body in self._named["body"] if not self._is_apart(body)]
        texts = {body: paragraphs(body, self._removed, self._kept) for body in bodies}
        everything = _prose(self._everything)
        # Of two with the same prose, the inner one has less besides.
        body = max(reversed(bodies), key=lambda body: _prose(texts[body]), default=None)
        if body is not None and any(texts[body]) and 2 * _prose(texts[body]) >= everything > 0:
            parts = [other for other in bodies if self._continues(other, body)]
            text = [line for part in parts for line in texts[part]]
            self._settle(body, text)
            return
        self.is_guessed = True
        for heart, size in self._prose_by_parent().most_common(1):
            if size > everything:  # a wrapper has a name such as `content-sidebar`
                self._kept.update(upwards(heart))
            self._settle(heart, [])

    def _continues(self, other: Element, body: Element) -> bool:
        """Whether this is the body or more of it, as when an advertisement cuts the text in two."""
        if self._heading is None or is_twin(other, body):
            return is_twin(other, body)
        return (
            other.get("class", "") == body.get("class")
            and not (body in upwards(other) or other in upwards(body))
            and holder_of(self._heading, other) is holder_of(self._heading, body)
            and not self._is_in_a_teaser(other, upwards(body))
        )

    def _settle(self, body: Element, text: list[str]) -> None:
        """Take this for the article's body, and put before it a lead that stands apart."""
        self._body = body
        leads = self._matches(self.profile.lead) if self.profile else self._in_frame("lead")
        if text:
            self._kept.update(upwards(body))
        before = [lead for lead in leads if (lead.sourceline or 0) <= (body.sourceline or 0)]
        lead = [line for found in self._nearest(before)[:1] for line in paragraphs(found)]
        if not self.profile:
            self.under_headline = self._lines_above(body)
            unnamed = [p for p in self.under_headline if len(p) >= PROSE and p.endswith(".")]
            lead = lead or unnamed[:1]
        # A lead may be only the text's own start, cut short with dots.
        start = " ".join(text or paragraphs(body)) if lead else ""
        self.text = [p for p in lead if p not in text and not start.startswith(p.rstrip(". …[]"))]
        self.text += text

    def _lines_above(self, body: Element) -> list[str]:
        if self._heading is None or body in self._heading.iterancestors():
            return []
        outside = {body, *BEFORE(self._heading), *AFTER(body)}
        return paragraphs(holder_of(self._heading, body), outside | self._removed, self._kept)

    @cached_property
    def _everything(self) -> list[str]:
        return paragraphs(self.root, self._removed, self._kept)

    def _prose_by_parent(self) -> Counter[Element]:
        sizes: Counter[Element] = Counter()
        for paragraph in self.root.iter("p"):
            sizes[paragraph.getparent()] += _prose([paragraph.text_content()])
        for line_break in self.root.iter("br"):
            if line_break.getparent().tag != "p":
                sizes[line_break.getparent()] += _prose([line_break.tail or ""])
        for parent in list(sizes):
            if self._is_apart(parent, ("comments",)):
                del sizes[parent]
        return +sizes

    def _matches(self, selector: str) -> list[Element]:
        if selector not in self._found:
            self._found[selector] = matches(selector, self.root, self._html)
        return self._found[selector]

    @cached_property
    def _named(self) -> dict[str | None, list[Element]]:
        named = defaultdict(list)
        walk = etree.iterwalk(self.root, events=("start",))
        for _, element in walk:
            part = part_of(element)
            named[part].append(element)
            if element.tag in ("head", "nav", "svg"):
                walk.skip_subtree()
        return named

    def _is_apart(self, element: Element, parts: Container[str] = ("comments", "clutter")) -> bool:
        """Whether an element is in the comments, in a sidebar, or in another article."""
        for outer in upwards(element):
            if outer in self._kept:
                return False
            if part_of(outer) in parts or is_masthead(outer):
                return True
        return False

    def _nearest(self, elements: list[Element]) -> list[Element]:
        if not elements:
            return []
        steps = {outer: at for at, outer in enumerate(upwards(self._body))}

        is_all_text = self._heading is not None and self._body not in upwards(self._heading)

        def distance(element: Element) -> tuple[bool, bool, int]:
            """A name or a date inside the text may be what the text is about."""
            up = next(steps[outer] for outer in upwards(element) if outer in steps)
            return is_all_text and up == 0, is_an_update(element), up

        own = [e for e in elements if not self._is_apart(e) and not self._is_in_a_teaser(e, steps)]
        return sorted(own, key=distance)

    def _is_in_a_teaser(self, element: Element, around_body: Container[Element]) -> bool:
        """Whether an element belongs to a linked headline, and so to some other article."""
        for outer in element.iterancestors():
            if outer in around_body or outer in self._kept:
                return False
            if outer.tag == "article" or self._is_a_card(outer):
                return True
        return False

    def _is_a_card(self, element: Element) -> bool:
        if element not in self._cards:
            has_headline = bool(LINKED_HEADLINES(element))
            self._cards[element] = has_headline and element.find(".//h1") is None
        return self._cards[element]

    def _shown(self, elements: list[Element]) -> list[str]:
        """Each element's text. Two of a kind side by side, such as two authors, are one text."""
        nearest = self._nearest(elements)
        shown = (
            ", ".join(dict.fromkeys(said(twin) for twin in nearest if is_twin(twin, element)))
            for element in nearest[:5]
        )
        return list(filter(None, shown))

    def is_a_list(self) -> bool:
        """Whether the page is a front or section page: linked headlines, each with a summary."""
        if self.is_guessed:
            is_summary = max(self._prose_by_parent().values(), default=0) < _SUMMARY
        else:
            card = next(self._body.iterancestors("article", "li"), self._body.getparent())
            is_summary = card is not None and self._is_a_card(card) and _prose(self.text) < _SUMMARY
        return is_summary and sum(not self._is_apart(h) for h in LINKED_HEADLINES(self.root)) > 2


def _prose(lines: Iterable[str]) -> int:
    return sum(len(line) for line in lines if len(line) >= PROSE)
