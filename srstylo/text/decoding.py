"""Bytes into text, in any encoding that Serbian is saved in."""

import codecs
from collections.abc import Iterator
from typing import BinaryIO

from srstylo.errors import SrstyloError

ENCODINGS = (
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "cp1250",
    "cp1251",
    "cp1252",
    "iso8859-2",
    "iso8859-5",
)
BLOCK_BYTES = 1 << 20


def _encoding(data: bytes, name: str) -> str:
    import chardet

    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS)[
        "encoding"
    ]
    if encoding is None:
        raise SrstyloError(f"{name}: this is not a text file; save it as plain text")
    return encoding


def decode(data: bytes, name: str) -> str:
    try:
        if b"\0" not in data:
            return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        pass
    return data.decode(_encoding(data, name))


def text_blocks(stream: BinaryIO, name: str) -> Iterator[str]:
    data = stream.read(BLOCK_BYTES)
    decoder = codecs.getincrementaldecoder(_encoding(data, name))()
    rest = ""
    while data:
        lines, end, rest = (rest + decoder.decode(data)).rpartition("\n")
        if end:
            yield lines + end
        data = stream.read(BLOCK_BYTES)
    if rest:
        yield rest
