"""One text saved as each kind of document, with all that such a document has beside its text."""

import re
from html import escape
from zipfile import ZipFile

import pyphen
import pytest

HEAD, NOTE = "Sabrana dela", "Napomena priređivača."


def _paragraphs(text, tag, emphasis, note):
    """Each has its formatting change inside a word, and the first has a note."""
    return "".join(
        f"<{tag}>{escape(it[:2])}<{emphasis}>{escape(it[2:5])}</{emphasis}>{escape(it[5:])}"
        f"{'' if at else note}</{tag}>\n"
        for at, it in enumerate(text.split("\n"))
    )


def txt(path, text):
    path.write_text(text, "utf-8", newline="")


def docx(path, text):
    document = pytest.importorskip("docx").Document()
    document.sections[0].header.add_paragraph(HEAD)
    for line in text.split("\n"):
        paragraph = document.add_paragraph(line[:2])
        paragraph.add_run(line[2:5]).italic = True
        paragraph.add_run(line[5:])
    document.save(path)


def odt(path, text):
    note = f"<text:note><text:note-body><text:p>{NOTE}</text:p></text:note-body></text:note>"
    urn = "urn:oasis:names:tc:opendocument:xmlns"
    root = f'office:document-content xmlns:office="{urn}:office:1.0" xmlns:text="{urn}:text:1.0"'
    body = _paragraphs(text, "text:p", "text:span", note)
    with ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.text")
        archive.writestr("content.xml", f"<{root}>{body}</office:document-content>")


def rtf(path, text):
    body = re.sub(r"[^\0-\x7f]", lambda it: rf"\u{ord(it[0])}?", text).replace("\n", "\\par\n")
    extras = r"{\header Sabrana dela}{\v skriveno}{\deleted obrisano}{\footnote Napomena.}"
    path.write_text(rf"{{\rtf1\ansi\ansicpg1250 {extras}{body}}}")


def html(path, text):
    body = _paragraphs(text, "p", "i", '<a href="#n1">1</a>')
    menu = '<nav>Meni</nav><ul><li><a href="/">Početna</a></ul>'
    path.write_text(f"<title>{HEAD}</title>{menu}{body}<footer>©</footer>", "utf-8")


def epub(path, text):
    first, _, rest = text.partition("\n")
    pages = {"cover": HEAD, "z 1": first, "a": rest}
    items = "".join(
        f'<item id="i{at}" href="{name.replace(" ", "%20")}.xhtml" media-type="text/html"/>'
        for at, name in enumerate(pages)
    )
    spine = '<itemref idref="i0" linear="no"/><itemref idref="i1"/><itemref idref="i2"/>'
    note = f'<aside epub:type="footnote">{NOTE}</aside>'
    with ZipFile(path, "w") as archive:
        archive.writestr("META-INF/container.xml", '<c><rootfile full-path="t/book.opf"/></c>')
        archive.writestr("t/book.opf", f"<package>{items}{spine}</package>")
        for name, lines in pages.items():
            body = _paragraphs(lines, "p", "em", "")
            page = f"<html><head><title/></head><body>{body}{note}</body></html>"
            archive.writestr(f"t/{name}.xhtml", page)


def pdf(path, text, lines_a_page=14):
    """Set in a narrow column with hyphenation, running heads and page numbers."""
    import matplotlib
    from matplotlib.backends.backend_pdf import PdfPages
    from matplotlib.figure import Figure

    lines = [line for paragraph in text.split("\n") for line in _wrapped(paragraph)]
    with matplotlib.rc_context({"pdf.fonttype": 42}), PdfPages(path) as pages:
        for number, start in enumerate(range(0, len(lines), lines_a_page), 1):
            page = Figure((6, 4))
            page.text(0.4, 0.93, HEAD if number % 2 else "Ana Anić", family="monospace")
            for row, line in enumerate(lines[start : start + lines_a_page]):
                left = 0.1 + 0.03 * line.startswith(" ")
                page.text(left, 0.83 - row * 0.045, line.strip(), family="monospace")
            page.text(0.5, 0.05, f"– {number} –", family="monospace")
            pages.savefig(page)


def _wrapped(paragraph, width=50):
    hyphenator, line = pyphen.Pyphen(lang="sr" if re.search("[а-ш]", paragraph) else "sr_Latn"), " "
    for word in paragraph.split():
        if len(line) + 1 + len(word) > width:
            parts = word.isalpha() and hyphenator.wrap(word, width - len(line) - 1)
            yield f"{line} {parts[0]}" if parts else line
            line = parts[1] if parts else word
        else:
            line += f" {word}"
    yield line


WRITERS = {it.__name__: it for it in (txt, docx, odt, rtf, html, epub, pdf)}


def saved(folder, kind, text):
    WRITERS[kind](path := folder / f"a.{kind}", text)
    return path
