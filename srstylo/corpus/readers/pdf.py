"""PDF files with a text layer: the lines of each page, and where they stand."""

import re
from collections.abc import Iterator
from contextlib import closing
from itertools import chain
from typing import Any

import pypdfium2 as pdfium

from srstylo.corpus import limits
from srstylo.corpus.documents import Document
from srstylo.corpus.readers.page_layout import Line, running_text
from srstylo.corpus.readers.pdf_glyphs import Glyph, Glyphs, upright_layer
from srstylo.corpus.readers.pdf_tex import decode_unnamed, join_accents, join_strokes
from srstylo.corpus.readers.sources import Source
from srstylo.corpus.readers.watched import read_watched
from srstylo.errors import listed, note
from srstylo.messages import tr

_SCAN_STAMP = 100  # characters: a library's stamp or a page number on the picture of a page
_UNREADABLE = re.compile("[\0-\x08\x0e-\x1f\x80-\x9f\ue000-\uf8ff\ufffd]")
_UNREADABLE_IN_A_WORD = re.compile(rf"{_UNREADABLE.pattern}(?:(?=\w)|(?<=\w.))")
_LETTER = re.compile(r"[^\W\d_]")
# As shares of the size of the type.
_LINE_HEIGHT, _ASCENT, _RAISED, _WORD_SPACE = 1.15, 0.9, 0.2, 0.07


def read_pdf(file: Source) -> Iterator[Document]:
    """The running text in paragraphs, without page numbers, running heads and footnotes."""
    text = running_text(pdf_pages(file), file.omit)
    if lost := len(_UNREADABLE_IN_A_WORD.findall(text)):
        note(
            "{name}: its fonts do not say what some of its letters are ({n:,}); check the text, "
            "or run OCR on it",
            name=file.name,
            n=lost,
        )
    yield Document(file.id, text)


def pdf_pages(file: Source) -> list[list[Line]]:
    """All the lines of each page, in reading order. A page that is a picture has none."""
    return read_watched(_pages, file)  # which also keeps PDFium out of two threads at once


def _pages(file: Source) -> list[list[Line]]:
    if not (data := file.read_bytes()):
        return []
    try:
        with closing(pdfium.PdfDocument(data)) as document:
            limits.check_pages(file.name, len(document))
            pages = [_page(page, file, number) for number, page in enumerate(document, 1)]
    except pdfium.PdfiumError as error:
        if "password" in str(error):
            raise file.error(tr("the PDF has a password; save a copy without it")) from error
        raise file.error(tr("not a sound PDF file; download or save it again")) from error
    pictures = [str(number) for number, lines in enumerate(pages, 1) if lines is None]
    if len(pictures) > sum(map(bool, pages)):
        raise file.error(
            tr("this PDF is a scan, with pictures in place of text; run OCR on it first")
        )
    text = "".join(line.text for lines in pages for line in lines or [])
    if len(_UNREADABLE.findall(text)) > len(text) / 20:
        raise file.error(
            tr("the fonts of this PDF do not say which letters they show; run OCR on it")
        )
    if pictures:
        file.reading.leave_out(
            tr("pages {names} of {name}", names=listed(pictures), name=file.name),
            tr("only a picture"),
        )
    return [lines or [] for lines in pages]


def _page(page: Any, file: Source, number: int) -> list[Line] | None:
    """The lines, or None for a picture of a page."""
    with closing(page), closing(upright_layer(page)) as layer:
        glyphs = Glyphs(page, layer)
        if len(glyphs.texts) < _SCAN_STAMP and _is_a_picture(page):
            return None
        decode_unnamed(glyphs)
        join_accents(glyphs)
        join_strokes(glyphs)
        by_line, across = _spans_by_line(glyphs)
        file.omit(tr("watermarks and sideways text"), across, number)
        lines = (_line(spans, glyphs) for spans in by_line)
        return [line for line in lines if not line.text.isspace()]


def _is_a_picture(page: Any) -> bool:
    width, height = page.get_size()
    images = page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE])
    bounds = (image.get_bounds() for image in images)
    return (
        sum((right - left) * (top - low) for left, low, right, top in bounds) > width * height / 4
    )


def _spans_by_line(glyphs: Glyphs) -> tuple[list[list[range | None]], str]:
    """The stretches of glyphs in each line, with None for a space; and what runs across the lines.

    PDFium's spaces and line ends are sound except beside a glyph that is off the baseline, so they
    are measured again where an accent was, before a digit, and at every line end.
    """
    lines: list[list[range | None]] = []
    last: Glyph | None = None
    across = []
    for found in re.finditer(r"([ \n^]*+)([x0]++(?: x[x0]*+)*+-?|-)", glyphs.kinds()):
        span = range(*found.span(2))
        if not (glyphs[span[0]].is_upright and glyphs[span[-1]].is_upright):
            upright = [at for at in span if glyphs.texts[at] != " " and glyphs[at].is_upright]
            kept = range(upright[0], upright[-1] + 1) if upright else range(0)
            across.append("".join(glyphs.texts[at] for at in span if at not in kept))
            if not (span := kept):
                continue
        before, after, last = last, glyphs[span[0]], glyphs[span[-1]]
        size = max(after.size, before.size if before else 0)
        if (
            not before
            or abs(after.baseline - before.baseline) > 0.6 * size
            or after.right < before.left
        ):
            lines.append([])
        elif after.left - before.right > _WORD_SPACE * size or any(
            map(glyphs.is_typed_space, range(*found.span(1)))
        ):
            lines[-1].append(None)
        lines[-1].append(span)
    return lines, " ".join(across)


def _line(spans: list[range | None], glyphs: Glyphs) -> Line:
    places = [*chain.from_iterable(span or [-1] for span in spans)]
    texts = [glyphs.texts[at] if at >= 0 else " " for at in places]
    if len(text := "".join(texts)) > len(places):  # a ligature is several letters
        places = [at for at, own in zip(places, texts, strict=True) for _ in own]
    # Most of a line is neither a drop capital, nor a note's mark, nor a word in another size.
    letters = (
        _LETTER.search(text, len(text) * it // 6) or _LETTER.search(text) for it in (1, 3, 5)
    )
    samples = [glyphs[places[letter.start() if letter else 0]] for letter in letters]
    usual = sorted(samples, key=lambda glyph: (glyph.size, glyph.baseline))[1]
    raised = tuple(
        digit.start()
        for digit in re.finditer("[0-9]", text)
        if glyphs[places[digit.start()]].baseline < usual.baseline - _RAISED * usual.size
    )
    left = glyphs[places[0]].left
    return Line(
        _in_one_script(text),
        left,
        glyphs[places[-1]].right,
        usual.baseline - _ASCENT * usual.size,
        _LINE_HEIGHT * usual.size,
        glyphs[places[len(text.partition(" ")[0]) - 1]].right - left,
        raised,
        glyphs.page_width,
    )


def _in_one_script(line: str) -> str:
    """TeX's fonts have one glyph for Đ and Icelandic Ð, and one for Latin and Cyrillic j."""
    if "Ð" in line and "ð" not in line:
        line = line.replace("Ð", "Đ")
    return re.sub(r"[jJ](?:(?<=[Ѐ-џ].)|(?=[Ѐ-џ]))", lambda it: "ј" if it[0] == "j" else "Ј", line)
