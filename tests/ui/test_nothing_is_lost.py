"""Random work on the page, beside a plain model of what the user should then have."""

import copy
import shutil
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from desk import Desk
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

import srstylo

TEXTS = [f"{a} {b}" for a in ["Majka", "Sestra", "Ljubav"] for b in ["peva.", "čeka.", "dolazi."]]
AUTHORS = ["Ana", "Pera", "Mika", "Đorđe"]
NAMES = ["provera", "Provera", "Pisma", "a.b", "con"]
picks = st.integers(0, 99)
some_texts = st.lists(st.sampled_from(TEXTS), min_size=1, max_size=3, unique=True)


def pick(items, at):
    return list(items)[at % len(items)]


def section(text):
    return "Sport" if "peva" in text else "Grad"


@dataclass
class Entry:
    own: str
    is_by_section: bool = False
    by_section: str | None = None
    is_out: bool = False

    @property
    def author(self):
        return self.by_section if self.is_by_section else self.own


@dataclass
class Model:
    """Every state that a corpus has had, each with the one before it."""

    states: list = field(default_factory=list)
    at: int | None = None
    is_deleted: bool = False

    @property
    def now(self):
        return {} if self.at is None else self.states[self.at][1]

    def change(self):
        self.states.append((self.at, copy.deepcopy(self.now)))
        self.at = len(self.states) - 1
        return self.now

    @property
    def shown(self):
        return {text: it.author for text, it in self.now.items() if not it.is_out}


def pairs(corpus):
    return sorted((srstylo.to_latin(it.text), it.author or "") for it in corpus)


def expected(shown):
    return sorted((text, author or "") for text, author in shown.items())


class Work(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.desk = Desk(Path(tempfile.mkdtemp()))
        self.corpora, self.lists, self.deleted_lists, self.made = {}, {}, set(), 0

    def teardown(self):
        self.desk.workspace.close()
        shutil.rmtree(self.desk.folder)

    @property
    def in_use(self):
        return [id for id, it in self.corpora.items() if not it.is_deleted]

    @property
    def open_lists(self):
        return [id for id in self.lists if id not in self.deleted_lists]

    def _add(self, id, texts, author, form):
        self.made += 1  # so that no file has the name of an earlier one
        written = [srstylo.to_cyrillic(it) if form == "cyrillic" else it for it in texts]
        files = {f"{author}/{self.made}-{n}.txt": f"{it}\r\n" for n, it in enumerate(written)}
        if form == "table":
            rows = "".join(f"{author};{section(it)};{it}\n" for it in texts)
            files = {f"{self.made}.csv": f"autor;rubrika;tekst\n{rows}"}
        model = self.corpora.setdefault(self.desk.drop(files, id, by_author="yes"), Model())
        if new := [it for it in texts if it not in model.now]:
            model.change().update(
                {
                    it: Entry(author, by_section=section(it) if form == "table" else None)
                    for it in new
                }
            )

    @initialize()
    def first_corpus(self):
        self._add("", TEXTS[:4], "Ana", "table")
        self.draw(0)

    @rule(texts=some_texts, author=st.sampled_from(AUTHORS))
    def begin(self, texts, author):
        self._add("", texts, author, "folder")

    @precondition(lambda self: self.in_use)
    @rule(
        at=picks,
        texts=some_texts,
        author=st.sampled_from(AUTHORS),
        form=st.sampled_from(["folder", "cyrillic", "table"]),
    )
    def add(self, at, texts, author, form):
        self._add(pick(self.in_use, at), texts, author, form)

    def _id_of(self, id, text):
        return next(it.id for it in self.desk.on_disk(id) if srstylo.to_latin(it.text) == text)

    @precondition(lambda self: self.in_use)
    @rule(at=picks, which=picks, author=st.sampled_from([*AUTHORS, ""]))
    def set_author(self, at, which, author):
        model = self.corpora[id := pick(self.in_use, at)]
        form = {"id": self._id_of(id, text := pick(model.shown, which)), "new_author": author}
        if "ask" in self.desk.post(f"/corpora/{id}/author", **form):
            self.nothing_is_lost_or_doubled()
            self.desk.post(f"/corpora/{id}/author", confirmed="yes", **form)
        entry = model.change()[text]
        setattr(entry, "by_section" if entry.is_by_section else "own", author or None)

    @precondition(lambda self: self.in_use)
    @rule(at=picks, column=st.sampled_from(["section", "former_author"]))
    def take_authors(self, at, column):
        self.desk.post(f"/corpora/{(id := pick(self.in_use, at))}/author-field", field=column)
        for entry in self.corpora[id].change().values():
            entry.is_by_section = column == "section"

    @precondition(lambda self: self.in_use)
    @rule(at=picks, which=picks)
    def take_out(self, at, which):
        model = self.corpora[id := pick(self.in_use, at)]
        chosen = self._id_of(id, text := pick(model.shown, which))
        if len(model.shown) == 1:
            assert "no texts" in self.desk.refusal(f"/corpora/{id}/remove", id=chosen)
        else:
            self.desk.post(f"/corpora/{id}/remove", id=chosen)
            model.change()[text].is_out = True

    @rule()
    def put_back(self):
        for id in self.in_use:
            if len((model := self.corpora[id]).shown) < len(model.now):
                self.desk.post(f"/corpora/{id}/put-back", removed="", everything="on")
                for entry in model.change().values():
                    entry.is_out = False

    @precondition(lambda self: self.in_use)
    @rule(at=picks, name=st.sampled_from(NAMES))
    def rename(self, at, name):
        corpus = self.desk.corpora[id := pick(self.in_use, at)]
        steps = len(corpus.changes)
        self.desk.post(f"/corpora/{id}/rename", name=name)
        assert name in corpus.name
        if len(corpus.changes) > steps:
            self.corpora[id].change()

    @precondition(lambda self: self.in_use)
    @rule(at=picks)
    def undo(self, at):
        model = self.corpora[id := pick(self.in_use, at)]
        offered = self.desk.screen(f"/corpora/{id}/").xpath("//button[contains(., 'Undo')]/@value")
        before = model.states[model.at][0]
        assert bool(offered) == (before is not None)
        if offered:
            self.desk.post(f"/corpora/{id}/return", step=offered[0])
            model.at = before

    @precondition(lambda self: self.in_use)
    @rule(at=picks, step=picks)
    def go_back(self, at, step):
        model = self.corpora[id := pick(self.in_use, at)]
        model.at = step % len(model.states)
        self.desk.post(f"/corpora/{id}/return", step=model.at)

    @rule(at=picks)
    def delete_or_restore(self, at):
        model = self.corpora[id := pick(self.corpora, at)]
        self.desk.post(f"/corpora/{id}/{'restore' if model.is_deleted else 'delete'}")
        model.is_deleted = not model.is_deleted

    @precondition(lambda self: self.in_use)
    @rule(at=picks)
    def draw(self, at):
        run = self.desk.run("/jobs/sample-words", corpus=(id := pick(self.in_use, at)), size="3")
        self.lists[run.id] = self.corpora[id].shown, {}

    @precondition(lambda self: self.open_lists)
    @rule(at=picks, which=picks, answer=st.sampled_from(["cut", "", "whole", "clear", "strike"]))
    def mark(self, at, which, answer):
        marks = self.lists[id := pick(self.open_lists, at)][1]
        number, word = pick(
            list(enumerate(it[0] for it in self.desk.runs.find(id).kept["words"])), which
        )
        form = {"cut": "2"} if answer == "cut" else {"answer": answer}
        self.desk.post(f"/results/{id}/gold/{number}", **form)
        if answer == "clear" or (not answer and "-" in (marks.get(word) or "")):
            marks.pop(word, None)
        elif answer:
            cut = 3 if word.startswith("lj") else 2
            divided = f"{word[:cut]}-{word[cut:]}"
            marks[word] = {"cut": divided, "whole": word, "strike": None}[answer]

    @precondition(lambda self: self.open_lists)
    @rule(at=picks)
    def extend(self, at):
        run = self.desk.run(f"/results/{(id := pick(self.open_lists, at))}/gold/extend", more="1")
        self.lists[run.id] = copy.deepcopy(self.lists[id])

    @rule(at=picks)
    def delete_or_restore_a_list(self, at):
        id = pick(self.lists, at)
        self.desk.post(f"/results/{id}/{'restore' if id in self.deleted_lists else 'delete'}")
        self.deleted_lists ^= {id}

    @rule()
    def restart(self):
        self.desk.restart()

    @invariant()
    def nothing_is_lost_or_doubled(self):
        from srstylo.ui.gold_lists import GoldList

        files = [path.stem.casefold() for path in (self.desk.folder / "corpora").glob("*.jsonl")]
        assert len(set(files)) == len(files) == len(self.in_use)
        for id in self.in_use:
            assert pairs(self.desk.on_disk(id)) == expected(self.corpora[id].shown)
        assert {run.id for run in self.desk.runs.latest()} == set(self.open_lists)
        for id, (texts, marks) in self.lists.items():
            gold = GoldList(run := self.desk.runs.find(id))
            assert pairs(srstylo.read_corpus(run.folder / run.command[2])) == expected(texts)
            assert gold.marks == marks
            assert len(set(gold.words)) == len(gold.words)
            assert set(marks) <= set(gold.words)


@pytest.mark.usefixtures("no_drawing")
def test_no_text_author_or_mark_is_ever_lost_or_doubled():
    run_state_machine_as_test(Work, settings=settings(max_examples=12, stateful_step_count=40))
