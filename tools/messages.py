"""Compares the catalogue of messages with the source: `python tools/messages.py`.

It prints each user-facing string that has no Serbian, ready to paste into dictionaries/messages/,
and then each entry that is faulty or that the source no longer has. If there are any, it fails.
"""

import ast
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count, groupby, product
from pathlib import Path
from typing import NamedTuple

from srstylo.report.catalogue import PLACEHOLDER, SLOT, Entry, entries

ROOT = Path(__file__).parent.parent
PACKAGES = ["srstylo", "corpus_tools"]

# Whatever is written straight into one of these calls or keywords is shown to the user.
SHOWING = {
    *["SrstyloError", "CorpusError", "UsageError", "note", "track", "Ours"],
    *["Table", "Report", "Section", "Plot", "Prose", "Highlight"],
    *["set_title", "set_xlabel", "set_ylabel", "supxlabel", "supylabel", "xlabel", "ylabel"],
    *["label", "caption", "title"],
}
# Nothing within these is translated: help pages, patterns, and what only a programmer sees.
NOT_SHOWING = {
    *["help", "short_help", "epilog", "metavar", "option", "argument", "Verbatim", "loc"],
    *["compile", "sub", "search", "match", "fullmatch", "findall", "finditer", "filterwarnings"],
    *["split", "startswith", "endswith", "xpath", "XPath", "cssselect", "execute"],
    *[
        "TypeError",
        "AssertionError",
        "NotImplementedError",
        "TypeVar",
        "textcoords",
        "RuntimeError",
    ],
}
IGNORED = Path(__file__).with_name("messages-ignored.txt").read_text("utf-8").splitlines()
# Modules that write LaTeX or XML.
MARKUP = {"latex.py", "word.py", "workbooks.py"}


class Message(NamedTuple):
    file: str
    template: str
    user_facing: bool


def main() -> int:
    found = list(messages())
    lines = []
    for file, some in groupby(untranslated(found, entries()), key=lambda message: message.file):
        lines += [f"\n# No Serbian, in {file}", *(message.template for message in some)]
    lines += [f"# Stale: {entry.english}" for entry in stale(found, entries())]
    lines += [f"# Faulty, {fault}" for fault in faults(entries())]
    print("\n".join(lines) or "The catalogue is complete.")
    return int(bool(lines))


def untranslated(found: Iterable[Message], known: Iterable[Entry]) -> Iterator[Message]:
    seen = {_shape(entry.english) for entry in known}
    seen.update(map(_shape, IGNORED))
    for message in found:
        if message.user_facing and _shape(message.template) not in seen:
            seen.add(_shape(message.template))
            yield message


def stale(found: Iterable[Message], known: Iterable[Entry]) -> list[Entry]:
    """Entries that fit no string. One that spells out a placeholder, or adds one, still fits."""
    templates = {message.template for message in found}
    shapes = set(map(_shape, [*templates, *IGNORED]))
    open_ended = [Entry(it, "") for it in templates if len(PLACEHOLDER.sub("", it)) > 5]
    return [
        entry
        for entry in known
        if _shape(entry.english) not in shapes
        and "".join(entry.fixed).strip(" :()") not in templates
        and not any(template.match(entry.english) for template in open_ended)
    ]


def faults(known: list[Entry]) -> Iterator[str]:
    for shape, n in Counter(_shape(entry.english) for entry in known).items():
        if n > 1:
            yield f"it is entered twice: {shape}"
    for entry in known:
        names, slots = PLACEHOLDER.findall(entry.english), SLOT.findall(entry.serbian)
        if len(set(names)) < len(names) or not {name for _, name, _ in slots} <= set(names):
            yield f"a placeholder is repeated or unknown: {entry.english}"
        if any(forms and forms.count("|") != 2 for *_, forms in slots):
            yield f"a plural needs three forms: {entry.english}"


def messages(root: Path = ROOT) -> Iterator[Message]:
    """Every string in the source, and whether a user is likely to be shown it."""
    for package in PACKAGES:
        for path in sorted((root / package).rglob("*.py")):
            file, source = path.relative_to(root).as_posix(), path.read_text("utf-8")
            makes_tables = re.search(r"\b(Table|Plot|Section)\(", source) is not None
            for template, within in _strings(ast.parse(source), ()):
                shown = _is_shown(template, within, makes_tables)
                is_markup = path.name in MARKUP and "SrstyloError" not in within
                yield Message(file, template, shown and not is_markup)
        for path in sorted((root / package).rglob("*.html")):
            for text in re.findall(r'"([^"]+)" \| translated', path.read_text("utf-8")):
                yield Message(path.relative_to(root).as_posix(), text, True)


def _is_shown(template: str, within: tuple[str, ...], makes_tables: bool) -> bool:
    """Most strings reach the user through a variable, so one that reads as English counts too."""
    words = re.findall(r"(?<![\w\\.-])[A-Za-z][a-z]+\b(?![_=])", PLACEHOLDER.sub(" ", template))
    if not words or NOT_SHOWING.intersection(within) or re.search(r"\(\?|\\|\n|</|\|", template):
        return False
    if within and within[-1] in SHOWING:
        return True
    if re.fullmatch(r"\S+(, \S+){2,}|[^{}]*\[[\w*^-]+[=\]].*", template):  # a CSS selector
        return False
    if makes_tables:
        return " " in template or template[0].isupper()
    return " " in template and len(words) >= 2


def _strings(node: ast.AST, within: tuple[str, ...]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each string as a template, with the names of the calls and keywords that it stands in."""
    match node:
        case ast.Expr(ast.Constant()):  # a docstring
            return
        case ast.FunctionDef("__repr__"):
            return
        case ast.Constant(str(text)):
            yield text.strip(), within
        case ast.JoinedStr(parts):
            yield from ((template, within) for template in _templates(parts))
            for part in parts:
                if isinstance(part, ast.FormattedValue):
                    yield from _strings(part.value, (*within, "{}"))
            return
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)) | ast.keyword(str(name)):
            within = (*within, name)
        case ast.Subscript() | ast.Compare():
            within = (*within, "[]")
    for child in ast.iter_child_nodes(node):
        yield from _strings(child, within)


def _templates(parts: list[ast.expr]) -> Iterator[str]:
    """One template, or one for each wording of `{'lowest' if … else 'highest'}`."""
    choices: list[list[str]] = []
    for part in parts:
        match part:
            case ast.Constant(str(text)):
                choices.append([text])
            case ast.FormattedValue(ast.IfExp(_, ast.Constant(str(yes)), ast.Constant(str(no)))):
                choices.append([yes, no])
            case ast.FormattedValue(value):
                name = _placeholder_name(value)
                numbered = ([f"{{{name}{n if n > 1 else ''}}}"] for n in count(1))
                choices.append(next(one for one in numbered if one not in choices))
    return ("".join(pieces).strip() for pieces in product(*choices))


def _placeholder_name(value: ast.expr) -> str:
    match value:
        case ast.Name(name) | ast.Attribute(attr=name) | ast.Constant(str(name)):
            return re.sub(r"[^a-z_]", "", name.lower()).strip("_") or "text"
        case ast.Call(ast.Name("option")):
            return "option"
        case ast.Call(ast.Name("listed") | ast.Attribute(attr="join")):
            return "names"
        case ast.Call(ast.Name("len" | "sum")) | ast.BinOp():
            return "n"
        case ast.Call(args=[inner, *_]) | ast.Call(inner) | ast.Subscript(inner):
            return _placeholder_name(inner)
    return "value"


def _shape(template: str) -> str:
    """What two templates share if they differ only in the names of their placeholders."""
    return PLACEHOLDER.sub("{}", template)


if __name__ == "__main__":
    sys.exit(main())
