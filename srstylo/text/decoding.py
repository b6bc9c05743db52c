"""Bytes into text, in any encoding that Serbian is saved in."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import IO

from srstylo.errors import SrstyloError
from srstylo.text.codepage import LOWER, UPPER

BLOCK_BYTES = 1 << 20

_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1250", "cp1251", "cp1252", "iso8859-2", "iso8859-5"),
)
# chardet scores only the first 16 kB, so long runs of ASCII, which tell it nothing, are cut short.
_ASCII_RUN = rb"(?<![\t-\r -~])([\t-\r -~]{80})[\t-\r -~]+([\t-\r -~]{80})"

# Where a block may end, best first. No rule of the text layer looks across a line end or the
# end of a sentence; the rest are for text that has neither.
_BLOCK_ENDS = (
    r"\n",
    r"\r(?=.)",
    rf"[{LOWER}]{{3}}[.!?] (?=[{UPPER}][{LOWER}])",
    rf"[{LOWER}] (?=[{LOWER}]{{2}})",
    r" ",
    r"[aeiouаеиоу,;](?=\w)",
    r"[^\r]",
)


def decode(data: bytes, name: str) -> str:
    """The text of a file, without its byte-order mark. `name` is for messages."""
    return _start(data, name, final=True, verbatim=False)[1]


def text_blocks(stream: IO[bytes], name: str, verbatim: bool = False) -> Iterator[str]:
    """The text of a stream, as whole lines. Only a line longer than a block is ever cut.

    UTF-8 with stray bytes in it is read as a code page, which normalisation undoes. With
    `verbatim`, for text that will not be normalised, it is refused.
    """
    rest = ""
    for text in _decoded_reads(stream, name, verbatim):
        rest += text
        if len(rest) >= BLOCK_BYTES:
            end = _block_end(rest)
            yield rest[:end]
            rest = rest[end:]
    if rest:
        yield rest


def _decoded_reads(stream: IO[bytes], name: str, verbatim: bool) -> Iterator[str]:
    decoder = None
    while data := stream.read(BLOCK_BYTES):
        if decoder:
            yield _decoded(decoder, data, name, final=False)
        elif data.isascii() and b"\0" not in data:  # the same in all encodings: choose later
            yield data.decode()
        else:
            more = stream.read(BLOCK_BYTES)
            decoder, text = _start(data + more, name, final=not more, verbatim=verbatim)
            yield text
    if decoder:
        yield _decoded(decoder, b"", name, final=True)


def _start(
    data: bytes, name: str, final: bool, verbatim: bool
) -> tuple[codecs.IncrementalDecoder, str]:
    """The decoder for a file that begins with these bytes, and their text."""
    utf8 = codecs.getincrementaldecoder("utf-8-sig")()
    with suppress(UnicodeDecodeError):  # valid UTF-8 need not wait for chardet to load
        if "\0" not in (text := utf8.decode(data, final)):
            return utf8, text
    encoding = "utf-8" if verbatim and _is_mostly_utf8(data) else _detected(data, name)
    decoder = codecs.getincrementaldecoder(encoding)()
    return decoder, _decoded(decoder, data, name, final)


def _is_mostly_utf8(data: bytes) -> bool:
    text = data.decode(errors="ignore")
    stray_bytes = len(data) - len(text.encode())
    sound_letters = len(text) - len(text.encode("ascii", "ignore"))
    return 0 < stray_bytes <= sound_letters


def _detected(data: bytes, name: str) -> str:
    import chardet

    sample = re.sub(_ASCII_RUN, rb"\1\2", data)
    found = chardet.detect(sample, max_bytes=len(sample), include_encodings=_ENCODINGS)
    if found["encoding"] is None:
        raise SrstyloError(f"{name}: this is not a text file; save it as plain text")
    return found["encoding"]


def _decoded(decoder: codecs.IncrementalDecoder, data: bytes, name: str, final: bool) -> str:
    try:
        return decoder.decode(data, final)
    except UnicodeError as error:
        raise SrstyloError(
            f"{name}: the file is cut short or mixes encodings; save it again as UTF-8"
        ) from error


def _block_end(text: str) -> int:
    ends = (re.match(f"(?s).*{end}", text) for end in _BLOCK_ENDS)
    return next((found.end() for found in ends if found), len(text))
