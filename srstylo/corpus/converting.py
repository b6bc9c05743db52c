"""The text of a file, whatever its kind, and a copy of the file with that text changed."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from srstylo.corpus.streams import text_in
from srstylo.errors import SrstyloError
from srstylo.files import PathLike, whole_output
from srstylo.messages import tr
from srstylo.progress import track

if TYPE_CHECKING:
    from srstylo.corpus.readers.sources import Source

# Documents that can be written again with their formatting, and those that can only be read.
REWRITTEN = (".docx", ".docm", ".odt", ".epub")
_ONLY_READ = (".pdf", ".rtf", ".doc")


def convert_file(source: PathLike, output: PathLike, change: Callable[[str], str]) -> None:
    """Write a copy of a file with its text changed.

    Args:
        source: A text file of any kind, or a Word, OpenDocument, EPUB, RTF or PDF file.
        output: The file to write. With the ending of a Word, OpenDocument or EPUB source, it keeps
            the formatting. Otherwise it is UTF-8 text, with any tags and subtitle codes kept.
        change: A function such as `to_latin`, `to_cyrillic`, `restore` or `normalize`.
    """
    if ending_of(output) in REWRITTEN and ending_of(output) == ending_of(source):
        from srstylo.corpus.rewriting import rewrite

        with whole_output(output, [source]) as draft:
            rewrite(_source(source), draft, change)
    else:
        write_text(map(change, text_of(source)), output, [source])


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


def write_text(blocks: Iterable[str], output: PathLike, inputs: Iterable[PathLike]) -> None:
    """Write UTF-8 to a file that is none of the inputs."""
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
        draft.open("w", encoding="utf-8", newline="") as file,
    ):
        file.writelines(track(blocks, tr("Writing")))


def ending_of(path: PathLike) -> str:
    return Path(path).suffix.lower()


def _source(path: PathLike) -> "Source":
    from srstylo.corpus.loading import sources_at

    return sources_at([path])[0]
