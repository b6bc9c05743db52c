"""Writing new soft hyphens into a document, where the character itself will not always do."""

from collections.abc import Iterable, Set
from itertools import pairwise

from srstylo.corpus.readers.xml import Element, name_of, tags
from srstylo.text.marks import SOFT_HYPHEN


def mark_soft_hyphens(roots: Iterable[Element], new: Set[Element]) -> None:
    """Word prints the character in the middle of a line too, and has an element of its own."""
    for root in roots:
        for element, following in pairwise([*root.iter(*tags("t delText softHyphen")), root]):
            if element in new:
                is_marked = name_of(following) == "softHyphen"
                _split(element, element.text.removesuffix(SOFT_HYPHEN * is_marked))


def _split(element: Element, text: str) -> None:
    element.text, *rest = text.split(SOFT_HYPHEN)
    hyphen = element.tag.removesuffix(name_of(element)) + "softHyphen"
    for piece in reversed(rest):
        if piece:
            element.addnext(following := element.makeelement(element.tag, element.attrib))
            following.text = piece
        element.addnext(element.makeelement(hyphen))
