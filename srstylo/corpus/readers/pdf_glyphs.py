"""The glyphs of a PDF page as PDFium gives them. A glyph is measured only when it is asked for."""

import re
from collections.abc import Iterator
from ctypes import addressof, c_double, c_float, create_string_buffer
from itertools import repeat
from math import atan2, degrees, hypot
from statistics import mode
from typing import Any, NamedTuple
from unicodedata import normalize

from pypdfium2 import raw

_LINE_END_HYPHENS = "\x02\ufffe"  # PDFium puts one for the hyphen, and leaves out the line end
_SAMPLED = 15  # glyphs that show which way up a page is
_MOST_TILT = 20  # degrees, for a crooked scan
_DRAWN = (raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE)


class Glyph(NamedTuple):
    """In points, from the top left corner of the page as it is shown."""

    left: float
    right: float
    baseline: float
    size: float
    is_upright: bool

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


def upright_layer(page: Any) -> Any:
    """The text layer, with the page turned so that it can be read. PDFium orders it as shown."""
    layer, matrix, angles = page.get_textpage(), raw.FS_MATRIX(), []
    for at in range(0, count := layer.count_chars(), count // _SAMPLED + 1):
        if not raw.FPDFText_IsGenerated(layer, at) and raw.FPDFText_GetMatrix(layer, at, matrix):
            angle = _angle(matrix, raw.FPDFText_GetFontSize(layer, at))
            angles.append(round(angle / 90) % 4 * 90)
    if not angles or mode(angles) == page.get_rotation():
        return layer
    layer.close()
    page.set_rotation(mode(angles))
    return page.get_textpage()


def _angle(matrix: Any, font_size: float) -> float:
    """By how many degrees a page must be turned clockwise for this glyph to stand upright."""
    return degrees(atan2(matrix.b, matrix.a)) + 180 * (font_size < 0)


class Glyphs:
    """`texts` has what each glyph stands for. One that has become part of another has ""."""

    def __init__(self, page: Any, layer: Any) -> None:
        self._page, self._layer = page.raw, layer.raw
        self._turns, self._frame = page.get_rotation() // 90, page.get_bbox()
        self._measured: dict[int, Glyph] = {}
        self.page_width: float = page.get_size()[0]
        # The text at one call is far quicker, but leaves out some codes that TeX's fonts use.
        codes, count = layer.get_text_range(errors="replace"), layer.count_chars()
        if len(codes) != count or "\ufffd" in codes:
            each = (raw.FPDFText_GetUnicode(self._layer, at) for at in range(count))
            codes = "".join(chr(code) if code < 0x110000 else "\ufffd" for code in each)
        self.texts = list(codes)
        self._hyphens = []
        for found in re.finditer(f"[{_LINE_END_HYPHENS}\ud800-\udfff\ufb00-\ufb06]", codes):
            if raw.FPDFText_IsHyphen(self._layer, at := found.start()):
                self.texts[at] = "-"
                self._hyphens.append(at)
            elif found[0] not in _LINE_END_HYPHENS:
                self._spell_out(at, found[0])

    def places_of(self, characters: str) -> list[int]:
        wanted = set(characters).intersection(self.texts)
        return [at for at, text in enumerate(self.texts) if text in wanted] if wanted else []

    def _spell_out(self, at: int, text: str) -> None:
        if "\udc00" <= text <= "\udfff" and at:  # the second half of an emoji
            halves = (self.texts[at - 1] + text).encode("utf-16", "surrogatepass")
            self.texts[at - 1 : at + 1] = halves.decode("utf-16", "replace"), ""
        elif "\ufb00" <= text <= "\ufb06":  # a ligature
            self.texts[at] = normalize("NFKC", text)
        elif text < "\udc00" and not "\udc00" <= "".join(self.texts[at + 1 : at + 2]) <= "\udfff":
            self.texts[at] = "\ufffd"

    def kinds(self) -> str:
        """For each glyph: x, 0, a space, a line end, - if it ends a line, or ^ if it is gone."""
        kinds = list(map(_KINDS.get, self.texts, repeat("x")))
        for at in self._hyphens:
            kinds[at] = "-" if self.texts[at] else "\n"
        return "".join(kinds)

    def __getitem__(self, at: int) -> Glyph:
        if at not in self._measured:
            self._measured[at] = self._measure(at)
        return self._measured[at]

    def _measure(self, at: int) -> Glyph:
        x, y, edges, matrix = c_double(), c_double(), raw.FS_RECTF(), raw.FS_MATRIX()
        raw.FPDFText_GetCharOrigin(self._layer, at, x, y)
        raw.FPDFText_GetLooseCharBox(self._layer, at, edges)
        raw.FPDFText_GetMatrix(self._layer, at, matrix)
        box = self._shown(edges.left, edges.bottom, edges.right, edges.top)
        origin = self._shown(x.value, y.value, x.value, y.value)
        scale = abs(matrix.a * matrix.d - matrix.b * matrix.c) / (hypot(matrix.a, matrix.b) or 1)
        size = abs(font_size := raw.FPDFText_GetFontSize(self._layer, at)) * scale
        tilt = (_angle(matrix, font_size) - 90 * self._turns + 180) % 360 - 180
        # A bitmap font may have any unit of size.
        if not (box.bottom - box.top) / 4 < size < 10 * (box.right - box.left):
            size = size if box.right == box.left else box.bottom - box.top
        return Glyph(origin.left, box.right, origin.top, size or 1, abs(tilt) < _MOST_TILT)

    def _shown(self, left: float, bottom: float, right: float, top: float) -> Box:
        west, south, east, north = self._frame
        box = Box(left - west, north - top, right - west, north - bottom)
        width, height = east - west, north - south
        for _ in range(self._turns):
            box = Box(height - box.bottom, box.left, height - box.top, box.right)
            width, height = height, width
        return box

    def is_typed_space(self, at: int) -> bool:
        return self.texts[at] == " " and not raw.FPDFText_IsGenerated(self._layer, at)

    def is_unnamed(self, at: int) -> bool:
        """Whether its font says nothing of a glyph, whose text is then only its code."""
        return self.texts[at] == "\0" or raw.FPDFText_HasUnicodeMapError(self._layer, at) == 1

    def by_font(self) -> list[tuple[str, list[int]]]:
        """The name of each font, which a bitmap font lacks, and its glyphs."""
        fonts: dict[int, tuple[str, list[int]]] = {}
        for at in range(len(self.texts)):
            if raw.FPDFText_IsGenerated(self._layer, at):
                continue
            if font := raw.FPDFTextObj_GetFont(raw.FPDFText_GetTextObject(self._layer, at)):
                if (key := addressof(font.contents)) not in fonts:
                    name = create_string_buffer(256)
                    raw.FPDFFont_GetBaseFontName(font, name, len(name))
                    fonts[key] = name.value.decode("latin-1"), []
                fonts[key][1].append(at)
        return list(fonts.values())

    def drawings(self) -> Iterator[Box]:
        edges = [c_float() for _ in range(4)]
        for at in range(raw.FPDFPage_CountObjects(self._page)):
            item = raw.FPDFPage_GetObject(self._page, at)
            if raw.FPDFPageObj_GetType(item) in _DRAWN and raw.FPDFPageObj_GetBounds(item, *edges):
                yield self._shown(*(edge.value for edge in edges))


_KINDS = {"": "^", " ": " ", "\t": " ", "\r": "\n", "\n": "\n"} | dict.fromkeys("0123456789", "0")
