"""Letters that TeX builds from pieces, or sets in fonts that do not name them.

No library that we tried puts these together (docs/measurements.md), so their places decide.
"""

import re
from bisect import bisect
from itertools import zip_longest
from unicodedata import normalize

from srstylo.corpus.readers.pdf_glyphs import Glyph, Glyphs

_ACCENTS = dict(
    zip("`´ˆ˜¨˝˚ˇ˘¯˙¸˛^~ˉ", "\u0300\u0301\u0302\u0303\u0308\u030b\u030a\u030c\u0306\u0304"
        "\u0307\u0327\u0328\u0302\u0303\u0304", strict=True)
)  # fmt: skip
_STROKED = {"d": "đ", "D": "Đ"}
_STROKES = "¯ˉ-"
_BESIDE_A_STROKE = {"d", "D", " ", "\r"}  # a hyphen between other letters is only a hyphen
_REACH = 250  # glyphs: PDFium may give an accent as late as the end of its line
# How high above the baseline a stroke crosses each letter, as shares of the size of the type.
_STROKE_HEIGHTS = {"d": (0.4, 0.8), "D": (0.2, 0.5)}


def _table(*rows: tuple[int, str]) -> dict[str, str]:
    """Each row has the glyphs from a code onwards, with spaces between them."""
    return {chr(at): it for first, row in rows for at, it in enumerate(row.split(" "), first)}


# The font encodings of LaTeX, where they differ from Latin-1.
_LOW = (0, "` ´ ˆ ˜ ¨ ˝ ˚ ˇ ˘ ¯ ˙ ¸ ˛ ‚ ‹ › “ ” „ « » – — \u200c ‰ ı ȷ ff fi fl ffi ffl")
_SHARED = _table(_LOW, (0x27, "’"), (0x60, "‘"), (0x7F, "-"))
_T1 = _SHARED | _table(
    (0x80, "Ă Ą Ć Č Ď Ě Ę Ğ Ĺ Ľ Ł Ń Ň Ŋ Ő Ŕ Ř Ś Š Ş Ť Ţ Ű Ů Ÿ Ź Ž Ż Ĳ İ đ §"),
    (0xA0, "ă ą ć č ď ě ę ğ ĺ ľ ł ń ň ŋ ő ŕ ř ś š ş ť ţ ű ů ÿ ź ž ż ĳ ¡ ¿ £"),
    *[(0xD7, "Œ"), (0xDF, "SS"), (0xF7, "œ"), (0xFF, "ß")],
)
_T2A = _SHARED | _table(
    (0x12, "\u0311 \u030f \u0306"),
    (0x80, "Ґ Ғ Ђ Ћ Һ Җ Ҙ Љ Ї Қ Ҡ Ҝ Ӕ Ң Ҥ Ѕ Ө Ҫ Ў Ү Ұ Ҳ Џ Ҹ Ҷ Є Ә Њ Ё № ¤ §"),
    (0xA0, "ґ ғ ђ ћ һ җ ҙ љ ї қ ҡ ҝ ӕ ң ҥ ѕ ө ҫ ў ү ұ ҳ џ ҹ ҷ є ә њ ё „ « »"),
    (0xC0, " ".join(bytes(range(0xC0, 0x100)).decode("cp1251"))),
)
_OT1 = _table(
    (0x0B, "ff fi fl ffi ffl ı ȷ ` ´ ˇ ˘ ¯ ˚ ¸ ß æ œ ø Æ Œ Ø"),
    *[(0x22, "”"), (0x27, "’"), (0x5C, "“ ] ˆ ˙ ‘"), (0x7B, "– — ˝ ˜ ¨")],
)
_OT2 = _OT1 | _table(
    (0x00, "Њ Љ Џ Э І Є Ђ Ћ њ љ џ э і є ђ ћ Ю Ж Й Ё Ѵ Ѳ Ѕ Я ю ж й ё ѵ ѳ ѕ я"),
    (0x41, "А Б Ц Д Е Ф Г Х И Ј К Л М Н О П Ч Р С Т У В Щ Ш Ы З [ “ ] Ь Ъ"),
    (0x61, "а б ц д е ф г х и ј к л м н о п ч р с т у в щ ш ы з – — № ь ъ"),
    *[(0x3C, "«"), (0x3E, "»")],
)
_WNCY = _OT2 | dict(zip("ǈǉǋǌ", "ЉљЊњ", strict=True))
_TS1 = _table((0x84, "† ‡ ‖ ‰ • ℃"), (0x97, "™"), (0x9B, "№"), (0xBF, "€"), (0xD6, "×"))
_BEYOND_ASCII = bytes([*range(10), 11, 12, *range(14, 32), *range(127, 256)]).decode("latin-1")
_MOST_LOW_CODES = 0.2  # a font that numbers its glyphs as they come has far more


def decode_unnamed(glyphs: Glyphs) -> None:
    """Read the codes of fonts that do not name their glyphs as those of a TeX encoding."""
    if not any(map(glyphs.is_unnamed, glyphs.places_of(_BEYOND_ASCII))):
        return
    fonts = []
    for name, font in glyphs.by_font():
        if "WNCY" in name.upper():  # it gives its Cyrillic letters the names of Latin ones
            for at in font:
                glyphs.texts[at] = _WNCY.get(glyphs.texts[at], glyphs.texts[at])
        else:
            fonts.append(list(filter(glyphs.is_unnamed, font)))
    codes = ["".join([glyphs.texts[at] for at in font]) for font in fonts]
    page = "".join(codes)
    is_tex = _share("[\0-\x1f]", page) < _MOST_LOW_CODES or len(page) < len(glyphs.texts) / 10
    for font, own in zip(fonts, codes, strict=True):
        if is_tex and max(own, default="") <= "\xff":
            table = _encoding(own, page)
            for at in font:
                glyphs.texts[at] = table.get(glyphs.texts[at], glyphs.texts[at])
        else:
            for at in font:
                glyphs.texts[at] = glyphs.texts[at] if glyphs.texts[at] == " " else "\ufffd"


def _encoding(codes: str, page: str) -> dict[str, str]:
    """A heading's few letters say little, so the rest of the page speaks for them."""
    cyrillic = "[\xc0-\xcf\xd1-\xd5\xd8-\xff]"
    if _share(cyrillic, codes) > 0.4 and (len(codes) > 3 or _share(cyrillic, page) > 0.4):
        return _T2A
    if not re.search("[A-Za-z\0-\x1f\x82\x83\x92\x9a\x9e\xa2\xa3\xb2\xba\xd0]", codes):
        return _TS1
    if _share(cyrillic, page) > 0.4 and not re.search("[A-IK-Za-ik-z]", codes):
        return _T2A
    # In OT2 x and q are ш and ч, and nothing else has these low codes inside words.
    if page.isascii() and re.search("[a-z][\x08-\n][a-z]", page) and _share("[xq]", page) > 0.003:
        return _OT2
    return _OT1 if page.isascii() and re.search("\x14[csz]|\x13c|\x0c[a-z]", page) else _T1


def _share(pattern: str, codes: str) -> float:
    return len(re.findall(pattern, codes)) / max(len(codes), 1)


def join_accents(glyphs: Glyphs) -> None:
    """Make one letter of an accent and the letter that it stands over, and đ of a crossed d."""
    texts = glyphs.texts
    for at in glyphs.places_of("".join(_ACCENTS) + "-"):
        text = texts[at]
        if text != "-" or not _BESIDE_A_STROKE.isdisjoint(texts[max(at - 1, 0) : at + 2]):
            accent = glyphs[at]
            around = zip_longest(range(at + 1, len(texts))[:_REACH], range(at)[::-1][:_REACH])
            for near in (it for pair in around for it in pair if it is not None):
                letter = _with_accent(texts[near], text)
                if letter and _stands_over(accent, glyphs[near], texts[near] in _STROKED, text):
                    texts[near], texts[at] = letter, ""
                    break


def _with_accent(letter: str, accent: str) -> str | None:
    if accent in _STROKES and letter in _STROKED:
        return _STROKED[letter]
    if accent not in _ACCENTS or not letter.isalpha():
        return None
    return normalize("NFC", letter.replace("ı", "i").replace("ȷ", "j") + _ACCENTS[accent])


def _stands_over(accent: Glyph, letter: Glyph, is_d: bool, text: str) -> bool:
    if abs(accent.baseline - letter.baseline) > 0.6 * letter.size:
        return False
    # The stroke of đ is at the letter's right edge, and so at the left edge of the next letter.
    if text in "¯ˉ":
        slack = 0.12 * letter.size
        return letter.left + slack * (not is_d) < accent.middle < letter.right + slack * is_d
    if text == "-":
        return letter.left < accent.middle < letter.right - 0.05 * letter.size
    # The right edge of an italic letter hangs over the next, so the left edges are compared.
    return abs(accent.middle - letter.middle) < 0.22 * letter.size or (
        abs(accent.left - letter.left) < 0.12 * letter.size
    )


def join_strokes(glyphs: Glyphs) -> None:
    """Make đ of a d with a short rule drawn across it."""
    rules = sorted(
        box
        for box in glyphs.drawings()
        if box.bottom - box.top < min(box.right - box.left, 4) and box.right - box.left < 20
    )
    for at in glyphs.places_of("dD") if rules else []:
        letter, (low, high) = glyphs[at], _STROKE_HEIGHTS[glyphs.texts[at]]
        start, end = (bisect(rules, (edge,)) for edge in (letter.left - letter.size, letter.right))
        if any(
            letter.left < (rule.left + rule.right) / 2 < letter.right + 0.05 * letter.size
            and rule.right - rule.left < 0.9 * (letter.right - letter.left)
            and low < (letter.baseline - (rule.top + rule.bottom) / 2) / letter.size < high
            for rule in rules[start:end]
        ):
            glyphs.texts[at] = _STROKED[glyphs.texts[at]]
