"""Telling the prose of a text from its markup, and changing only the prose."""

import json
import re
from collections.abc import Callable
from html import escape

from srstylo.text import syntaxes
from srstylo.text.runs import Change, change_runs
from srstylo.text.spans import Runs, edited, offsets_of
from srstylo.text.syntaxes import STRING, TIME, Syntax

SUBTITLE_ENDINGS = (".srt", ".vtt", ".sub", ".ass", ".ssa")
TABLE_ENDINGS = (".csv", ".tsv", ".tab")
_BY_ENDING: dict[str, Syntax] = {
    ending: syntax
    for endings, syntax in [
        ((".html", ".htm", ".xhtml", ".xml", ".tei", ".ncx", ".svg"), syntaxes.tagged),
        ((".json", ".jsonl", ".ndjson"), syntaxes.records),
        ((".srt", ".vtt", ".sub"), syntaxes.subtitles),
        (TABLE_ENDINGS, syntaxes.table),
        ((".md", ".markdown"), syntaxes.markdown),
        ((".tex",), syntaxes.tex),
        ((".yaml", ".yml", ".toml", ".ini", ".properties"), syntaxes.settings),
        ((".po",), syntaxes.catalogue),
        ((".conllu",), syntaxes.treebank),
    ]
    for ending in endings
}
_JSON_OPENING = rf"(?:\[\s*+)*+\{{\s*+{STRING}\s*+:|(?:\[\s*+)++{STRING}\s*+(?:,\s*+\"|\]\s*+\Z)"
_PAGE_OPENING = r"(?i)<(?:\?xml|!doctype|!--|html|p>|h1>|[\w:]++\s[^<>=]*+=)"
_ESCAPES: dict[Syntax, Callable[[str], str]] = {
    syntaxes.records: lambda prose: json.dumps(prose, ensure_ascii=False)[1:-1],
    syntaxes.tagged: lambda prose: prose.replace("<", escape("<")),
}


def syntax_of(text: str, ending: str = "") -> Syntax:
    """The kind of a text, by what it holds or else by the ending of its file."""
    opening = text[:2000].lstrip("\ufeff \t\r\n")
    if opening.startswith("[Script Info]"):
        return syntaxes.substation
    if ending in _BY_ENDING:
        return _BY_ENDING[ending]
    if opening.startswith(("{", "[")) and re.match(_JSON_OPENING, opening):
        return syntaxes.records
    if opening.startswith("<") and re.match(_PAGE_OPENING, opening):
        return syntaxes.tagged
    if "\\documentclass" in opening:
        return syntaxes.tex
    arrows = (at for at in offsets_of(">", text) if text[at - 2 : at] == "--")
    is_timed = any(re.compile(rf"> *{TIME}").match(text, at) for at in arrows)
    is_framed = opening.startswith("{") and re.match(r"\{\d+\}\{\d*\}", opening)
    return syntaxes.subtitles if is_timed or is_framed else syntaxes.plain


def change_prose(text: str, change: Change, syntax: Syntax | None = None) -> str:
    """Change the prose of a text, which `change` sees whole and as its reader would.

    Without a `syntax`, the text is judged by what it holds. `Runs` are all prose already.
    """
    if isinstance(text, Runs):
        return change(text)
    chosen = syntax or syntax_of(text)
    if not (markup := chosen(text)) and not syntax:
        return change(text)
    return change_runs([text], change, markup, _ESCAPES.get(chosen, str))[0]


def prose_of(text: str, syntax: Syntax | None = None) -> str:
    """The text without its markup."""
    return edited(text, (it[:3] for it in (syntax or syntax_of(text))(text)))[0]
