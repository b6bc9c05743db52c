"""Pages inside web archives: a crawler's WARC, and a browser's single-file MHTML."""

import gzip
from collections.abc import Iterator
from typing import IO, Any

from corpus_tools.articles import PAGE_BYTES, TOO_LARGE, Input, LeftOut, Page
from corpus_tools.extract.wordpress import is_wordpress_json, read_posts
from srstylo.corpus.readers.sources import Source
from srstylo.errors import require
from srstylo.messages import tr


class _Unpacked:
    """By itself, warcio refuses a file that was packed whole, and hides that one breaks off."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._file = gzip.GzipFile(fileobj=stream)

    def read(self, size: int) -> bytes:
        try:
            return self._file.read1(size)
        except EOFError as error:
            raise OSError(tr("its end is missing")) from error


def read_warc(file: Source) -> Iterator[Input]:
    """Each response in the archive. One that breaks off gives what came before the break."""
    records = require("warcio", "web").ArchiveIterator
    with file.open() as stream:
        try:
            for record in records(_Unpacked(stream) if file.ending == "gz" else stream):
                if record.rec_type in ("response", "resource", "revisit"):
                    yield from _in_record(record)
        except Exception as error:
            yield LeftOut(
                file.name, "unreadable", tr("the archive breaks off: {error:.180}", error=error)
            )


def _in_record(record: Any) -> Iterator[Input]:
    url = (record.rec_headers.get_header("WARC-Target-URI") or "").strip("<>")
    http = record.http_headers
    content_type = (http or record.rec_headers).get_header("Content-Type") or "html"
    if record.rec_type == "revisit":
        yield LeftOut(url, "duplicate", tr("the crawler saw it again"))
    elif http and http.get_statuscode() != "200":
        yield LeftOut(
            url,
            tr("not an article"),
            tr("the server answered {get_statuscode}", get_statuscode=http.get_statuscode()),
        )
    elif "html" not in content_type.lower() and "json" not in content_type.lower():
        yield LeftOut(url, tr("not an article"), content_type)
    elif http and _cannot_unpack(packing := http.get_header("Content-Encoding", "")):
        yield LeftOut(
            url, "unreadable", tr("it is packed with {packing}; crawl with gzip", packing=packing)
        )
    elif len(content := record.content_stream().read(PAGE_BYTES + 1)) > PAGE_BYTES:
        yield LeftOut(url, "unreadable", TOO_LARGE)
    elif _is_cut_short(record):
        yield LeftOut(url, "unreadable", tr("the archive breaks off inside it"))
    elif _was_truncated(record):
        yield LeftOut(url, "unreadable", tr("the page was cut short when it was crawled"))
    elif is_wordpress_json(content[:2000]):
        yield from read_posts(content, url)
    elif "json" in content_type.lower():
        yield LeftOut(url, tr("not an article"), content_type)
    else:
        yield Page(url, url, content, url, content_type)


def _cannot_unpack(packing: str) -> bool:
    """warcio would hand these on as they are. It knows Brotli only where that has a wheel."""
    known = require("warcio.bufferedreaders", "web").BufferedReader.get_supported_decompressors()
    return packing.lower() in {"br", "zstd", "compress"} - set(known)


def _is_cut_short(record: Any) -> bool:
    record.raw_stream.read(PAGE_BYTES)
    return bool(getattr(record.raw_stream, "limit", 0))


def _was_truncated(record: Any) -> bool:
    """The crawler says so, or the server promised more than the record holds."""
    http = record.http_headers
    promised = http.get_header("Content-Length", "") if http else ""
    is_short = promised.isdigit() and 0 <= record.payload_length < int(promised)
    return is_short or bool(record.rec_headers.get_header("WARC-Truncated"))


def read_mhtml(file: Source) -> Page | LeftOut:
    from email import message_from_bytes

    for part in message_from_bytes(file.read_bytes()).walk():
        content = part.get_payload(decode=True)
        if part.get_content_type() == "text/html" and isinstance(content, bytes):
            url = str(part.get("Content-Location", "")) or None
            return Page(file.name, file.id, content, url, str(part.get("Content-Type")))
    return LeftOut(file.name, "unreadable", tr("there is no page in it"))
