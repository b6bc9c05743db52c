"""Bytes into text, in any encoding that Serbian is saved in."""

import codecs
import re
from collections.abc import Iterator, Sequence
from functools import partial
from io import BytesIO
from itertools import chain
from typing import IO

from srstylo.errors import SrstyloError
from srstylo.text.codepage import LOWER, UPPER

BLOCK_BYTES = 1 << 20

_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1250", "cp1251", "cp1252", "iso8859-2", "iso8859-5", "cp852", "cp855"),
)
_NOT_ASCII = re.compile(rb"[^\x01-\x7f]")  # NUL too, which UTF-16 is full of
_CONTROL_BYTES = bytes([*range(9), *range(14, 32)])

# Where a block may end, best first. No rule of the text layer looks across a line end or the
# end of a sentence; the rest are for text that has neither.
_BLOCK_ENDS = (
    r"\n(?<![-\xad]\n)(?<![-\xad]\r\n)",
    r"\r(?=.)",
    r"\n",
    rf"[{LOWER}]{{3}}[.!?] (?=[{UPPER}][{LOWER}])",
    rf"[{LOWER}] (?=[{LOWER}]{{2}})",
    r" ",
    r"[aeiouаеиоу,;](?=\w)",
    r"[^\r]",
)


def decode(data: bytes, name: str) -> str:
    """The text of a file, without its byte-order mark. `name` is for messages."""
    pieces = list(_decoded(BytesIO(data), name, len(data)))
    return _mended("".join(text for _, text in pieces), pieces[-1][0]) if pieces else ""


def text_blocks(stream: IO[bytes], name: str) -> Iterator[str]:
    """The text of a stream, as whole lines. Only a line longer than a block is ever cut."""
    encoding, rest = "ascii", ""
    for encoding, text in _decoded(stream, name, 2 * BLOCK_BYTES):
        rest += text
        if len(rest) >= BLOCK_BYTES:
            # The last block is never a scrap, too short to tell whether it has its diacritics.
            end = _block_end(rest[: -BLOCK_BYTES // 16])
            yield _mended(rest[:end], encoding)
            rest = rest[end:]
    if rest:
        yield _mended(rest, encoding)


def detect_encoding(data: bytes, encodings: Sequence[str] = _ENCODINGS) -> str | None:
    """Which of the encodings the bytes are in, or None if they are not text."""
    import chardet

    return chardet.detect(data, max_bytes=len(data), include_encodings=encodings)["encoding"]


def _decoded(stream: IO[bytes], name: str, lookahead: int) -> Iterator[tuple[str, str]]:
    """Pieces of the text, each after the name of its encoding."""
    # ASCII is the same in every encoding, so the choice waits for the first other byte.
    # chardet starts just before that byte, at an even offset, for it scores only 16 kB.
    while (data := _without_end_mark(stream.read(lookahead))).isascii() and b"\0" not in data:
        if not data:
            return
        yield "ascii", data.decode()
    start = max(next(_NOT_ASCII.finditer(data)).start() - 80, 0) // 2 * 2
    data += stream.read(start)
    if not (encoding := "utf-8" if _is_plainly_utf8(data) else detect_encoding(data[start:])):
        raise SrstyloError("{name}: this is not a text file; save it as plain text", name=name)
    reads = chain([data], map(_without_end_mark, iter(partial(stream.read, BLOCK_BYTES), b"")))
    try:
        yield from ((encoding, text) for text in codecs.iterdecode(reads, encoding))
    except UnicodeError as error:
        raise SrstyloError(
            "{name}: the file is cut short or mixes encodings; save it again as UTF-8", name=name
        ) from error


def _without_end_mark(data: bytes) -> bytes:
    """DOS ends a file with Ctrl-Z, or fills its last block with them. In UTF-16 it is half of К."""
    if not data.endswith(b"\x1a") or b"\0" in data or data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return data
    return data.rstrip(b"\x1a")


def _is_plainly_utf8(data: bytes) -> bool:
    """Most files are, and need not wait for chardet. The last character may be cut short."""
    if data.startswith(codecs.BOM_UTF8) or any(map(data.__contains__, _CONTROL_BYTES)):
        return False
    try:
        return not codecs.getincrementaldecoder("utf-8")().decode(data).isascii()
    except UnicodeDecodeError:
        return False


def _mended(text: str, encoding: str) -> str:
    if encoding.lower().startswith(("utf", "ascii")):
        return text
    from srstylo.text.normalization.mojibake import repair_utf8_read_as

    return repair_utf8_read_as(text, codecs.lookup(encoding).name)


def _block_end(text: str) -> int:
    ends = (re.match(f"(?s).*{end}", text) for end in _BLOCK_ENDS)
    return next((found.end() for found in ends if found), len(text))
