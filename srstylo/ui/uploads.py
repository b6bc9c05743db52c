"""Files on their way from the browser into a corpus or a result."""

import re
import secrets
import shutil
from collections import Counter
from pathlib import Path
from typing import IO

from srstylo.corpus.limits import FOLDER_DEPTH, GB, MB
from srstylo.errors import SrstyloError
from srstylo.messages import tr
from srstylo.ui.storage import digest, digests, file_name, free_name, snapshot

# What may be dropped at once. It holds some 200,000 articles.
UPLOAD_BYTES = 1 * GB
UPLOAD_FILES = 100_000
PASTED_BYTES = 50 * MB
REQUEST_BYTES = UPLOAD_BYTES + 10 * MB  # the files, and the form around them

TOO_LARGE = tr(
    "this is over the limit of {n} GB or {files:,} files at a time; add it in smaller parts",
    n=UPLOAD_BYTES // GB,
    files=UPLOAD_FILES,
)


class Uploads:
    """Each upload is a folder under a random token. It is a copy, kept until the next start."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._bytes: Counter[str] = Counter()
        self._files: Counter[str] = Counter()

    def begin(self) -> str:
        token = secrets.token_hex(8)
        self._at(token).mkdir(parents=True)
        return token

    def add(self, token: str, name: str, content: IO[bytes]) -> None:
        """Save one file under the relative path that the browser gave for it."""
        parts = [file_name(part) for part in name.split("/")[-FOLDER_DEPTH:]]
        path = self.folder_of(token).joinpath(*parts)
        path.parent.mkdir(parents=True, exist_ok=True)
        with _free(path).open("wb") as file:
            shutil.copyfileobj(content, file)
            self._bytes[token] += file.tell()
        self._files[token] += 1
        if self._bytes[token] > UPLOAD_BYTES or self._files[token] > UPLOAD_FILES:
            self.discard(token)
            raise SrstyloError(TOO_LARGE)

    def copy_of(self, source: Path) -> str:
        """An upload of a file or a folder that is already on this machine."""
        token = self.begin()
        copy = shutil.copytree if source.is_dir() else shutil.copyfile
        copy(source, self._at(token) / source.name)
        return token

    def joined(self, earlier: str, later: str) -> str:
        """A new upload with the files of both, each once. Results may still use the earlier."""
        added, token = self.folder_of(later), self.begin()
        held = digests(folder := snapshot(self.folder_of(earlier), self._at(token)))
        for path in sorted(added.rglob("*")):
            if path.is_file() and digest(path) not in held:
                snapshot(path, _free(folder / path.relative_to(added)))
        self.discard(later)
        return token

    def restore(self, token: str, kept: Path) -> None:
        """Bring an upload back from the inputs of a result, to run it again."""
        if not self._at(token).exists():
            snapshot(kept, self._at(token))

    def folder_of(self, token: str) -> Path:
        if not self._at(token).is_dir():
            raise SrstyloError("these files are no longer here; choose them again")
        return self._at(token)

    def discard(self, token: str) -> None:
        shutil.rmtree(self._at(token), ignore_errors=True)

    def clear(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)

    def _at(self, token: str) -> Path:
        if not re.fullmatch(r"[0-9a-f]{16}", token):
            raise SrstyloError("these files are no longer here; choose them again")
        return self._folder / token


def _free(path: Path) -> Path:
    return path.with_stem(free_name(path.stem, lambda stem: path.with_stem(stem).exists()))


def names_in(upload: Path) -> list[str]:
    """What the user calls the files and folders that they dropped."""
    return sorted(child.name if child.is_dir() else child.stem for child in upload.iterdir())


def content_of(upload: Path) -> Path:
    """What the user dropped: their one file or folder, or else the folder that holds them all."""
    children = list(upload.iterdir())
    return children[0] if len(children) == 1 else upload
