"""`select`: the texts of a study as Zečević and Utvić (2012, section 8) chose theirs."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from corpus_tools.bylines.aliases import namesakes
from corpus_tools.records import check_jsonl, write_jsonl
from corpus_tools.study.corpora import (
    InputCorpus,
    size_of,
)
from corpus_tools.study.statistics import Statistics, count_by_author
from srstylo.corpus.digest import digest_of
from srstylo.corpus.documents import Corpus, Document, author_key
from srstylo.corpus.duplicates import TextIndex
from srstylo.corpus.fields import date_of
from srstylo.corpus.fingerprints import sampling_for
from srstylo.corpus.loading import CorpusLike
from srstylo.corpus.sizes import parse_size
from srstylo.corpus.traits import section_key, section_of
from srstylo.errors import SrstyloError, listed, note, option
from srstylo.files import PathLike, check_output, whole_output
from srstylo.messages import joined, numeral, plural, tr
from srstylo.progress import track
from srstylo.signature import signature
from srstylo.tables import Column, Result, Table, filled, keeps_notes
from srstylo.text.dates import day_of
from srstylo.text.normalization.normalize import normalize

ANY = tr("any")
_WITH_TEST = 1.5  # the paper tests on half as many articles as it trains on
_ENOUGH = 0.75  # its smallest author has 79 kB where the others have 100
_LOSSES = (  # why texts drop out at each stage
    tr("in another section, or in none"),
    tr("by a writer with too little"),
    tr("signed with a shorter form of a selected writer's name"),
    tr("outside the period, or undated"),
    tr("more than is needed"),
)


class _IndexEntry(NamedTuple):
    day: int
    position: int
    size: int


_ByAuthor = dict[str, list[_IndexEntry]]


@dataclass(repr=False)
class Selection(Result):
    """The selected texts in `corpus`, and texts by the other writers in `background`."""

    corpus: Corpus
    background: Corpus
    statistics: Statistics
    left_out: Counter[str]
    signature: str

    @property
    def summary(self) -> str:
        return self.statistics.summary

    def tables(self) -> list[Table]:
        texts = Column("texts", tr("Texts"))
        background = Table(
            tr("The other writers, as a background"),
            [Column("output", tr("To")), Column("authors", tr("Authors")), texts],
            [list(self._background().values())] if self.background else [],
            name="background",
        )
        reasons = [Column("reason", tr("Reason")), texts]
        left_out = Table(
            tr("Texts left out"), reasons, self.left_out.most_common(), name="left_out"
        )
        authors = replace(self.statistics.author_table(), title=tr("Selected"))
        return filled([authors, background, left_out, self.statistics.confound_table()])

    def contents(self) -> dict[str, Any]:
        return {
            **self.statistics.contents(),
            "background": self._background(),
            "left_out": dict(self.left_out.most_common()),
        }

    def _background(self) -> dict[str, Any]:
        others = self.background
        return {
            "output": others.source or None,
            "authors": len({*others.authors}),
            "texts": len(others),
        }


@keeps_notes
def select(
    corpus: CorpusLike,
    output: PathLike | None = None,
    *,
    section: str | None = None,
    days: int = 365,
    size: int | str = "100kB",
    author: Sequence[str] = (),
    seed: int = 0,
    **reading: Any,
) -> Selection:
    """Select the writers who have enough text in one section and period, and return their texts.

    Args:
        corpus: A path, several paths, or documents.
        output: A .jsonl file for the selection. The other writers go beside it, in
            NAME.background.jsonl.
        section: A section's name, or "any". By default, the one with the most such writers.
        days: The longest period for one author; 0 is no limit.
        size: The training text for each author. Half as much more is kept to test on.
        author: Select among these authors only.
        seed: Draws the texts of a writer who has more than enough.
        **reading: The options of `srstylo.read_corpus`.
    """
    source, size = InputCorpus(corpus, reading), parse_size(size)
    wanted = round(size * _WITH_TEST)
    if days < 0:
        raise SrstyloError("a period cannot be {days} days long; give 0 for no limit", days=days)
    if output is not None:
        check_jsonl(output)
        check_output(output, source.inputs)
        check_output(_background_path(output), source.inputs)
    index = _Index(source, [author] if isinstance(author, str) else author, days)
    key, chosen = index.best(section, wanted)
    kept = {text.position for name in chosen for text in _sample(chosen[name], wanted, seed)}
    others = index.others(key, chosen, wanted, seed)
    found = {at: document for at, document in enumerate(source) if at in kept or at in others}
    selected = Corpus((found[at] for at in sorted(kept)), str(output or source.name))
    background = _without_copies([found[at] for at in sorted(others)], selected, output)
    if output is not None:
        _write(selected, background, output, source.inputs)
    settings = {"section": key, "days": index.days, "size": size, "seed": seed}
    settings["corpus"] = digest_of(selected)
    left_out = index.left_out(key, chosen, len(kept))
    statistics = count_by_author(selected)
    return Selection(selected, background, statistics, left_out, signature(settings))


def _background_path(output: PathLike) -> Path:
    return Path(output).with_suffix(".background.jsonl")


def _without_copies(others: list[Document], selected: Corpus, output: PathLike | None) -> Corpus:
    """A selected text under another byline would tell against its own author."""
    index = TextIndex(
        map(normalize, selected.texts) if others else (), sampling_for(selected.texts)
    )
    copies = index.find_all(normalize(it.text) for it in track(others, tr("Fingerprinting")))
    texts = [it for at, it in enumerate(others) if at not in copies]
    return Corpus(texts, str(_background_path(output)) if output and texts else "")


def _write(selected: Corpus, background: Corpus, output: PathLike, inputs: list[str]) -> None:
    with whole_output(output, inputs) as draft:
        write_jsonl(selected, draft)
        if background:
            with whole_output(_background_path(output), inputs) as background_draft:
                write_jsonl(background, background_draft)
        else:
            _background_path(output).unlink(missing_ok=True)  # that of an earlier selection


class _Index:
    """The size and day of each signed text, by section and author. The texts stay on disk."""

    def __init__(self, corpus: InputCorpus, authors: Sequence[str], days: int) -> None:
        self._name = corpus.name
        self._sections: dict[str, _ByAuthor] = defaultdict(lambda: defaultdict(list))
        self._not_named: dict[str, _ByAuthor] = defaultdict(lambda: defaultdict(list))
        self._left_out: Counter[str] = Counter()
        self._spellings: dict[str, str] = {}
        self._doubles: set[str] = set()
        self._named = {author_key(name): name for name in authors}
        for position, document in enumerate(corpus):
            self._add(position, document)
        everyone = self._sections[ANY]
        if missing := [name for key, name in self._named.items() if key not in everyone]:
            raise SrstyloError(
                "{name}: no text is by {names}; see `corpus stats`",
                name=self._name,
                names=listed(missing),
            )
        if not everyone:
            raise SrstyloError(
                "{name}: no text has an author; run `corpus build` first", name=self._name
            )
        self.days = days
        if days and not any(text.day for texts in everyone.values() for text in texts):
            note("{name} has no dates, so its texts may be from any period", name=self._name)
            self.days = 0

    def _add(self, position: int, document: Document) -> None:
        if not document.author:
            self._left_out[tr("no single named writer")] += 1
            return
        author = author_key(document.author)
        self._spellings[author] = document.author
        sections = self._sections
        if self._named and author not in self._named:
            self._left_out[tr("by another author")] += 1
            sections = self._not_named
        date = date_of(document)
        text = _IndexEntry(day_of(date) if date else 0, position, size_of(document))
        for section in {ANY, section_of(document) or ANY}:
            sections[section][author].append(text)

    def best(self, section: str | None, wanted: int) -> tuple[str, _ByAuthor]:
        """The section, and in it each author's texts from the best period."""
        sections = sorted(self._sections.keys() - {ANY})
        if section is not None and section_key(section) not in self._sections:
            choices = listed([ANY, *sections], 30)
            raise SrstyloError(
                "{name}: no section is named {section}; choose {choices}",
                name=self._name,
                section=section,
                choices=choices,
            )
        if section is None and not sections:
            note("{name} has no sections, so its texts may be on any topic", name=self._name)
        keys = (sections or [ANY]) if section is None else [section_key(section)]
        options = {key: _periods(self._sections[key], self.days, wanted) for key in keys}
        key = max(options, key=lambda key: _section_score(options[key], wanted))
        chosen = {name: ts for name, ts in options[key].items() if _size(ts) >= _ENOUGH * wanted}
        self._doubles = self._doubles_among(chosen)
        chosen = {name: texts for name, texts in chosen.items() if name not in self._doubles}
        if len(chosen) < 2:
            sizes = sorted(map(_size, options[key].values()), reverse=True)[:3]
            most = joined(map(numeral, sizes))
            # Only the limits that are in force can be what stands in the way.
            lifted = [option("section", ANY)] * (key != ANY) + [option("days", 0)] * bool(self.days)
            problem = plural(
                "{name}: a study needs two writers with about {n:,} bytes in one section and "
                "period, and the most in '{key}' are {most}; lower {option}",
                "{name}: a study needs two writers with about {n:,} bytes in one section and "
                "period, and the most in '{key}' are {most}; lower {option}",
                wanted,
                name=self._name,
                key=key,
                most=most,
                option=option("size"),
            )
            advice = [tr("or give {option}", option=one) for one in lifted]
            raise SrstyloError(joined([problem, *advice]))
        if short := [name for key, name in self._named.items() if key not in chosen]:
            note("too little text by {names}", names=listed(short))
        return key, chosen

    def _doubles_among(self, chosen: _ByAuthor) -> set[str]:
        """M. Ilić beside Marko Ilić, who would be tested against himself, unless he was named."""
        names = namesakes(self._spellings[key] for key in chosen)
        if doubles := sorted(name for name in names if author_key(name) not in self._named):
            note(
                "left out, as each may be a writer who is selected by full name: {names}; to join "
                "them, build the corpus again with {option}",
                names=listed(doubles),
                option=option("aliases"),
            )
        return {*map(author_key, doubles)}

    def others(self, section: str, chosen: _ByAuthor, wanted: int, seed: int) -> set[int]:
        """Texts by each other writer: from the same section, if they have written for it."""
        writers: _ByAuthor = {}
        for key in ANY, section:
            writers |= self._sections[key] | self._not_named[key]
        selected = set(chosen)
        for short, fuller in namesakes(self._spellings.values()).items():
            for pair in ({author_key(short), author_key(name)} for name in fuller):
                if pair & chosen.keys():  # M. Ilić may be the selected Marko Ilić
                    selected |= pair
        drawn = (_sample(writers[name], wanted, seed) for name in writers.keys() - selected)
        return {text.position for texts in drawn for text in texts}

    def left_out(self, section: str, chosen: _ByAuthor, kept: int) -> Counter[str]:
        in_section = self._sections[section]
        writers = [
            {it: in_section[it] for it in own} for own in (chosen.keys() | self._doubles, chosen)
        ]
        stages = [self._sections[ANY], in_section, *writers, chosen]
        remaining = [*(sum(map(len, stage.values())) for stage in stages), kept]
        lost = (before - after for before, after in pairwise(remaining))
        return self._left_out + Counter(dict(zip(_LOSSES, lost, strict=True)))


def _size(texts: list[_IndexEntry]) -> int:
    return sum(text.size for text in texts)


def _section_score(by_author: _ByAuthor, wanted: int) -> tuple[int, list[int]]:
    """How many writers have enough, and then the size of the second largest."""
    sizes = sorted(map(_size, by_author.values()), reverse=True)
    return sum(size >= _ENOUGH * wanted for size in sizes), sizes[1:2]


def _periods(by_author: _ByAuthor, days: int, wanted: int) -> _ByAuthor:
    """For each author a period with enough text, as near as can be to the others' periods."""
    if not days:
        return by_author
    dated = {name: sorted(text for text in texts if text.day) for name, texts in by_author.items()}
    starts = {name: _fullest_starts(texts, days, wanted) for name, texts in dated.items()}
    # The month in which most authors could start.
    months = Counter(month for own in starts.values() for month in {day // 30 for day in own})
    common = 30 * min(months, key=lambda month: (-months[month], month), default=0)
    periods = {}
    for name, texts in dated.items():
        start = min(starts[name], key=lambda day: abs(day - common), default=0)
        periods[name] = [text for text in texts if start <= text.day < start + days]
    return periods


def _fullest_starts(texts: list[_IndexEntry], days: int, wanted: int) -> list[int]:
    """The days that start a period with `wanted` bytes, or with the most that any has."""
    before = [0, *accumulate(text.size for text in texts)]
    sizes: dict[int, int] = {}
    for at, text in enumerate(texts):
        sizes.setdefault(text.day, before[bisect_left(texts, (text.day + days,))] - before[at])
    enough = min(wanted, max(sizes.values(), default=0))
    return [day for day, size in sizes.items() if size >= enough]


def _sample(texts: list[_IndexEntry], wanted: int, seed: int) -> Iterator[_IndexEntry]:
    """Whole texts at random until there is enough: two at least, or nothing could be split."""
    size = 0
    for count, text in enumerate(Random(seed).sample(texts, len(texts))):
        if size + text.size / 2 < wanted or count < 2:
            size += text.size
            yield text
