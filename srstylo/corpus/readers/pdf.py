"""PDF files with a text layer: the lines of each page, and where they stand."""

import re
from collections.abc import Iterator
from contextlib import closing
from threading import Lock
from typing import Any

import pypdfium2 as pdfium

from srstylo.corpus import limits
from srstylo.corpus.documents import Document
from srstylo.corpus.readers.page_layout import Line, running_text
from srstylo.corpus.readers.sources import Source
from srstylo.errors import listed
from srstylo.messages import tr
from srstylo.progress import track

# PDFium puts one of these for a hyphen that ends a line, and leaves out the line end.
_LINE_END_HYPHENS = "\x02\ufffe"
_LINE = re.compile(rf"[^\s{_LINE_END_HYPHENS}][^\r\n{_LINE_END_HYPHENS}]*[{_LINE_END_HYPHENS}]?")
_NOTE_MARK = re.compile(r"(?<=[^\s\d])\d{1,3}\)?(?!\w)")
_SCAN_STAMP = 100  # characters: a library's stamp or a page number on the picture of a page
_PDFIUM = Lock()  # it must never run in two threads at once


def read_pdf(file: Source) -> Iterator[Document]:
    """The running text in paragraphs, without page numbers, running heads and footnotes."""
    if not (data := file.read_bytes()):
        return
    try:
        with _PDFIUM, closing(pdfium.PdfDocument(data)) as document:
            limits.check_pages(file.name, len(document))
            pages = [_page(document[at]) for at in track(range(len(document)), tr("Reading pages"))]
    except pdfium.PdfiumError as error:
        if "password" in str(error):
            raise file.error(tr("the PDF has a password; save a copy without it")) from error
        raise file.error(tr("not a sound PDF file; download or save it again")) from error
    pictures = [str(number) for number, lines in enumerate(pages, 1) if lines is None]
    if len(pictures) > sum(map(bool, pages)):
        raise file.error(
            tr("this PDF is a scan, with pictures in place of text; run OCR on it first")
        )
    text = running_text([lines or [] for lines in pages])
    if len(re.findall("[\0-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]", text)) > len(text) / 20:
        raise file.error(
            tr("the fonts of this PDF do not say which letters they show; run OCR on it")
        )
    if pictures:
        file.reading.leave_out(
            tr("pages {names} of {name}", names=listed(pictures), name=file.name),
            tr("only a picture"),
        )
    yield Document(file.id, text)


def _page(page: Any) -> list[Line] | None:
    """The lines, or None for a picture of a page."""
    with closing(page), closing(page.get_textpage()) as layer:
        text = layer.get_text_range(errors="replace")
        if len(text) < _SCAN_STAMP and _is_a_picture(page):
            return None
        # PDFium counts in UTF-16, where an emoji is two characters.
        text = re.sub("[\U00010000-\U0010ffff]", "\\g<0>\0", text)
        boxes = _Boxes(page, layer)
        return [_line(found, boxes) for found in _LINE.finditer(text)]


def _is_a_picture(page: Any) -> bool:
    width, height = page.get_size()
    images = page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE])
    bounds = (image.get_bounds() for image in images)
    return (
        sum((right - left) * (top - low) for left, low, right, top in bounds) > width * height / 4
    )


class _Boxes:
    """Where each character stands on the page as it is shown, from its top left corner."""

    def __init__(self, page: Any, layer: Any) -> None:
        self._layer, self._turn, self._page = layer, page.get_rotation(), page.get_bbox()

    def __getitem__(self, offset: int) -> tuple[float, float, float, float]:
        index = pdfium.raw.FPDFText_GetCharIndexFromTextIndex(self._layer, offset)
        box = self._layer.get_charbox(max(index, 0), loose=True)
        left, bottom = box[0] - self._page[0], self._page[3] - box[1]
        right, top = box[2] - self._page[0], self._page[3] - box[3]
        width, height = self._page[2] - self._page[0], self._page[3] - self._page[1]
        for _ in range(self._turn // 90):
            left, top, right, bottom = height - bottom, left, height - top, right
            width, height = height, width
        return left, top, right, bottom


def _line(found: re.Match[str], boxes: _Boxes) -> Line:
    start, text = found.start(), found[0].rstrip()
    first_word = text.split()[0]
    # The middle of a line, where no drop capital or note mark stands.
    middle = next((at for at in range(len(text) // 2, len(text)) if text[at].isalpha()), 0)
    _, top, _, bottom = boxes[start + middle]
    left, right = boxes[start][0], boxes[start + len(text.rstrip("\0")) - 1][2]
    first_word_width = boxes[start + len(first_word) - 1][2] - left

    def unless_raised(mark: re.Match[str]) -> str:
        is_raised = boxes[start + mark.start()][3] < bottom - (bottom - top) / 5
        is_power = re.search(r"\b[kcdm]?m\Z", text[: mark.start()])
        return "" if is_raised and not is_power else mark[0]

    text = _NOTE_MARK.sub(unless_raised, text).replace("\0", "")
    if text[-1] in _LINE_END_HYPHENS:
        text = text[:-1] + "-"
    return Line(text, left, right, top, bottom - top, first_word_width)
