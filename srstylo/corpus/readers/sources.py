"""What a reader is handed: a file or a folder, on disk or inside an archive."""

import os
import re
import unicodedata
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, NamedTuple

from srstylo.corpus import limits
from srstylo.errors import SrstyloError, listed, note, system_cause
from srstylo.messages import joined, tr, unprefixed
from srstylo.text.decoding import decode, text_blocks

# Beside exported texts, this file holds what their names cannot.
MANIFEST = ".documents.json"

# The kinds of omission that several readers have.
FOOTNOTES, COMMENTS = tr("footnotes"), tr("comments")
HEADS, UNSEEN = tr("headers and footers"), tr("hidden or deleted passages")
APPARATUS = tr("menus, contents and other apparatus")

is_system_file = re.compile(
    r"""\.(?!documents\.json$)  # hidden files, but not the manifest
      | ~\$ | ~.*\.tmp$  # Word's lock files and drafts
      | (?: (?:eh)?thumbs\.db | desktop\.ini | \$recycle\.bin | system\ volume\ information )$
      | (?: __macosx | icon\r )$""",
    re.IGNORECASE | re.VERBOSE,
).match


class Omission(NamedTuple):
    """A part of a document that is not its running text."""

    id: str
    kind: str
    page: int | None
    text: str


@dataclass
class ReadContext:
    """One pass over a corpus: the columns that the user chose, and what was left out, by cause."""

    columns: dict[str, str]
    skips_damage: bool = False  # whether a damaged record is left out, or stops the job
    left_out: dict[str, list[str]] = field(default_factory=dict)
    taken: set[str] = field(default_factory=set)  # files that a manifest has accounted for
    unpack_budget: int = 0  # bytes left for the open archive and all those inside it
    omitted: Counter[str] = field(default_factory=Counter)  # parts of documents, by kind
    abridged: dict[str, None] = field(default_factory=dict)  # the files that they are from
    listed: list[Omission] | None = None  # the parts themselves, if they are asked for

    def blank(self) -> "ReadContext":
        """The settings without the findings, for a file that is read in another process."""
        return ReadContext(
            self.columns,
            self.skips_damage,
            unpack_budget=self.unpack_budget,
            listed=None if self.listed is None else [],
        )

    def absorb(self, other: "ReadContext") -> None:
        for cause, names in other.left_out.items():
            self.left_out.setdefault(cause, []).extend(names)
        self.unpack_budget = other.unpack_budget
        self.omitted += other.omitted
        self.abridged |= other.abridged
        if self.listed is not None:
            self.listed += other.listed or []

    def leave_out(self, name: str, cause: str) -> None:
        self.left_out.setdefault(cause, []).append(name)

    def omissions(self, most: int) -> list[str]:
        causes = list(self.left_out.items())
        rest = [name for _, names in causes[most:] for name in names]
        lines = [
            tr("{names}: {cause}", names=listed(names, 20), cause=cause)
            for cause, names in causes[:most]
        ]
        return [*lines, listed(rest, 20)] if rest else lines

    def report(self) -> None:
        for omission in self.omissions(most=8):
            note("left out {omission}", omission=omission)
        if self.omitted and self.listed is None:
            counts = (tr("{kind} ({n:,})", kind=it, n=n) for it, n in self.omitted.most_common())
            note(
                "{names}: read without {counts}; `srstylo omissions` lists them",
                names=listed([*self.abridged], 3),
                counts=joined(counts),
            )


class Source(ABC):
    """`name` is for messages, `id` for the document, and `label` is the last part of the path.

    `ending` is the file's type, in lower case and without the dot.
    """

    is_folder: bool
    archives = 0  # how many it is inside
    depth = 0

    def __init__(self, name: str, id: str, label: str, reading: ReadContext) -> None:
        self.name, self.id, self.label, self.reading = name, id, label, reading
        stem, _, ending = label.rpartition(".")
        has_ending = stem and ending.isalnum() and not ending.isdigit()  # not "Pismo 5. maja"
        self.stem, self.ending = (stem, ending.lower()) if has_ending else (label, "")

    @abstractmethod
    def open(self) -> IO[bytes]: ...

    @abstractmethod
    def size(self) -> int: ...

    @abstractmethod
    def _entries(self) -> Iterable["Source"]: ...

    def children(self) -> list["Source"]:
        """What a folder holds, sorted by name, without hidden files and the system's own."""
        limits.check_depth(self.name, self.depth, limits.FOLDER_DEPTH, tr("folders"))
        children = [child for child in self._entries() if not is_system_file(child.label)]
        for child in children:
            child.depth = self.depth + 1
        return sorted(children, key=lambda child: (child.label, child.name))

    def read_bytes(self) -> bytes:
        limits.check_size(self.name, self.size(), limits.WHOLE_BYTES)
        with self.open() as stream:
            return stream.read()

    def read_text(self) -> str:
        return decode(self.read_bytes(), self.name)

    def blocks(self) -> Iterator[str]:
        """The text in blocks of whole lines, for files too big to hold."""
        limits.check_size(self.name, self.size(), limits.FILE_BYTES)
        unfinished: list[str] = []  # a record may be a whole novel, longer than any block
        with self.open() as stream:
            for block in text_blocks(stream, self.name):
                unfinished.append(block)
                limits.check_size(self.name, sum(map(len, unfinished)), limits.WHOLE_BYTES)
                if block.endswith(("\n", "\r")):
                    yield "".join(unfinished)
                    unfinished.clear()
        if unfinished:
            yield "".join(unfinished)

    def lines(self) -> Iterator[str]:
        """Lines without their ends. Unlike `splitlines`, this leaves U+2028 and its like alone."""
        for block in self.blocks():
            if "\r" in block:
                block = block.replace("\r\n", "\n").replace("\r", "\n")
            lines = block.split("\n")
            yield from lines if lines[-1] else lines[:-1]

    def error(self, problem: str) -> SrstyloError:
        return SrstyloError("{name}: {problem}", name=self.name, problem=problem)

    def damaged(self, problem: str) -> None:
        """Report a record that cannot be read. If this returns, go on with the next."""
        if not self.reading.skips_damage:
            raise self.error(problem)
        self.reading.leave_out(self.name, problem)

    def omit(self, kind: str, text: str, page: int | None = None) -> None:
        """Record a part that is left out of the text. `kind` is a plural, such as "footnotes"."""
        if not is_blank(text):
            self.reading.omitted[kind] += 1
            self.reading.abridged[self.id or self.label] = None
            if self.reading.listed is not None:
                omission = Omission(self.id or self.label, kind, page, " ".join(text.split()))
                self.reading.listed.append(omission)

    def no_texts(self) -> SrstyloError:
        omissions = joined(self.reading.omissions(most=3), "; ")
        cure = tr("left out {omission}", omission=omissions) if omissions else tr("check the path")
        return self.error(tr("there are no texts in it; {cure}", cure=cure))

    def child_id(self, label: str) -> str:
        return f"{self.id}/{label}" if self.id else label


class DiskSource(Source):
    def __init__(
        self, path: str, id: str, label: str, reading: ReadContext, is_folder: bool
    ) -> None:
        super().__init__(path, id, label, reading)
        self.is_folder = is_folder

    # pathlib would take longer than reading a short file does.
    def open(self) -> IO[bytes]:
        return open(self.name, "rb")  # noqa: PTH123

    def size(self) -> int:
        return os.stat(self.name).st_size  # noqa: PTH116

    def _entries(self) -> Iterator[Source]:
        with os.scandir(self.name) as entries:
            for entry in entries:
                if _is_readable(entry):
                    label = clean_name(entry.name)
                    id = self.child_id(label)
                    yield DiskSource(entry.path, id, label, self.reading, entry.is_dir())
                elif not is_system_file(entry.name):
                    self.reading.leave_out(
                        entry.path, tr("not a file, or a link that leads nowhere")
                    )


def _is_readable(entry: os.DirEntry[str]) -> bool:
    """Not a pipe or a device, a broken link, or a link back to a folder above it."""
    if not entry.is_symlink():
        return entry.is_file() or entry.is_dir()
    path = Path(entry.path).absolute()
    return path.is_file() or (path.is_dir() and not any(map(path.samefile, path.parents)))


def cause_of(error: Exception, name: str) -> str:
    """What an error says, without the name of its file."""
    if isinstance(error, OSError):
        return system_cause(error)
    return unprefixed(str(error), f"{name}: ")


def clean_name(name: str) -> str:
    """A file's name in NFC. One that is not in the system's encoding is decoded like a text."""
    if name.isascii():
        return name
    if re.search("[\udc80-\udcff]", name):
        name = decode(os.fsencode(name), name)
    return unicodedata.normalize("NFC", name)


def is_blank(text: str) -> bool:
    return not text or text.isspace()
