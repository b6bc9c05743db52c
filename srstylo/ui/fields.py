"""The parts of a job's form. Each stands for the argument or option of the same name."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from srstylo.corpus.loading import read_corpus
from srstylo.errors import SrstyloError, option
from srstylo.messages import tr
from srstylo.ui.storage import file_name, snapshot
from srstylo.ui.uploads import content_of

if TYPE_CHECKING:
    from srstylo.ui.workspace import Workspace

# What the browser sent for one field.
Entry = list[str]


@dataclass(frozen=True)
class Field:
    """A line of text. A `folded` field waits under "More options"."""

    widget: ClassVar[str] = "line"

    name: str
    label: str
    hint: str = ""
    _: KW_ONLY
    positional: bool = False
    required: bool = False
    folded: bool = False
    flag: str | None = None  # where the command line does not call it --name
    placeholder: str = ""

    def value(self, entry: Entry, workspace: "Workspace", folder: Path) -> Any:
        """What the library is given, or None for its default. Files are kept in `folder`."""
        return entry[0].strip()

    def example(self, given: Any, workspace: "Workspace") -> Entry:
        """What the browser would send for the value in a job's example."""
        return [str(given)]

    def reopen(self, entry: Entry, workspace: "Workspace", folder: Path) -> None:
        """Make the entry of an earlier run usable again, from the files kept in `folder`."""

    def refusal(self, problem: str) -> SrstyloError:
        return SrstyloError("{option}: {problem}", option=option(self.name), problem=problem)


@dataclass(frozen=True)
class Number(Field):
    widget = "number"
    whole: bool = True

    def value(self, entry: Entry, workspace: "Workspace", folder: Path) -> int | float:
        try:
            return int(entry[0]) if self.whole else float(entry[0].replace(",", "."))
        except ValueError:
            problem = (
                tr("write a whole number") if self.whole else tr("write a number, such as 0.2")
            )
            raise self.refusal(problem) from None


@dataclass(frozen=True)
class Flag(Field):
    """A box to tick. `ticked` is what the library is then given."""

    widget = "flag"
    ticked: bool = True

    def value(self, entry: Entry, workspace: "Workspace", folder: Path) -> bool:
        return self.ticked


@dataclass(frozen=True)
class Choice(Field):
    """One of `choices`, which maps each value to its label. Nothing else reaches the library."""

    widget = "choice"
    choices: Callable[[], Mapping[str, str]] = field(default=dict)

    def value(self, entry: Entry, workspace: "Workspace", folder: Path) -> Any:
        if not set(entry) <= set(self.choices()):
            raise self.refusal(tr("choose from the list"))
        return entry[0]


@dataclass(frozen=True)
class Switch(Choice):
    """A choice among a few, all in view."""

    widget = "switch"


@dataclass(frozen=True)
class Choices(Choice):
    widget = "choices"

    def value(self, entry: Entry, workspace: "Workspace", folder: Path) -> list[str]:
        super().value(entry, workspace, folder)
        return entry

    def example(self, given: Any, workspace: "Workspace") -> Entry:
        return list(given)


@dataclass(frozen=True)
class CorpusChoice(Field):
    """One of the `authors` or `fields` of the corpus that is chosen in the field named `of`."""

    widget = "corpus_choice"
    of: str = "corpus"
    among: str = "fields"
    or_author: bool = False  # whether the author is offered beside the fields


@dataclass(frozen=True)
class Texts(Field):
    """A corpus, new or kept. If it is `by_author`, a lone folder of texts names their author."""

    widget = "texts"
    by_author: bool = False

    def value(self, entry: Entry, workspace: "Workspace", folder: Path) -> Path:
        if (kept := folder / f"{file_name(entry[0])}.jsonl").exists():  # a run is being repeated
            return kept
        if (task := workspace.corpora.tasks.get(entry[0])) and task.is_running:
            raise self.refusal(tr("the texts are still being read; try again in a moment"))
        path = workspace.corpora.path(entry[0])
        return snapshot(path, folder / path.name)

    def example(self, given: tuple[str, Path], workspace: "Workspace") -> Entry:
        name, path = given
        return [workspace.corpora.holding(workspace.locale.text(name), read_corpus(path))]


@dataclass(frozen=True)
class Files(Field):
    """Files that the library is handed as they are: one, or as `many` as are dropped."""

    widget = "files"
    many: bool = False

    def value(self, entry: Entry, workspace: "Workspace", folder: Path) -> Path:
        upload = workspace.uploads.folder_of(entry[0])
        kept = content_of(snapshot(upload, folder / self.name))
        if kept.is_dir() and not self.many:
            raise self.refusal(tr("choose one file"))
        return kept

    def example(self, given: Path, workspace: "Workspace") -> Entry:
        return [workspace.uploads.copy_of(given)]

    def reopen(self, entry: Entry, workspace: "Workspace", folder: Path) -> None:
        if entry and entry[0]:
            workspace.uploads.restore(entry[0], folder / self.name)


@dataclass(frozen=True)
class Passage(Files):
    """One file, or else text that is typed or pasted. Its entry is the upload and the text."""

    widget = "passage"

    def value(self, entry: Entry, workspace: "Workspace", folder: Path) -> Path:
        if entry[0]:
            return super().value(entry, workspace, folder)
        folder.mkdir(exist_ok=True)
        path = folder / "text.txt"
        path.write_text(entry[-1].replace("\r\n", "\n"), "utf-8")
        return path

    def example(self, given: Path, workspace: "Workspace") -> Entry:
        return ["", given.read_text("utf-8")]
