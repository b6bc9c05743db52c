"""The same texts saved by LibreOffice in each format: do they read back, to the same author?"""

import re
import subprocess
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path
from tempfile import TemporaryDirectory

import typesetters

from benchmarks.harness import DATA
from srstylo import Table, attribute, read_corpus, to_cyrillic, to_latin

KINDS = ("docx", "odt", "rtf", "epub", "html", "pdf")


def typeset(text: str, path: Path, number: int) -> None:
    """A small book's page with hyphenation, a running head and a page number. Layouts vary."""
    import docx
    from docx.enum.text import WD_ALIGN_PARAGRAPH
    from docx.oxml import parse_xml
    from docx.oxml.ns import nsdecls
    from docx.shared import Cm, Pt

    document, namespace = docx.Document(), nsdecls("w")
    section, style = document.sections[0], document.styles["Normal"]
    section.page_width, section.page_height = Cm(14), Cm(20)
    section.left_margin = section.right_margin = Cm(2)
    style.font.size = Pt(10 + number % 3)
    language = "sr-Latn-RS" if text == to_latin(text) else "sr-Cyrl-RS"
    style.element.get_or_add_rPr().append(parse_xml(f'<w:lang {namespace} w:val="{language}"/>'))
    document.settings.element.append(parse_xml(f"<w:autoHyphenation {namespace}/>"))
    section.header.paragraphs[0].text = "Sabrana dela, knjiga prva"
    page_number = f'<w:fldSimple {namespace} w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>'
    section.footer.paragraphs[0]._p.append(parse_xml(page_number))
    for line in text.split("\n"):
        layout = document.add_paragraph(line).paragraph_format
        layout.alignment = WD_ALIGN_PARAGRAPH.JUSTIFY if number % 5 else WD_ALIGN_PARAGRAPH.LEFT
        layout.first_line_indent, layout.space_after = (Cm(0.6), 0) if number % 4 else (0, Pt(6))
    document.save(path)


def words_kept(text: str, read: str) -> int:
    matches = SequenceMatcher(None, text.split(), read.split(), autojunk=False)
    return sum(match.size for match in matches.get_matching_blocks())


def figures() -> Iterator[Table]:
    """Needs LibreOffice's `soffice` and its Serbian hyphenation."""
    task = DATA / "tasks/novels-b"
    sample = read_corpus(task / "test.jsonl").texts[::12]
    texts = [text if number % 2 else to_latin(text) for number, text in enumerate(sample)]
    with TemporaryDirectory() as name:
        folder = Path(name)
        for number, text in enumerate(texts):
            (folder / f"{number:02}.txt").write_text(text, "utf-8")
            typeset(text, folder / f"{number:02}.docx", number)
        office = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless"]
        for kind in KINDS[1:]:
            command = [*office, "--convert-to", kind, *sorted(folder.glob("*.docx"))]
            subprocess.run(command, cwd=folder, check=True, capture_output=True)
        paths = [path for kind in ("txt", *KINDS) for path in sorted(folder.glob(f"*.{kind}"))]
        documents = read_corpus(*paths)
    results = attribute(task / "train.jsonl", documents).to_dict()["results"]
    authors, rows = [result["author"] for result in results], []
    for at, kind in enumerate(KINDS, 1):
        own = slice(at * len(texts), (at + 1) * len(texts))
        read = documents.texts[own]
        kept = sum(map(words_kept, texts, read)) / sum(len(text.split()) for text in texts)
        same_author = sum(a == b for a, b in zip(authors, authors[own], strict=False))
        rows.append([kind, len(texts), sum(map(str.__eq__, texts, read)), kept, same_author])
    columns = ["Format", "Texts", "Read back exactly", "Words right", "Same author as from .txt"]
    yield Table("One text in each format", columns, rows, {"Words right": ".2%"})
    yield libraries([to_latin(text) for text in sample[:6]])


def libraries(texts: list[str]) -> Table:
    """Needs pdflatex and XeLaTeX as well."""
    import pypdf
    import pypdfium2
    from pdfminer.high_level import extract_text

    readers = {
        "PDFium": lambda path: " ".join(
            page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)
        ),
        "pdfminer.six": extract_text,
        "pypdf": lambda path: " ".join(it.extract_text() for it in pypdf.PdfReader(path).pages),
        "srstylo": lambda path: read_corpus(path).texts[0],
    }
    plain = re.sub(r"[^-\w\n .,:;!?]|[^\0-\x7fčćđšžČĆĐŠŽ]|_", "", "\n".join(texts))
    rows = []
    for way in ["LibreOffice", *typesetters.TEX]:
        is_cyrillic = way in typesetters.TEX and typesetters.TEX[way][3] == "cyrillic"
        text = to_cyrillic(plain) if is_cyrillic else plain
        with TemporaryDirectory() as name:
            if way in typesetters.TEX:
                path = typesetters.by_tex(Path(name), way, text.split("\n"))
            else:
                [path] = typesetters.by_libreoffice(Path(name), [("Carlito", text.split("\n"))])
            found = [re.sub(r"[-\ufffe]\s*\n|\ufffe", "", read(path)) for read in readers.values()]
        words = Counter(typesetters.words_of(text))
        kept = [words & Counter(typesetters.words_of(it)) for it in found]
        rows.append([way, words.total(), *(it.total() / words.total() for it in kept)])
    formats = dict.fromkeys(readers, ".2%")
    return Table("Words read back from PDF", ["Set by", "Words", *readers], rows, formats)
