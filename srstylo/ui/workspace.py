"""The folder of ordinary files in which the page keeps everything."""

from pathlib import Path

from platformdirs import user_documents_path

from srstylo.report.locales import LOCALES, Locale
from srstylo.ui.corpora import Corpora
from srstylo.ui.runs import Runs
from srstylo.ui.storage import read_record, write_record
from srstylo.ui.uploads import Uploads

_DEFAULT_LOCALE = "sr-Latn"


class Workspace:
    """`corpora/`, `results/`, and `settings.json` with the language that the user chose."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = (folder or user_documents_path() / "srstylo").expanduser().resolve()
        self.folder.mkdir(0o700, parents=True, exist_ok=True)
        self.uploads = Uploads(self.folder / ".uploads")
        self.corpora = Corpora(self.folder / "corpora")
        self.runs = Runs(self.folder / "results")
        self._settings = self.folder / "settings.json"
        saved = read_record(self._settings).get("locale")
        self.locale_name: str = saved if saved in LOCALES else _DEFAULT_LOCALE

    @property
    def locale(self) -> Locale:
        return Locale(self.locale_name)

    def choose_locale(self, name: str) -> None:
        if name in LOCALES:
            self.locale_name = name
            write_record(self._settings, {"locale": name})

    def tidy(self) -> None:
        """Clear away the copies that only open forms had a use for."""
        self.uploads.clear()
        self.corpora.clear_copies()

    def close(self) -> None:
        """Stop the work in hand, and give it a moment to clear away its drafts."""
        tasks = [*self.corpora.tasks.values(), *self.runs.tasks.values()]
        for task in tasks:
            task.cancel()
        for task in tasks:
            task.wait(1)
        self.tidy()
