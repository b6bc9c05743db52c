"""What a word processor's styles and fonts mark as code or as symbols."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from srstylo.corpus.readers.xml import Element, name_of, tags

_CODE_STYLE = (
    r"(?i)(?<![a-z])code|(?-i:Code)|verbatim|source.{0,4}text|teletype|html.?(?:key|var)|tok$"
)
_SYMBOL_FONT = r"(?i)symbol|w[ie][nb]g?dings.*|mt extra|cambria math|opensymbol"
_FIXED_WIDTH = r"(?i)courier|consol|\bmono\b|menlo|monaco|\bcode\b"


class Look(NamedTuple):
    """A style's name and font, and the style that it is based on."""

    name: str = ""
    font: str = ""
    parent: str = ""


class Styles:
    """The styles of one document, by their ids."""

    def __init__(self, looks: Iterable[tuple[str, Look]]) -> None:
        self._looks = dict(looks)
        self._kinds: dict[tuple[str, ...], str] = {}

    def kind(self, font: str, *styles: str) -> str:
        """`code`, `typed` for a typewriter's font, or `prose`. The inner style comes first."""
        if (key := (font, *styles)) not in self._kinds:
            looks = [look for style in styles for look in self._lineage(style)]
            font = font or next((it.font for it in looks if it.font), "")
            if re.fullmatch(_SYMBOL_FONT, font) or any(
                re.search(_CODE_STYLE, it.name) for it in looks
            ):
                self._kinds[key] = "code"
            else:
                self._kinds[key] = "typed" if re.search(_FIXED_WIDTH, font) else "prose"
        return self._kinds[key]

    def _lineage(self, style: str) -> Iterable[Look]:
        seen = set()
        while style and style not in seen:
            seen.add(style)
            yield (look := self._looks.get(style, Look(style)))
            style = look.parent


def attribute(element: Element | None, name: str) -> str:
    """An attribute in any namespace, or nothing."""
    items = () if element is None else element.items()
    return next((value for key, value in items if key.endswith(f"}}{name}")), "")


def word_styles(roots: Iterable[Element]) -> Styles:
    return Styles(
        (
            attribute(style, "styleId"),
            Look(
                attribute(style.find("{*}name"), "val"),
                attribute(style.find("{*}rPr/{*}rFonts"), "ascii"),
                attribute(style.find("{*}basedOn"), "val"),
            ),
        )
        for root in roots
        if name_of(root) == "styles"
        for style in root.iter("{*}style")
    )


def opendocument_styles(roots: Iterable[Element]) -> Styles:
    return Styles(
        (
            name := attribute(style, "name"),
            Look(
                name,
                attribute(style.find("{*}text-properties"), "font-name"),
                attribute(style, "parent-style-name"),
            ),
        )
        for root in roots
        for style in root.iter(*tags("style"))
    )
