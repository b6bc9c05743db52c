"""The most that is read. A century of a national daily is about 30 GB in 8 million articles."""

from srstylo.errors import SrstyloError
from srstylo.messages import tr

MB, GB = 10**6, 10**9

FILE_BYTES = 100 * GB  # a file of many texts, read as a stream
WHOLE_BYTES = 1 * GB  # what must be held at once: a text, an XML file, a workbook
PAGE_BYTES = 100 * MB  # a web page or a chapter of a book; a long novel is 5 MB
SUBTITLE_BYTES = 100 * MB  # a film has about 0.1 MB
PDF_PAGES = 20_000
EXPANSION = 200  # times an archive's own size; prose packs about 3 times and its XML 20
FREE_EXPANSION_BYTES = 100 * MB  # any archive may unpack to this
ARCHIVE_DEPTH = 3
FOLDER_DEPTH = 32
NESTING = 5000  # boxes of a web page inside one another
# What reading one document may take: so much, and so much more for each MB of the file.
READING_SECONDS, READING_SECONDS_PER_MB = 10, 3
READING_BYTES, READING_BYTES_PER_MB = 1 * GB, 50 * MB
SEARCH_SECONDS, SEARCH_SECONDS_PER_MB = 2, 10  # for a regular expression
PACKING = 4  # a MB of a PDF or of a zipped document counts for this many


class LimitError(SrstyloError):
    """Input past a limit. It stops the job even where another bad file would be left out."""


def check_size(name: str, size: int, limit: int) -> None:
    if size > limit:
        unit, symbol = (GB, "GB") if limit >= GB else (MB, "MB")
        raise LimitError(
            tr(
                "{name}: {n:,.1f} {symbol} is over the limit of {n2:g} {symbol}; split it into "
                "smaller files",
                name=name,
                n=size / unit,
                symbol=symbol,
                n2=limit / unit,
            )
        )


def check_pages(name: str, pages: int) -> None:
    if pages > PDF_PAGES:
        raise LimitError(
            tr(
                "{name}: {pages:,} pages are over the limit of {pdf_pages:,}; split it into "
                "smaller files",
                name=name,
                pages=pages,
                pdf_pages=PDF_PAGES,
            )
        )


def check_depth(name: str, depth: int, limit: int, kind: str) -> None:
    if depth > limit:
        raise LimitError(
            tr(
                "{name}: {kind} are nested over the limit of {limit} deep; flatten them",
                name=name,
                kind=kind,
                limit=limit,
            )
        )


def allowance(size: int) -> tuple[float, float]:
    """The seconds of processor time and the bytes of memory for reading a file of this size."""
    return (
        READING_SECONDS + READING_SECONDS_PER_MB * size / MB,
        READING_BYTES + READING_BYTES_PER_MB * size / MB,
    )


def overrun(name: str, size: int) -> LimitError:
    seconds, memory = allowance(size)
    return LimitError(
        tr(
            "{name}: reading it goes over the limit for a file of its size, {seconds:,.0f} s or "
            "{memory:,.1f} GB of memory; it may be damaged, so save it again or as plain text",
            name=name,
            seconds=seconds,
            memory=memory / GB,
        )
    )


def unpack_budget(size: int) -> int:
    return min(FILE_BYTES, max(FREE_EXPANSION_BYTES, EXPANSION * size))


def check_budget(name: str, budget: int) -> None:
    if budget < 0:
        raise LimitError(
            tr(
                "{name}: it would unpack past the limit of {expansion} times its size, or of {n} "
                "GB; if you trust it, unpack it yourself",
                name=name,
                expansion=EXPANSION,
                n=FILE_BYTES // GB,
            )
        )
