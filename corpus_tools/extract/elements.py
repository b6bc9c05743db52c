"""Where an element stands on its page, and what that says of it."""

from lxml import etree

from corpus_tools.extract.markup import Element, lines_of

# Characters. Anything shorter is a heading, a button or an error message.
PROSE = 80

BEFORE = etree.XPath("ancestor-or-self::*/preceding-sibling::*")
AFTER = etree.XPath("ancestor-or-self::*/following-sibling::*")
LINKED_HEADLINES = etree.XPath(
    ".//*[self::h2 or self::h3 or self::h4][a[@href] or parent::a[@href]]"
    "[string-length(normalize-space()) > 25]"
)


def long_blockquotes(root: Element) -> set[Element]:
    return {quote for quote in root.iter("blockquote") if len(quote.text_content().strip()) > PROSE}


def upwards(element: Element) -> list[Element]:
    return [element, *element.iterancestors()]


def holder_of(heading: Element, element: Element) -> Element:
    """The smallest element that has both in it."""
    holders = set(heading.iterancestors())
    return next(outer for outer in upwards(element) if outer in holders)


def said(element: Element) -> str:
    return element.get("datetime") or lines_of(element)


def is_twin(one: Element, other: Element) -> bool:
    return one.getparent() is other.getparent() and one.get("class") == other.get("class")


def is_an_update(element: Element) -> bool:
    names = f"{element.get('class')} {element.get('itemprop')}".lower()
    return "published" not in names and ("updated" in names or "modified" in names)


def is_masthead(element: Element) -> bool:
    """The top of every page, which often shows today's date."""
    return element.tag == "header" and not list(element.iterancestors("article", "main"))


def is_logo(heading: Element) -> bool:
    names = f"{heading.get('class')} {heading.get('id')} {heading.getparent().get('class')}"
    return "logo" in names or "site-title" in names or not heading.text_content().strip()
