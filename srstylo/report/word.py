"""Tables in a Word document, ruled as journals rule them."""

import io
import re
from collections.abc import Sequence
from html import escape
from math import ceil
from operator import truediv

import docx
from docx.document import Document
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Cm, Pt, RGBColor

from srstylo.errors import printable
from srstylo.messages import tr
from srstylo.report.locales import Locale
from srstylo.report.panels import GAP, Panel, panels
from srstylo.tables import Table

_ROOM = 88  # characters across the page
_TWIPS_PER_CHARACTER = 104
_KEPT_ON_ONE_PAGE = 30  # lines
_LANGUAGES = {"en": "en-GB", "sr-Latn": "sr-Latn-RS", "sr-Cyrl": "sr-Cyrl-RS"}


def word_document(
    opening: str, tables: Sequence[Table], closing: Sequence[str], locale: Locale
) -> bytes:
    document = _blank(locale)
    if opening:
        document.add_paragraph(_legal(opening), "Body Text")
    for number, table in enumerate(tables, 1):
        title = f"{locale.text(tr('Table'))} {number}. {table.title}"
        document.add_paragraph(_legal(title), "Caption")
        parts = panels(table, _ROOM)
        for panel in parts:
            under = _legal(table.caption) if panel is parts[-1] else ""
            # As XML, since adding cell after cell takes minutes for a list of words.
            document.add_paragraph(under, "Body Text 3")._p.addprevious(parse_xml(_table(panel)))
    for line in closing:
        document.add_paragraph(_legal(line), "Body Text 3")
    content = io.BytesIO()
    document.save(content)
    return content.getvalue()


def _blank(locale: Locale) -> Document:
    document = docx.Document()
    document.core_properties.author = document.core_properties.comments = ""
    page = document.sections[0]
    page.page_width, page.page_height = Cm(21), Cm(29.7)
    page.left_margin = page.right_margin = Cm(2.2)
    for language in document.styles.element.iter(qn("w:lang")):
        language.set(qn("w:val"), _LANGUAGES[locale.name])
    for name, size, before, after in [
        ("Normal", 9, 1.5, 1.5),
        ("Body Text", 11, 0, 6),
        ("Caption", 10, 16, 5),
        ("Body Text 3", 8.5, 4, 4),
    ]:
        style = document.styles[name]
        style.font.name, style.font.size = "Times New Roman", Pt(size)
        style.font.color.rgb = RGBColor(0, 0, 0)
        spacing = style.paragraph_format
        spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(before), Pt(after), 1
    document.styles["Caption"].paragraph_format.keep_with_next = True
    return document


def _table(panel: Panel) -> str:
    widths = [(width + GAP) * _TWIPS_PER_CHARACTER for width in panel.widths]
    lines = (max(map(ceil, map(truediv, map(len, row), panel.widths))) or 1 for row in panel.rows)
    keep = "<w:keepNext/>" if sum(lines) <= _KEPT_ON_ONE_PAGE else ""

    def row(cells: Sequence[str], is_head: bool = False) -> str:
        rule = f'<w:tcBorders>{_rule("bottom", 4)}</w:tcBorders><w:vAlign w:val="bottom"/>'
        shown = (
            f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{rule * is_head}</w:tcPr>'
            f'<w:p><w:pPr>{keep}<w:jc w:val="{"right" if numeric else "left"}"/></w:pPr>'
            f"<w:r>{'<w:rPr><w:b/></w:rPr>' * marked}"
            f'<w:t xml:space="preserve">{escape(_legal(cell))}</w:t></w:r></w:p></w:tc>'
            for cell, width, numeric, marked in zip(
                cells, widths, panel.numeric, panel.marked, strict=True
            )
        )
        repeated = "<w:tblHeader/>" * is_head
        return f"<w:tr><w:trPr><w:cantSplit/>{repeated}</w:trPr>{''.join(shown)}</w:tr>"

    grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
    return (
        f'<w:tbl {nsdecls("w")}><w:tblPr><w:tblW w:w="0" w:type="auto"/>'
        f"<w:tblBorders>{_rule('top', 8)}{_rule('bottom', 8)}</w:tblBorders>"
        '<w:tblCellMar><w:left w:w="60" w:type="dxa"/><w:right w:w="60" w:type="dxa"/>'
        "</w:tblCellMar></w:tblPr>"
        f"<w:tblGrid>{grid}</w:tblGrid>"
        f"{row(panel.heads, is_head=True)}{''.join(map(row, panel.rows))}</w:tbl>"
    )


def _rule(side: str, eighths_of_a_point: int) -> str:
    return f'<w:{side} w:val="single" w:sz="{eighths_of_a_point}" w:color="000000"/>'


def _legal(text: str) -> str:
    """Without the characters that XML forbids."""
    return re.sub(r"[\ud800-\udfff\ufffe\uffff]", "\ufffd", printable(text))
