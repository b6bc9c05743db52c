"""Writing a corpus as JSON Lines."""

import json
from collections.abc import Iterable
from pathlib import Path

from srstylo.corpus.documents import Document
from srstylo.errors import SrstyloError
from srstylo.files import PathLike
from srstylo.messages import tr
from srstylo.progress import track

_encode = json.JSONEncoder(ensure_ascii=False, default=str).encode


def check_jsonl(path: PathLike) -> None:
    if Path(path).suffix.lower() != ".jsonl":
        raise SrstyloError(
            "{path}: a corpus is written as JSON Lines; end its name in .jsonl", path=path
        )


def write_jsonl(documents: Iterable[Document], path: Path) -> None:
    with path.open("w", encoding="utf-8", errors="replace", newline="\n") as file:
        for it in track(documents, tr("Writing")):
            line = _encode({"id": it.id, "author": it.author, **it.fields, "text": it.text})
            for separator in "\u2028\u2029\x85":  # some programs would end the line at these
                line = line.replace(separator, f"\\u{ord(separator):04x}")
            file.write(line + "\n")
