"""A gold list: the words that a run drew, and what the user has marked of them."""

from contextlib import suppress
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING

from srstylo.files import whole_output
from srstylo.ui.runs import Run
from srstylo.ui.storage import digest, read_record, write_record
from srstylo.ui.workspace import Workspace

if TYPE_CHECKING:
    from srstylo.syllable_studies.sampling import DrawnWord, WordSample

WORKBOOK = "gold.xlsx"
_MARKS = "divisions.json"
_saving = RLock()


class GoldList:
    """`marks` has each marked word's division, or None if it was struck out."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self.words: list[str] = [one[0] for one in run.kept.get("words", [])]
        self.marks: dict[str, str | None] = read_record(run.folder / _MARKS)

    @property
    def divisions(self) -> dict[str, str]:
        return {word: division for word in self.words if (division := self.marks.get(word))}

    @property
    def struck(self) -> set[str]:
        return {word for word in self.words if self.marks.get(word, "") is None}

    @property
    def total(self) -> int:
        return len(self.words) - len(self.struck)

    @property
    def drawn(self) -> list["DrawnWord"]:
        from srstylo.syllable_studies.sampling import DrawnWord

        return [DrawnWord(*one) for one in self._run.kept["words"]]

    def next_open(self, start: int) -> int | None:
        order = [*range(start, len(self.words)), *range(start)]
        return next((at for at in order if self.words[at] not in self.marks), None)

    def mark(self, marks: dict[str, str | None]) -> None:
        """Save divisions. None strikes a word out, and "" leaves it unmarked."""
        with _saving:
            merged = read_record(self._run.folder / _MARKS) | marks
            self.marks = {word: mark for word, mark in merged.items() if mark != ""}
            write_record(self._run.folder / _MARKS, self.marks)
            with suppress(PermissionError):  # it is open in Excel, and the marks are safe
                if self.divisions:
                    with whole_output(self._run.files / WORKBOOK) as draft:
                        self.save_workbook(draft)
                else:
                    (self._run.files / WORKBOOK).unlink(missing_ok=True)

    def save_workbook(self, path: Path) -> None:
        from srstylo.syllable_studies.sampling import WordSample

        struck = self.struck
        words = [one for one in self.drawn if one.word not in struck]
        WordSample(words, [], self._run.signature).save(path, self.divisions)


def keep_words(run: Run, sample: "WordSample", workspace: Workspace) -> None:
    """A list that is drawn again keeps its marks and, from the same corpus, its marked words."""
    run.kept = {"words": sample.words}
    if not (earlier := workspace.runs.find(run.earlier)) or "words" not in earlier.kept:
        return
    old = GoldList(earlier)
    if _has_same_corpus(run, earlier, workspace):
        marked = [one for one in old.drawn if one.word in old.marks]
        run.kept = {"words": with_marked(sample.words, marked)}
    GoldList(run).mark(old.marks)


def with_marked(drawn: list["DrawnWord"], marked: list["DrawnWord"]) -> list["DrawnWord"]:
    """The new draw, with the words that are marked already at its head.

    Both draws gave a word its chance by the same rule, so a marked word may take the place and the
    weight of one that chance chose in its stratum. Where none is left, it stands only for itself.
    """
    free = {one.word: one for one in drawn}
    kept = {old.word: free.pop(old.word) for old in marked if old.word in free}
    for old in marked:
        if old.word not in kept:
            places = [
                it for it in free.values() if it.stratum == old.stratum and it.weight > it.uses
            ]
            weight = free.pop(places[-1].word).weight if places else 0
            kept[old.word] = old._replace(weight=max(weight, float(old.uses)))
    return [*(kept[old.word] for old in marked), *free.values()]


def _has_same_corpus(run: Run, earlier: Run, workspace: Workspace) -> bool:
    def origin(one: Run) -> str:
        corpus = workspace.corpora.by_id(entered := one.entries["corpus"][0])
        return (corpus and corpus.copy_of) or entered

    files = [one.texts_of("corpus") for one in (run, earlier)]
    return origin(run) == origin(earlier) or digest(files[0]) == digest(files[1])
