"""Rich Text Format."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from striprtf.striprtf import charset_map, destinations, remove_pict_groups, specialchars

from srstylo.corpus.documents import Document
from srstylo.corpus.readers.formats import read_txt
from srstylo.corpus.readers.sources import COMMENTS, FOOTNOTES, HEADS, UNSEEN, Source
from srstylo.messages import tr

# Only striprtf's tables are used. Its reader forgets the font, and so the code page, at each
# paragraph, never applies the default font, and shows hidden text.
_TOKEN = re.compile(
    r"""\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})?\ ?
      | (?P<bytes>(?:\\'[0-9a-fA-F]{2}|[^\\{}])++)
      | \\(?P<symbol>.) | (?P<brace>[{}])""",
    re.VERBOSE | re.DOTALL,
)
_CHARACTERS = specialchars | {"cell": "\n", "nestcell": "\n", "row": "", "\r": "\n"}
_OMITTED = {"footnote": FOOTNOTES, "annotation": COMMENTS, "shptxt": tr("text boxes")}
_OMITTED |= {it + side: HEADS for it in ("header", "footer") for side in ("", "l", "r", "f")}
_NOT_TEXT = {*destinations, "*"}


@dataclass
class _Group:
    """What holds until the closing brace. `pieces` is where text goes, or None if nowhere."""

    pieces: list[str] | None
    font: int | None = None
    fallback: int = 1  # the characters after \u that are only for old programs
    unseen: frozenset[str] = frozenset()


@dataclass
class _Reader:
    text: list[str] = field(default_factory=list)
    omitted: list[tuple[str, list[str]]] = field(default_factory=list)
    fonts: dict[int | None, str] = field(default_factory=dict)
    default_font: int | None = None
    code_page: str = "cp1252"
    to_skip: int = 0
    hidden: list[str] | None = None

    def read(self, source: str) -> None:
        groups = [_Group(self.text)]
        for token in _TOKEN.finditer(source):
            if brace := token["brace"]:
                self.to_skip = 0
                groups[-1:] = [groups[-1], replace(groups[-1])] if brace == "{" else []
                if len(groups) == 1:
                    return
            elif written := token["bytes"]:
                self._write_bytes(written, groups[-1])
            else:
                number = int(token["number"]) if token["number"] else None
                self._obey(token["word"] or token["symbol"], number, groups[-1])

    def _obey(self, word: str, number: int | None, group: _Group) -> None:
        self.to_skip = 0
        if word in _CHARACTERS:
            self._write(_CHARACTERS[word], group)
        elif word == "u" and number is not None:
            self._write(chr(number % 0x10000), group)
            self.to_skip = group.fallback
        elif word in _OMITTED:
            group.pieces = []
            self.omitted.append((_OMITTED[word], group.pieces))
        elif word in _NOT_TEXT:
            group.pieces = None
        elif word in ("v", "deleted"):
            self.hidden = None
            group.unseen = group.unseen - {word} if number == 0 else group.unseen | {word}
        elif word == "plain":
            group.font, group.unseen = None, frozenset()
        elif number is not None:
            self._set(word, number, group)

    def _set(self, word: str, number: int, group: _Group) -> None:
        if word == "f":
            group.font = number
        elif word == "uc":
            group.fallback = max(number, 0)
        elif word == "deff":
            self.default_font = number
        elif word == "ansicpg":
            self.code_page = _known(f"cp{number}") or "utf-8"
        elif word in ("fcharset", "cpg"):
            name = f"cp{number}" if word == "cpg" else charset_map.get(number, "?")
            self.fonts[group.font] = _known(name) or self.code_page

    def _write_bytes(self, written: str, group: _Group) -> None:
        if group.pieces is not None:
            escaped = written.replace("\r", "").replace("\n", "").replace("\\'", "\\x")
            data = escaped.encode("latin-1").decode("unicode_escape").encode("latin-1")
            data, self.to_skip = data[self.to_skip :], max(self.to_skip - len(data), 0)
            font = self.default_font if group.font is None else group.font
            self._write(data.decode(self.fonts.get(font, self.code_page), "replace"), group)

    def _write(self, text: str, group: _Group) -> None:
        if group.pieces is None:
            return
        if not group.unseen:
            self.hidden = None
            group.pieces.append(text)
            return
        if self.hidden is None:
            self.hidden = []
            self.omitted.append((UNSEEN, self.hidden))
        self.hidden.append(text)


def read_rtf(file: Source) -> Iterator[Document]:
    """The paragraphs as they read with changes accepted, without notes or headers."""
    source = file.read_bytes().decode("latin-1")
    if "{\\rtf" not in source[:20]:  # Word opens plain text of this name too
        yield from read_txt(file)
        return
    if not source.rstrip("\0\x1a \t\r\n").endswith("}"):
        raise file.error(tr("the file is cut short; save it again"))
    reader = _Reader()
    reader.read(remove_pict_groups(source[source.index("{\\rtf") :]))
    for kind, pieces in reader.omitted:
        file.omit(kind, _joined(pieces))
    yield Document(file.id, _joined(reader.text))


def _known(encoding: str) -> str | None:
    try:
        return codecs.lookup(encoding).name
    except LookupError:
        return None


def _joined(pieces: list[str]) -> str:
    """An emoji comes as two halves."""
    return "".join(pieces).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
