"""The readers, and which of them reads what."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from srstylo.corpus import limits
from srstylo.corpus.documents import Document
from srstylo.corpus.limits import LimitError
from srstylo.corpus.readers.sources import Source, cause_of, is_blank
from srstylo.errors import SrstyloError, note
from srstylo.messages import tr
from srstylo.plugins import Registry

Reader = Callable[[Source], Iterable[Document]]

# A file goes to the reader that is named like its ending.
readers: Registry[Reader] = Registry(
    tr("reader"),
    {
        "folder": "srstylo.corpus.readers.folders:read_folder",
        "stylo": "srstylo.corpus.readers.folders:read_stylo",
        "zip": "srstylo.corpus.readers.archives:read_zip",
        "txt": "srstylo.corpus.readers.formats:read_txt",
        "jsonl": "srstylo.corpus.readers.records:read_json",
        "json": "srstylo.corpus.readers.records:read_json",
        "csv": "srstylo.corpus.readers.sheets:read_csv",
        "tsv": "srstylo.corpus.readers.sheets:read_csv",
        "xlsx": "srstylo.corpus.readers.sheets:read_xlsx",
        "tei": "srstylo.corpus.readers.tei:read_tei",
        "docx": "srstylo.corpus.readers.word:read_docx",
        "conllu": "srstylo.corpus.readers.conllu:read_conllu",
        # Not named like their endings, so that a plug-in may be, and is then preferred.
        "opendocument": "srstylo.corpus.readers.opendocument:read_odt",
        "rich-text": "srstylo.corpus.readers.richtext:read_rtf",
        "print": "srstylo.corpus.readers.pdf:read_pdf",
        "e-book": "srstylo.corpus.readers.webpages:read_epub",
        "web-page": "srstylo.corpus.readers.webpages:read_html",
        "subtitles": "srstylo.corpus.readers.subtitles:read_subtitles",
    },
)

_FORMAT_ALIASES = dict.fromkeys(["", "text", "md"], "txt")
_FORMAT_ALIASES |= {"ndjson": "jsonl", "tab": "tsv", "xml": "tei", "xlsm": "xlsx", "docm": "docx"}
_FORMAT_ALIASES |= {"odt": "opendocument", "rtf": "rich-text", "pdf": "print", "epub": "e-book"}
_FORMAT_ALIASES |= dict.fromkeys(["html", "htm", "xhtml"], "web-page")
_FORMAT_ALIASES |= dict.fromkeys(["srt", "vtt", "ass", "ssa", "sub"], "subtitles")

# The readers of files that have no columns or keys to choose from.
WITHOUT_COLUMNS = (
    *("txt", "tei", "docx", "opendocument", "rich-text"),
    *("print", "e-book", "web-page", "subtitles"),
)

# The readers whose libraries a small file can send out of memory, or into minutes of work.
_WATCHED = ("docx", "opendocument", "rich-text", "print", "e-book", "web-page", "subtitles")

_ADVICE = {
    **dict.fromkeys(["doc", "pages", "mobi", "azw3", "djvu"], tr("save it as .docx or .txt")),
    **dict.fromkeys(["xls", "ods"], tr("save it as .xlsx or .csv")),
    **dict.fromkeys(["rar", "7z", "gz", "tgz", "bz2", "xz", "tar"], tr("unpack it first")),
}
_EMPTY = tr("the file is empty, or all its texts are; check that it is the right one")


def format_of(file: Source) -> str | None:
    """The name of the file's reader. A file that the user named is text unless plainly not."""
    ending = file.ending
    if ending in readers:
        return ending
    return _FORMAT_ALIASES.get(ending, None if file.depth or ending in _ADVICE else "txt")


def read_file(file: Source) -> Iterator[Document]:
    """The texts in a file. There is at least one, or an error says why not."""
    name = format_of(file)
    if name is None:
        cure = _ADVICE.get(file.ending, tr("if it is plain text, rename it to .txt"))
        raise file.error(
            tr("there is no reader for .{ending}; {cure}", ending=file.ending, cure=cure)
        )
    found, blanks = False, []
    try:
        for document in _read_as(name, file):
            if is_blank(document.text):
                blanks.append(document.id)
            else:
                found = True
                yield document
    except SrstyloError as error:
        if not (found and file.reading.skips_damage) or isinstance(error, LimitError):
            raise
        note("left out the rest of {error}", error=error)
        file.damaged(tr("the rest of it: {error}", error=cause_of(error, file.name)))
    if not found:
        raise file.no_texts() if name == "zip" else file.error(_EMPTY)
    for id in blanks:
        file.reading.leave_out(id, tr("no text in {name}", name=file.name))


def _read_as(name: str, file: Source) -> Iterable[Document]:
    if name not in _WATCHED:
        return readers[name](file)
    if name == "web-page" and file.size() < limits.MB:  # these come by the thousand
        from srstylo.corpus.readers.webpages import is_harmless

        if is_harmless(file.read_bytes()):
            return readers[name](file)
    from srstylo.corpus.readers.watched import read_watched

    return read_watched(partial(_read_whole, name), file)


def _read_whole(name: str, file: Source) -> list[Document]:
    documents = list(readers[name](file))
    length = sum(len(document.text) for document in documents)
    limits.check_budget(file.name, limits.unpack_budget(file.size()) - length)
    return documents


def read_txt(file: Source) -> Iterable[Document]:
    text = file.read_text()
    # Excel saves a table as "Unicode Text" with the same ending.
    if "\t" in (first_line := text[:500].partition("\n")[0]):
        from srstylo.corpus.readers.records import column_roles

        if {"author", "text"} <= column_roles(first_line.split("\t"), file.reading).keys():
            return readers["tsv"](file)
    return [Document(file.id, text)]
