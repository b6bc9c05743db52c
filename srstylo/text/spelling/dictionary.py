"""LibreOffice's Serbian Hunspell dictionary: finding it, fetching it, and what it does not know."""

import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import filterfalse
from pathlib import Path
from typing import NamedTuple

from srstylo.errors import SrstyloError, option, require
from srstylo.files import PathLike
from srstylo.messages import aside, tr
from srstylo.text.normalization.normalize import normalize
from srstylo.text.transliteration.cyrillic import to_cyrillic
from srstylo.text.transliteration.latin import script_of
from srstylo.text.words import WORD

SOURCE = (
    "https://raw.githubusercontent.com/LibreOffice/dictionaries/"
    "f2ff99058268502bdcf4cad25c1ca2935ad8aa7d/sr/"
)
CHECKSUMS = {
    "sr-Latn.aff": "38b99cae0005ff20b015d829580a0f3533ffabc1f889a54144a74e90069548e6",
    "sr-Latn.dic": "f51950195e5bd0aaf155d3488517d4dbc4c8fbc772ecbafbf9131e69a257b1ff",
}
_NAMES = ("sr_Latn_RS", "sr-Latn", "sr_Latn", "sr-Latn-RS", "sh_RS", "sr_RS", "sr")
_SYSTEM_FOLDERS = (
    "/usr/share/hunspell",
    "/usr/local/share/hunspell",
    "/usr/share/myspell",
    "/usr/lib/libreoffice/share/extensions/dict-sr",
    "~/Library/Spelling",
    "/Library/Spelling",
    "/Applications/LibreOffice.app/Contents/Resources/extensions/dict-sr",
    "$ProgramFiles/LibreOffice/share/extensions/dict-sr",
)
NO_SPELLER = tr(
    "the speller is not installed, so diacritics cannot be restored nor unknown words counted; it "
    "does not come ready-made for Windows on ARM or for Intel Macs, and elsewhere pip install "
    '".[spell]" adds it'
)


def has_speller() -> bool:
    return find_spec("hunspell") is not None


def find_dictionary(dictionary: PathLike | None = None) -> Path:
    """The .dic file at a path (the .dic, its .aff or their folder), or in the usual places."""
    if not has_speller():
        raise SrstyloError(NO_SPELLER)
    if dictionary is None:
        stems = [folder / name for folder in _usual_folders() for name in _NAMES]
    elif (path := Path(dictionary)).is_dir():
        stems = [path / name for name in _NAMES]
    else:
        stems = [path, path.with_suffix("")]
    for stem in stems:
        if Path(f"{stem}.dic").is_file() and Path(f"{stem}.aff").is_file():
            return Path(f"{stem}.dic").resolve()
    where = "" if dictionary is None else f"{dictionary}: "
    raise SrstyloError(
        "{where}found no Serbian Hunspell dictionary (a .dic file with its .aff); run `srstylo "
        "dictionary --download`{otherwise}",
        where=where,
        otherwise=aside(
            "dictionary", tr(", or give its path with {option}", option=option("dictionary"))
        ),
    )


def cached_dictionary(dictionary: PathLike | None) -> Path:
    """`find_dictionary`, remembered: the search takes longer than checking a short text does."""
    return _found(None if dictionary is None else Path(dictionary).absolute())


_found = cache(find_dictionary)


def _usual_folders() -> Iterator[Path]:
    yield from map(Path, filter(None, os.environ.get("DICPATH", "").split(os.pathsep)))
    yield _download_folder()
    yield Path(sys.prefix, "share", "hunspell_dictionaries")
    yield from (Path(os.path.expandvars(folder)).expanduser() for folder in _SYSTEM_FOLDERS)


def _download_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("srstylo", appauthor=False) / "hunspell"


def download_dictionary() -> Path:
    """Fetch the dictionary into the user's data folder if need be, and return its path."""
    pooch, folder = require("pooch", "spell"), _download_folder()
    for name, checksum in CHECKSUMS.items():
        try:
            pooch.retrieve(SOURCE + name, f"sha256:{checksum}", name, folder)
        except ValueError as error:
            raise SrstyloError(
                "{source}{name}: the download has the wrong checksum and was thrown away; try "
                "again on another network",
                source=SOURCE,
                name=name,
            ) from error
        except OSError as error:
            raise SrstyloError(
                "{source}{name}: could not fetch it ({value}); try again, or save it in {folder} "
                "yourself",
                source=SOURCE,
                name=name,
                value=error.strerror or type(error).__name__,
                folder=folder,
            ) from error
    return folder / "sr-Latn.dic"


@cache
def speller(dic: Path) -> Callable[[str], bool]:
    """Whether a normalised word is in the dictionary. Names are so only with their capital."""
    hunspell = require("hunspell", "spell").Hunspell(dic.stem, str(dic.parent), "utf-8")
    with dic.open(encoding="utf-8", errors="replace") as file:
        in_cyrillic = script_of(file.read(2000)) == "cyrillic"

    @lru_cache(maxsize=1 << 19)
    def knows(word: str) -> bool:
        try:
            return hunspell.spell(to_cyrillic(word) if in_cyrillic else word)
        except UnicodeEncodeError:  # a letter that an 8-bit dictionary cannot hold
            return False

    return knows


class UnknownWords(NamedTuple):
    """How many words a text has, and how often each one that the dictionary lacks occurs."""

    words: int
    unknown: Counter[str]

    @property
    def share(self) -> float:
        return self.unknown.total() / self.words if self.words else 0.0


def unknown_words(text: str, dictionary: PathLike | None = None) -> UnknownWords:
    """Return the number of `words`, counts of those `unknown` to Hunspell, and their `share`.

    Args:
        text: Text in either script. Unknown words are listed in Latin, in the case they had.
        dictionary: A Hunspell .dic file or its folder. By default the usual places are searched.
    """
    return unknown_among(WORD.findall(normalize(text)), dictionary)


def unknown_among(words: list[str], dictionary: PathLike | None) -> UnknownWords:
    knows = speller(cached_dictionary(dictionary))
    return UnknownWords(len(words), Counter(filterfalse(knows, words)))
