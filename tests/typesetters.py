r"""Texts set as PDF by the programs that Serbian papers are set with.

A text is a list of paragraphs, in which `*word*` is italic and `[[…]]` is a footnote.
"""

import re
import shutil
import subprocess
from html import escape

HEAD = "Sabrana dela"

_T1 = r"\usepackage[T1]{fontenc}"
_DRAWN_DJ = r"\usepackage[serbian]{babel}"  # without T1, it draws a rule across a d
_SPEC = r"\usepackage{fontspec}"
# The program, the preamble, a file that it needs, and the script.
TEX = {
    "OT1": ("pdflatex", _DRAWN_DJ, "serbian.ldf", "latin"),
    "OT1 Latin Modern": ("pdflatex", _DRAWN_DJ + r"\usepackage{lmodern}", "serbian.ldf", "latin"),
    "OT1 Times": ("pdflatex", _DRAWN_DJ + r"\usepackage{times}", "serbian.ldf", "latin"),
    "T1": ("pdflatex", _T1, "ecrm1000.mf", "latin"),
    "T1 Latin Modern": ("pdflatex", _T1 + r"\usepackage{lmodern}", "lmodern.sty", "latin"),
    "T1 Times": ("pdflatex", _T1 + r"\usepackage{times}", "ptmr8t.tfm", "latin"),
    "T1 Palatino": ("pdflatex", _T1 + r"\usepackage{palatino}", "pplr8t.tfm", "latin"),
    "T1 Charter": ("pdflatex", _T1 + r"\usepackage{charter}", "bchr8t.tfm", "latin"),
    "T2A": ("pdflatex", r"\usepackage[T2A]{fontenc}", "t2aenc.def", "cyrillic"),
    "XeLaTeX": ("xelatex", _SPEC, "lmroman10-regular.otf", "latin"),
    "XeLaTeX DejaVu": (
        "xelatex",
        _SPEC + r"\setmainfont{DejaVu Serif}",
        "fontspec.sty",
        "cyrillic",
    ),
}
FONTS = ["Liberation Serif", "Liberation Sans", "Liberation Mono", "DejaVu Serif", "Carlito"]


def has_tex(way):
    program, _, needed, _ = TEX[way]
    found = shutil.which(program) and subprocess.run(["kpsewhich", needed], capture_output=True)
    return bool(found) and found.returncode == 0


def by_tex(folder, way, paragraphs, options="a5paper"):
    program, preamble, *_ = TEX[way]
    body = re.sub(r"[%&#$_]", r"\\\g<0>", "\n\n".join(paragraphs))
    body = re.sub(r"\*(.+?)\*", r"\\textit{\1}", re.sub(r"\[\[(.+?)]]", r"\\footnote{\1}", body))
    heads = rf"\pagestyle{{myheadings}}\markright{{{HEAD}}}\sloppy"
    source = rf"\documentclass[{options}]{{article}}{preamble}{heads}\begin{{document}}{body}"
    (folder / "a.tex").write_text(source + r"\end{document}", "utf-8")
    command = [program, "-interaction=batchmode", "a.tex"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder / "a.pdf"


def by_libreoffice(folder, texts):
    """One PDF for each (font, paragraphs). Every other one is justified."""
    for number, (font, paragraphs) in enumerate(texts):
        flat = _flat_document(font, paragraphs, "justify" if number % 2 else "start")
        (folder / f"{number}.fodt").write_text(flat, "utf-8")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "pdf", *folder.glob("*.fodt")]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return [folder / f"{number}.pdf" for number in range(len(texts))]


def _flat_document(font, paragraphs, alignment):
    urn = "urn:oasis:names:tc:opendocument:xmlns"
    body = "".join(f'<text:p text:style-name="Body">{escape(it)}</text:p>' for it in paragraphs)
    body = re.sub(r"\*(.+?)\*", r'<text:span text:style-name="I">\1</text:span>', body)
    note = '<text:note text:note-class="footnote"><text:note-body><text:p text:style-name="Note">'
    body = re.sub(r"\[\[(.+?)]]", rf"{note}\1</text:p></text:note-body></text:note>", body)
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<office:document xmlns:office="{urn}:office:1.0" xmlns:text="{urn}:text:1.0"
  xmlns:style="{urn}:style:1.0" xmlns:fo="{urn}:xsl-fo-compatible:1.0" office:version="1.2"
  office:mimetype="application/vnd.oasis.opendocument.text">
<office:styles>
  <style:style style:name="Body" style:family="paragraph">
    <style:paragraph-properties fo:text-indent="6mm" fo:text-align="{alignment}"/>
    <style:text-properties fo:font-family="{font}" fo:font-size="11pt"/></style:style>
  <style:style style:name="Note" style:family="paragraph">
    <style:text-properties fo:font-family="{font}" fo:font-size="9pt"/></style:style>
  <style:style style:name="I" style:family="text">
    <style:text-properties fo:font-style="italic"/></style:style>
</office:styles>
<office:automatic-styles><style:page-layout style:name="A5">
  <style:page-layout-properties fo:page-width="148mm" fo:page-height="210mm" fo:margin="2cm"/>
  <style:header-style><style:header-footer-properties fo:margin-bottom="5mm"/></style:header-style>
  <style:footer-style><style:header-footer-properties fo:margin-top="5mm"/></style:footer-style>
</style:page-layout></office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="A5">
  <style:header><text:p text:style-name="Note">{HEAD}</text:p></style:header>
  <style:footer><text:p text:style-name="Note"><text:page-number/></text:p></style:footer>
</style:master-page></office:master-styles>
<office:body><office:text>{body}</office:text></office:body></office:document>"""


def without_marks(paragraphs):
    """The text as it should be read."""
    return re.sub(r"\[\[.+?]]|\*", "", "\n".join(paragraphs))


def words_of(text):
    """Its letters and digits in words. A hyphen at the end of a line may be anyone's."""
    return re.findall(r"[^\W_]+", text.replace("-", ""))
