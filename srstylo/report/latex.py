"""Tables in LaTeX, with booktabs rules."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from srstylo.errors import printable
from srstylo.messages import tr
from srstylo.report.locales import Locale
from srstylo.report.panels import GAP, Panel, panels
from srstylo.tables import Table

_ROOM = 84  # characters of small type across the page
_LINES_ON_A_PAGE = 40
_ESCAPES = str.maketrans(
    {special: rf"\{special}" for special in "&%$#_{}"}
    # After the end of a row, these would be read as its options.
    | {special: f"{{{special}}}" for special in "[]*"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\textquotedbl{}",
        "'": r"\textquotesingle{}",
        "`": r"\textasciigrave{}",
    }
)
# What pdfLaTeX can set with the encodings T1 and T2A. XeLaTeX and LuaLaTeX need no such list.
_BEYOND_PDFLATEX = re.compile(r"[^\x00-\xffĀ-ĥĨ-ķĹ-ľŁ-ňŌ-ťŨ-žЀ-џ–—‘’“”„…•‰€№→←␣]")
_SYMBOLS = {
    "−": "-",
    "≤": r"\le",
    "≥": r"\ge",
    "≈": r"\approx",
    "∅": r"\emptyset",
    "α": r"\alpha",
    "κ": r"\kappa",
    "χ": r"\chi",
    "Δ": r"\Delta",
}
_PREAMBLE = r"""% Compiles with pdflatex, xelatex or lualatex. In your own paper, a table needs the
% packages booktabs, array and longtable.
\documentclass[a4paper]{article}
\usepackage[margin=2.2cm]{geometry}
\usepackage{array,booktabs,float,iftex,longtable}
\floatplacement{table}{H}
\setlength{\belowcaptionskip}{6pt}
\ifPDFTeX
FONTS
\else
  \usepackage{fontspec}
  \IfFontExistsTF{CMU Serif}{\setmainfont{CMU Serif}}{%
    \IfFontExistsTF{Times New Roman}{\setmainfont{Times New Roman}}{%
      \IfFontExistsTF{Liberation Serif}{\setmainfont{Liberation Serif}}{%
        \setmainfont{DejaVu Serif}}}}
\fi"""


def latex_document(tables: Sequence[Table], closing: Sequence[str], locale: Locale) -> str:
    """A whole document, from which any table can be copied into a paper, and `closing` lines."""
    body = "\n".join(map(latex_table, tables))
    lines = map(_escaped, closing)
    body += "".join(f"\n{{\\footnotesize\\raggedright\\noindent {line}\\par}}" for line in lines)
    word = locale.text(tr("Table"))
    name = rf"\renewcommand{{\tablename}}{{{word}}}"
    preamble = _PREAMBLE.replace("FONTS", "\n".join(_pdflatex_fonts(name + body)))
    return "\n".join([preamble, name, r"\begin{document}", "", body, "\\end{document}\n"])


def latex_table(table: Table) -> str:
    """One table, for `\\input`. A long one runs over pages."""
    parts = panels(table, _ROOM)
    caption = rf"\caption{{{_escaped(table.title)}}}"
    note = [rf"{{\footnotesize\centering {_escaped(table.caption)}\par}}"]
    note *= bool(table.caption)
    if sum(map(_height, parts)) <= _LINES_ON_A_PAGE:
        tabulars = "\n\\par\\medskip\n".join(map(_tabular, parts))
        lines = [r"\begin{table}", r"\centering\small", caption, tabulars, r"\par\smallskip"]
        return "\n".join([*lines, *note, "\\end{table}\n"])
    longtables = [_longtable(part, "" if at else caption) for at, part in enumerate(parts)]
    return "\n".join([r"{\small", *longtables, "}", *note, ""])


def _tabular(panel: Panel) -> str:
    start = rf"\begin{{tabular}}{{{_columns(panel)}}}"
    return "\n".join(
        [start, _head(panel), *map(_row, panel.rows), r"\bottomrule", r"\end{tabular}"]
    )


def _longtable(panel: Panel, caption: str) -> str:
    start = rf"\begin{{longtable}}{{{_columns(panel)}}}"
    # Every longtable takes a number, but the parts of one table share theirs.
    first = [start, rf"{caption} \\"] if caption else [r"\addtocounter{table}{-1}", start]
    head = _head(panel)
    repeated = [head, r"\endfirsthead", head, r"\endhead", r"\bottomrule", r"\endfoot"]
    return "\n".join([*first, *repeated, *map(_row, panel.rows), r"\end{longtable}"])


def _columns(panel: Panel) -> str:
    """Plain l and r, but a share of the line for a column whose text has to wrap."""
    kinds = []
    for at, (width, numeric) in enumerate(zip(panel.widths, panel.numeric, strict=True)):
        if all(len(row[at]) <= width for row in [panel.heads, *panel.rows]):
            kinds.append("r" if numeric else "l")
        else:
            side = "raggedleft" if numeric else "raggedright"
            share = width / (_ROOM + GAP)
            kinds.append(rf">{{\{side}\arraybackslash\hspace{{0pt}}}}p{{{share:.3f}\linewidth}}")
    return f"@{{}}{''.join(kinds)}@{{}}"


def _height(panel: Panel) -> int:
    return sum(
        max(len(cell) // (width + 1) + 1 for cell, width in zip(row, panel.widths, strict=True))
        for row in [panel.heads, *panel.rows]
    )


def _head(panel: Panel) -> str:
    return f"\\toprule\n{_row(panel.heads)}\n\\midrule"


def _row(cells: Sequence[str]) -> str:
    # A first ( would be read as an option of the rule above it.
    return re.sub(r"^\s*\(", "{}(", " & ".join(map(_escaped, cells))) + r" \\"


def _escaped(text: str) -> str:
    plain = unicodedata.normalize("NFC", printable(text))
    words = [r"\allowbreak{}".join(_breakable(word)) for word in plain.split(" ")]
    # Two of these in a row would become a dash or a quotation mark.
    return re.sub(
        r"(-|,|\\textless\{\}|\\textgreater\{\})(?=\1)", r"\1\\kern0pt{}", " ".join(words)
    )


def _breakable(word: str) -> list[str]:
    """A word escaped, and in pieces if it is a long address or the like, which TeX cannot break."""
    pieces = re.findall(r"[^/|]{0,24}[/|]|.{1,24}", word) if len(word) > 30 else [word]
    return [piece.translate(_ESCAPES) for piece in pieces]


def _pdflatex_fonts(text: str) -> Iterator[str]:
    if re.search("[Ѐ-џ]", text):
        yield r"  \usepackage[T1,T2A]{fontenc}"
        yield r"  \DeclareTextAccentDefault{\k}{T1}"
        for letter in ["dj", "DJ", "dh", "DH", "th", "TH"]:
            yield rf"  \DeclareTextSymbolDefault{{\{letter}}}{{T1}}"
    else:
        yield r"  \usepackage[T1]{fontenc}"
        yield r"  \usepackage{lmodern}"
    for character in sorted(set(_BEYOND_PDFLATEX.findall(text))):
        code = f"{ord(character):04X}"
        symbol = _SYMBOLS.get(character)
        shown = rf"\ensuremath{{{symbol}}}" if symbol else f"{{[U+{code}]}}"
        yield rf"  \DeclareUnicodeCharacter{{{code}}}{{{shown}}}"
