"""Brings the catalogue in line with the source: `python tools/messages.py`.

New messages are added, and those that the source no longer has are dropped. It then lists every
entry whose Serbian is missing or faulty, and fails if there is one.
"""

import ast
import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from string import Formatter
from typing import IO, Any

from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parent.parent
CATALOGUE = ROOT / "dictionaries" / "messages" / "sr_Latn.po"
# The calls that take templates, and which of their arguments those are.
CALLS = dict.fromkeys(["tr", "_", "note", "SrstyloError", "CorpusError", "LimitError"], (1,))
CALLS |= {"plural": (1, 2)}
# Without dates or line numbers, so that two people's changes merge.
HEADER = r"""# Model-written Serbian. README.md in this folder says how to correct it.
msgid ""
msgstr ""
"Language: sr@latin\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Content-Transfer-Encoding: 8bit\n"
"Plural-Forms: nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\n"

"""  # noqa: E501


def main() -> int:
    catalogue, entries = updated(), io.BytesIO()
    write_po(entries, catalogue, width=0, omit_header=True, sort_output=True)
    CATALOGUE.write_bytes(HEADER.encode() + entries.getvalue().rstrip() + b"\n")
    found = [fault for entry in catalogue if entry.id and (fault := fault_of(entry))]
    print("\n".join(found) or "The Serbian is complete.")
    return int(bool(found))


def updated() -> Catalog:
    """An entry for each message of the source, with the Serbian that the catalogue has for it."""
    known, catalogue = read_po(io.BytesIO(CATALOGUE.read_bytes())), Catalog("sr_Latn")
    for english in templates(ROOT / "srstylo", ROOT / "corpus_tools"):
        entry = Message(english, "" if isinstance(english, str) else ("", "", ""))
        entry.flags.clear()  # Babel would take the "% o" of "95% of" for a placeholder
        old = known.get(english)
        if old and old.pluralizable == entry.pluralizable:
            entry.string, entry.user_comments = old.string, old.user_comments
            entry.flags |= old.flags & {"fuzzy"}
        catalogue[english] = entry
    return catalogue


def templates(*folders: Path) -> Iterator[str | tuple[str, ...]]:
    """Each template that has words in it."""
    sources: list[Any] = [("**.py", _python_calls), ("**.html", "jinja2")]
    options = {"**.html": {"silent": "false"}}
    for folder in folders:
        for _, _, english, *_ in extract_from_dir(folder, sources, options, CALLS):
            if re.search("[A-Za-z]", re.sub(r"\{\w+([!:][^{}]*)?\}", "", _forms(english)[0])):
                yield english


def _python_calls(file: IO[bytes], *_: Any, **__: Any) -> Iterator[tuple[Any, ...]]:
    """For Babel, whose own reader of Python loses `tr` in `note("…", a=joined(x, tr("…")))`."""
    for node in ast.walk(ast.parse(file.read())):
        match node:
            case ast.Call(ast.Name(name), [ast.Constant(str()), *_] as given) if name in CALLS:
                forms = tuple(map(ast.literal_eval, given[: len(CALLS[name])]))
                yield node.lineno, name, forms, []


def fault_of(entry: Message) -> str | None:
    english, serbian = _forms(entry.id), _forms(entry.string)
    if entry.fuzzy or not all(serbian):
        return f"No Serbian for: {english[0]}"
    if any(_placeholders(form) != _placeholders(english[-1]) for form in serbian):
        return f"The braces are not as in the English of: {english[0]}"
    return None


def _forms(text: str | tuple[str, ...] | list[str]) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text)


def _placeholders(template: str) -> set[tuple[str | None, ...]] | None:
    try:
        parts = Formatter().parse(re.sub(r"\{=([^{}]*)\}", r"\1", template))
        return {part[1:] for part in parts if part[1] is not None}
    except ValueError:  # a brace is left open
        return None


if __name__ == "__main__":
    sys.exit(main())
