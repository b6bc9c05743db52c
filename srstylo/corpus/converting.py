"""The text of a file, whatever its kind, and a copy of the file with that text changed."""

import codecs
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from srstylo.corpus.streams import Watched, changed_text, text_in
from srstylo.errors import SrstyloError
from srstylo.files import PathLike, whole_output
from srstylo.messages import tr
from srstylo.progress import track
from srstylo.text import syntaxes
from srstylo.text.markup import SUBTITLE_ENDINGS, TABLE_ENDINGS, change_prose

if TYPE_CHECKING:
    from srstylo.corpus.readers.sources import Source

# Documents that can be written again with their formatting, and those that can only be read.
REWRITTEN = (".docx", ".docm", ".odt", ".epub")
_ONLY_READ = (".pdf", ".rtf", ".doc")
_OPENING_BYTES = 1 << 20


def convert_file(source: PathLike, output: PathLike, change: Callable[[str], str]) -> None:
    """Write a copy of a file with its prose changed.

    Args:
        source: A text file of any kind, or a Word, OpenDocument, EPUB, RTF or PDF file.
        output: The file to write. With the ending of a Word, OpenDocument or EPUB source, it keeps
            the formatting. Otherwise it is UTF-8 text, with any tags and subtitle codes kept.
        change: A function such as `to_latin`, `to_cyrillic`, `restore` or `normalize`.
    """
    if ending_of(output) in REWRITTEN and ending_of(output) == ending_of(source):
        from srstylo.corpus.rewriting import rewrite

        with whole_output(output, [source]) as draft:
            rewrite(_within_limits(source), draft, Watched(change, str(source)))
    else:
        is_marked = needs_mark(opening_of(source), output)
        write_text(changed_text_of(source, change), output, [source], is_marked)


def changed_text_of(path: PathLike, change: Callable[[str], str]) -> Iterator[str]:
    """`text_of` a file, with its prose changed."""
    ending, change = ending_of(path), Watched(change, str(path))
    if ending not in (*REWRITTEN, *_ONLY_READ):
        yield from changed_text(text_of(path), change, ending)
        return
    from tempfile import TemporaryDirectory

    from srstylo.corpus.rewriting import has_code, rewrite

    if ending in REWRITTEN and has_code(_within_limits(path)):  # only the document can tell
        with TemporaryDirectory() as folder:
            rewrite(_source(path), copy := Path(folder, Path(path).name), change)
            yield from text_of(copy)
        return
    for text in text_of(path):
        # Where the rules for plain text would find more than a document's, it goes as prose.
        is_plain = syntaxes.plain(text) == syntaxes.document(text)
        yield change(text) if is_plain else change_prose(text, change, syntaxes.document)


def opening_of(path: PathLike) -> bytes:
    """The first bytes of a file, or none of a pipe, which would not give them twice."""
    if not Path(path).is_file():
        return b""
    with Path(path).open("rb") as stream:
        return stream.read(_OPENING_BYTES)


def needs_mark(opening: bytes, output: PathLike) -> bool:
    """Whether a copy of the file that opens so needs a byte-order mark.

    Without one, Excel and many players read a file in the system's code page. A source that did
    without one in UTF-8 is meant for programs that know better.
    """
    if (ending := ending_of(output)) not in (*TABLE_ENDINGS, *SUBTITLE_ENDINGS):
        return False
    if opening.startswith(codecs.BOM_UTF8) or ending == ".vtt":  # WebVTT is always UTF-8
        return opening.startswith(codecs.BOM_UTF8)
    try:
        return codecs.getincrementaldecoder("utf-8")().decode(opening).isascii()
    except UnicodeDecodeError:
        return True


def text_of(path: PathLike) -> Iterator[str]:
    """The text of a file in blocks of whole lines. A file that is text keeps its markup."""
    if ending_of(path) in (*REWRITTEN, *_ONLY_READ):
        from srstylo.corpus.readers.formats import read_file

        source = _source(path)
        yield from (f"{document.text.rstrip()}\n" for document in read_file(source))
        source.reading.report()
        return
    with Path(path).open("rb") as stream:
        yield from text_in(stream, str(path))


def write_text(
    blocks: Iterable[str], output: PathLike, inputs: Iterable[PathLike], is_marked: bool = False
) -> None:
    """Write UTF-8, perhaps with a byte-order mark, to a file that is none of the inputs."""
    if (ending := ending_of(output)) in REWRITTEN:
        raise SrstyloError(
            "{output}: this needs one {ending} file as input; or write to a .txt",
            output=output,
            ending=ending,
        )
    if ending in _ONLY_READ:
        raise SrstyloError(
            "{output}: a {ending} file cannot be written; write to a .txt file",
            output=output,
            ending=ending,
        )
    with (
        whole_output(output, inputs) as draft,
        draft.open("w", encoding="utf-8-sig" if is_marked else "utf-8", newline="") as file,
    ):
        file.writelines(track(blocks, tr("Writing")))


def ending_of(path: PathLike) -> str:
    return Path(path).suffix.lower()


def _source(path: PathLike) -> "Source":
    from srstylo.corpus.loading import sources_at

    return sources_at([path])[0]


def _within_limits(path: PathLike) -> "Source":
    """A document that has been read once under the watchdog, and so is safe to open here."""
    from srstylo.corpus.limits import LimitError
    from srstylo.corpus.readers.formats import read_file

    try:
        list(read_file(_source(path)))
    except LimitError:
        raise
    except SrstyloError:  # rewriting has its own words for a damaged file, and takes an empty one
        pass
    return _source(path)
