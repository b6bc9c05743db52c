"""`download`: a public corpus, pinned to one commit by the checksums of its files."""

import logging
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from corpus_tools.study.corpora import check_folder
from srstylo.errors import SrstyloError, listed, require
from srstylo.files import PathLike, check_output
from srstylo.messages import plural, tr
from srstylo.progress import track
from srstylo.tables import Column, Result, Table, keeps_notes


class PublicCorpus(NamedTuple):
    address: str
    checksums: Path  # as sha256sum writes them
    credit: str


CORPORA = {
    "eltec-srp": PublicCorpus(
        "https://raw.githubusercontent.com/COST-ELTeC/ELTeC-srp/"
        "355cea8f2e9f47e16b207d8fae1a6a22409231a4",
        Path(__file__).with_name("eltec-srp.sha256.txt"),
        tr(
            "ELTeC-srp, edited by Cvetana Krstev. The texts are in the public domain, and their "
            "markup is under CC BY 4.0."
        ),
    )
}
_TIMEOUT = 60  # seconds


@dataclass(repr=False)
class DownloadResult(Result):
    output: Path
    files: int
    credit: str

    @property
    def summary(self) -> str:
        return plural("{n:,} file was downloaded.", "{n:,} files were downloaded.", self.files)

    def tables(self) -> list[Table]:
        rows = [[str(self.output), self.files]]
        columns = [Column("output", tr("To")), Column("files", tr("Files"))]
        return [Table(tr("Downloaded"), columns, rows, caption=self.credit, name="downloaded")]

    def contents(self) -> dict[str, Any]:
        return {"output": str(self.output), "files": self.files, "credit": self.credit}


@keeps_notes
def download(
    name: str, output: PathLike | None = None, *, mirror: str | None = None
) -> DownloadResult:
    """Fetch a public corpus, check every file, and return where it is. Needs the `web` extra.

    Args:
        name: `eltec-srp`, which is 100 Serbian novels in TEI (51 MB).
        output: A new folder. By default it is named like the corpus, in the current folder.
        mirror: The address of another copy of the corpus's repository.
    """
    if not (corpus := CORPORA.get(name.lower())):
        raise SrstyloError(
            "there is no corpus named '{name}'; choose {names}", name=name, names=listed([*CORPORA])
        )
    pooch, folder = require("pooch", "web"), Path(output or name.lower())
    files = [line.split() for line in corpus.checksums.read_text("utf-8").splitlines()]
    here = ((folder / Path(path).name, checksum) for checksum, path in files)
    if not all(it.is_file() and pooch.file_hash(it) == checksum for it, checksum in here):
        check_folder(folder)
        check_output(folder)
        # Half a corpus must not pass for the whole, and need not be fetched again.
        unfinished = folder.resolve().with_name(f".{folder.resolve().name}-unfinished")
        address = (mirror or corpus.address).rstrip("/")
        for checksum, path in track(files, tr("Downloading")):
            _retrieve(pooch, f"{address}/{path}", checksum, unfinished / Path(path).name)
        if folder.is_dir():
            folder.rmdir()
        unfinished.rename(folder)
    return DownloadResult(folder, len(files), corpus.credit)


def _retrieve(pooch: Any, url: str, checksum: str, path: Path) -> None:
    from requests import RequestException

    pooch.get_logger().setLevel(logging.WARNING)
    downloader = pooch.HTTPDownloader(timeout=_TIMEOUT)
    try:
        pooch.retrieve(url, f"sha256:{checksum}", path.name, path.parent, downloader=downloader)
    except RequestException as error:
        cause = type(error).__name__ if error.response is None else error.response.status_code
        raise SrstyloError(
            "{url}: could not fetch it ({cause}); run the same command again to go on from here",
            url=url,
            cause=cause,
        ) from error
    except ValueError as error:
        raise SrstyloError(
            "{url}: the download has the wrong checksum and was thrown away; try again on another "
            "network",
            url=url,
        ) from error
