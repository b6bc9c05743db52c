"""ZIP archives, read in place as folders. Nothing is unpacked to disk."""

import io
import re
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from srstylo.corpus import limits
from srstylo.corpus.documents import Document
from srstylo.corpus.readers.formats import readers
from srstylo.corpus.readers.sources import Source, clean_name, is_system_file
from srstylo.messages import tr
from srstylo.text.decoding import detect_encoding

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_UNICODE_PATH = 0x7075  # the extra field in which WinRAR and Info-ZIP keep the true name
# Windows names the files in a ZIP in the DOS code page of its language, and does not say which.
_NAME_ENCODINGS = ("utf-8", "cp852", "cp855", "cp1250", "cp1251")

PathParts = tuple[str, ...]


class ArchiveMember(Source):
    """A member of an archive, or a folder of them."""

    def __init__(
        self,
        file: Source,
        parts: PathParts,
        archive: zipfile.ZipFile,
        member: zipfile.ZipInfo | None = None,
    ) -> None:
        path = "/".join(parts)
        name = f"{file.name}/{path}" if parts else file.name
        id = file.child_id(path) if parts else file.id
        super().__init__(name, id, parts[-1] if parts else file.stem, file.reading)
        self.is_folder = member is None
        self.archives = file.archives + 1
        self.inside: list[ArchiveMember] = []
        self._archive, self._member = archive, member

    def open(self) -> IO[bytes]:
        return self._archive.open(self._member or "")

    def size(self) -> int:
        return self._member.file_size if self._member else 0

    def _entries(self) -> list["ArchiveMember"]:
        return self.inside


def read_zip(file: Source) -> Iterator[Document]:
    with as_folder(file) as folder:
        yield from readers["folder"](folder)


@contextmanager
def as_folder(file: Source) -> Iterator[Source]:
    limits.check_depth(file.name, file.archives + 1, limits.ARCHIVE_DEPTH, tr("archives"))
    with opened(file, "ZIP archive") as archive:
        yield _tree(file, archive)


@contextmanager
def opened(file: Source, kind: str) -> Iterator[zipfile.ZipFile]:
    """A ZIP, or a Word or Excel file, once it is known to unpack within the limits."""
    limits.check_size(file.name, file.size(), limits.FILE_BYTES)
    if not file.size():
        raise file.error(tr("the file is empty; check that it is the right one"))
    # Seeking inside another archive would unpack that again and again.
    with io.BytesIO(file.read_bytes()) if file.archives else file.open() as stream:
        try:
            with zipfile.ZipFile(stream) as archive:
                _check(file, archive.infolist())
                yield archive
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError) as e:
            raise file.error(
                tr(
                    "not a sound {kind}, or one with a password ({e}); save it again",
                    kind=kind,
                    e=e,
                )
            ) from e


def _check(file: Source, members: list[zipfile.ZipInfo]) -> None:
    if any(member.flag_bits & _ENCRYPTED for member in members):
        raise file.error(tr("the archive has a password; unpack it first"))
    # Only these two methods stop unpacking at the size that a member declares.
    if {member.compress_type for member in members} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
        raise file.error(tr("the archive is packed in an unusual way; unpack it first"))
    if not file.archives:
        file.reading.unpack_budget = limits.unpack_budget(file.size())
    file.reading.unpack_budget -= sum(member.file_size for member in members)
    limits.check_budget(file.name, file.reading.unpack_budget)


def _tree(file: Source, archive: zipfile.ZipFile) -> ArchiveMember:
    members = _members(archive)
    # Zipping a folder puts that folder in the archive. Its name is no author's.
    tops = {parts[0] if len(parts) > 1 else None for parts, _ in members}
    wrapped = len(tops) == 1 and None not in tops
    folders: dict[PathParts, ArchiveMember] = {(): ArchiveMember(file, (), archive)}
    folders[()].depth = file.depth
    for parts, member in members:
        parts = parts[1:] if wrapped else parts
        limits.check_depth(file.name, len(parts) - 1, limits.FOLDER_DEPTH, tr("folders"))
        for end in range(1, len(parts)):
            if parts[:end] not in folders:
                folders[parts[:end]] = ArchiveMember(file, parts[:end], archive)
                folders[parts[: end - 1]].inside.append(folders[parts[:end]])
        folders[parts[:-1]].inside.append(ArchiveMember(file, parts, archive, member))
    return folders[()]


def _members(archive: zipfile.ZipFile) -> list[tuple[PathParts, zipfile.ZipInfo]]:
    """The files that are not system files, each with the parts of its path."""
    members = archive.infolist()
    named = {member: _unicode_name(member) for member in members}
    unmarked = {member: _raw_name(member) for member in members if named[member] is None}
    names = b"\n".join(unmarked.values())
    encoding = (detect_encoding(names, _NAME_ENCODINGS) if names else None) or "cp852"
    found = []
    for member in members:
        name = named[member] or unmarked.get(member, b"").decode(encoding)
        *folders, label = re.split(r"[/\\]", clean_name(name))
        parts = (*(folder for folder in folders if folder.strip(".")), label)
        if label and not any(map(is_system_file, parts)):
            found.append((parts, member))
    return found


def _raw_name(member: zipfile.ZipInfo) -> bytes:
    # zipfile reads a name that is not marked as UTF-8 as code page 437, which loses nothing.
    return member.orig_filename.encode("cp437")


def _unicode_name(member: zipfile.ZipInfo) -> str | None:
    """The name, unless it is in a code page that must be guessed."""
    if member.flag_bits & _UTF8_NAME:
        return member.filename
    extra = member.extra
    while len(extra) >= 4:
        kind, size = struct.unpack_from("<HH", extra)
        field, extra = extra[4 : 4 + size], extra[4 + size :]
        # The checksum shows that no other program has renamed the member since.
        if kind == _UNICODE_PATH and field[1:5] == struct.pack("<L", zlib.crc32(_raw_name(member))):
            return field[5:].decode() or None
    return member.filename if member.orig_filename.isascii() else None
