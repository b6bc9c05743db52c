"""`split`: a training set and a test set that share no text and have the same proportions."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Any, NamedTuple

from corpus_tools.records import write_jsonl
from corpus_tools.study.corpora import (
    InputCorpus,
    check_folder,
    size_of,
)
from srstylo.corpus.digest import digest_of
from srstylo.corpus.documents import Corpus, Document, author_key
from srstylo.corpus.duplicates import find_overlaps
from srstylo.corpus.fields import date_of, real_author
from srstylo.corpus.loading import CorpusLike
from srstylo.corpus.sizes import parse_size
from srstylo.corpus.slices import slices
from srstylo.corpus.works import find_works, stated_work
from srstylo.errors import SrstyloError, listed, note, option
from srstylo.files import PathLike, check_output, whole_output
from srstylo.messages import plural, tr
from srstylo.progress import track
from srstylo.signature import signature
from srstylo.tables import Column, Result, Table, keeps_notes
from srstylo.text.normalization.normalize import normalize

SPLIT_BY = ("work", "date", "random")


class _SizedText(NamedTuple):
    document: Document
    size: int
    position: int
    work: int  # shared by the texts of one stated or evident work, or of one real author


_Group = list[_SizedText]  # what must stay on one side


@dataclass(repr=False)
class TrainTestSplit(Result):
    train: Corpus
    test: Corpus
    signature: str

    @property
    def summary(self) -> str:
        train, test = (
            plural("{n:,} text", "{n:,} texts", len(it)) for it in (self.train, self.test)
        )
        return tr("The training set has {train}, and the test set {test}.", train=train, test=test)

    def tables(self) -> list[Table]:
        """Tables 2 and 3 of Zečević and Utvić (2012)."""
        return [
            _by_author(
                "train", tr("Authors in training set"), tr("Train size (in bytes)"), self.train
            ),
            _by_author("test", tr("Authors in test set"), tr("Test size (in bytes)"), self.test),
        ]


def _by_author(name: str, title: str, size_heading: str, corpus: Corpus) -> Table:
    sizes = defaultdict(list)
    for document in corpus:
        sizes[str(document.author)].append(size_of(document))
    columns = [
        Column("author", tr("Author name")),
        Column("texts", tr("Number of articles")),
        Column("bytes", size_heading),
    ]
    rows = [[author, len(own), sum(own)] for author, own in sorted(sizes.items())]
    return Table(title, columns, rows, name=name)


@keeps_notes
def split(
    corpus: CorpusLike,
    output: PathLike | None = None,
    *,
    by: str = "work",
    test_share: float = 1 / 3,
    slice: int | str | None = None,
    size: int | str | None = None,
    seed: int | None = None,
    **reading: Any,
) -> TrainTestSplit:
    """Divide each author's texts, without duplicates, and return them as `train` and `test`.

    Args:
        corpus: A path, several paths, or documents.
        output: A new folder for train.jsonl and test.jsonl.
        by: Test on whole works drawn at random ("work"; a text in no work is one), on the latest
            texts ("date"), or on any texts ("random").
        test_share: The share of each author's bytes to test on.
        slice: Cut the divided texts into slices of about this size.
        size: The most training text for each author.
        seed: For the random draws; 0 by default.
        **reading: The options of `srstylo.read_corpus`.
    """
    slice_size, most = (None if value is None else parse_size(value) for value in (slice, size))
    _check(by, test_share, seed, most)
    source = InputCorpus(corpus, reading)
    if output is not None:
        check_folder(output)
        check_output(output, source.inputs)
    texts = _without_duplicates(Corpus(source, source.name))
    most_held = most and most * test_share / (1 - test_share)
    train, test = [], []
    for author, groups in track(_groups(texts, by, source.name).items(), tr("Splitting")):
        # Each author has a generator of their own, so that adding one does not reshuffle the rest.
        random = Random(f"{seed or 0} {author}")
        own_train, held_out = _train_and_test(groups, test_share, None if by == "date" else random)
        train += _at_most([*_sliced(own_train, slice_size)], most, random)
        test += _at_most([*_sliced(held_out, slice_size)], most_held, random)
    settings = {
        "by": by,
        "test_share": f"{test_share:.3g}",
        "slice": slice_size,
        "size": most,
        "seed": None if by == "date" and not most else seed or 0,
        "corpus": digest_of(text.document for text in texts),
    }
    result = TrainTestSplit(_corpus(train, "train"), _corpus(test, "test"), signature(settings))
    _check_sets(result, by, source.name)
    _note_shared_works(train, test)
    if output is not None:
        with whole_output(output, source.inputs) as folder:
            folder.mkdir()
            write_jsonl(result.train, folder / "train.jsonl")
            write_jsonl(result.test, folder / "test.jsonl")
    return result


def _check(by: str, test_share: float, seed: int | None, size: int | None) -> None:
    if by not in SPLIT_BY:
        raise SrstyloError(
            "there is no split by '{by}'; choose {names}", by=by, names=", ".join(SPLIT_BY)
        )
    if not 0 < test_share < 1:
        raise SrstyloError(
            "the test share cannot be {test_share:g}; give one such as 0.33", test_share=test_share
        )
    if by == "date" and seed is not None and not size:
        raise SrstyloError(
            "a split by date draws nothing at random; leave out {option}", option=option("seed")
        )


def _without_duplicates(corpus: Corpus) -> list[_SizedText]:
    """The texts that have an author. A duplicate would put a test text into the training set."""
    signed = [document for document in corpus if document.author]
    if not signed:
        raise SrstyloError(
            "{name}: no text has an author; run `corpus build` first", name=corpus.source
        )
    if len(signed) < len(corpus):
        note("left out the texts that have no author: {n:,}", n=len(corpus) - len(signed))
    texts = [normalize(document.text) for document in track(signed, tr("Normalising"))]
    overlaps = find_overlaps(texts)
    if ids := [signed[at].id for at in sorted(overlaps)]:
        note(
            "left out, being copies, near copies or excerpts of other texts: {names}",
            names=listed(ids),
        )
    kept = [at for at in range(len(signed)) if at not in overlaps]
    works = _works([signed[at] for at in kept], [texts[at] for at in kept])
    return [
        _SizedText(signed[at], len(texts[at].encode()), at, work)
        for at, work in zip(kept, works, strict=True)
    ]


def _works(documents: list[Document], texts: list[str]) -> list[int]:
    writers = [author_key(real_author(it) or str(it.author)) for it in documents]
    stated = list(map(stated_work, documents))
    return find_works(texts, writers, stated).tolist()


def _groups(texts: list[_SizedText], by: str, source: str) -> dict[str, list[_Group]]:
    if by == "date":
        if undated := [text.document.id for text in texts if not date_of(text.document)]:
            raise SrstyloError(
                "{source}: {names}: no date; split another way",
                source=source,
                names=listed(undated, 3),
            )
        texts = sorted(texts, key=lambda text: date_of(text.document) or "")
    works: dict[tuple[str, int], _Group] = defaultdict(list)
    for text in texts:
        is_whole = by == "work" or (by == "date" and stated_work(text.document))
        works[("work", text.work) if is_whole else ("text", text.position)].append(text)
    groups: dict[str, list[_Group]] = defaultdict(list)
    for work in works.values():
        [(author, _)] = Counter(str(text.document.author) for text in work).most_common(1)
        groups[author].append(work)
    if one_book := [author for author, own in groups.items() if _is_one_evident_book(own)]:
        note(
            "the texts of {names} seem to be one book or story each, which stays on one side; to "
            "divide it all the same, use {option}",
            names=listed(sorted(one_book)),
            option=option("by", "random"),
        )
    return groups


def _is_one_evident_book(groups: list[_Group]) -> bool:
    first, *others = groups
    return not others and len({stated_work(it.document) or it.position for it in first}) > 1


def _size(group: _Group) -> int:
    return sum(text.size for text in group)


def _train_and_test(
    groups: list[_Group], share: float, random: Random | None
) -> tuple[_Group, _Group]:
    """Groups join the test set, at random or from the latest back, while they bring it nearer."""
    order = random.sample(groups, len(groups)) if random else groups[::-1]
    missing = share * sum(map(_size, groups))
    held_out: set[int] = set()
    for at, group in enumerate(order):
        if _size(group) < 2 * missing and len(held_out) < len(order) - 1:
            held_out.add(at)
            missing -= _size(group)
        elif not random:
            break
    if not held_out and len(order) > 1:
        held_out = {min(range(len(order)), key=lambda at: _size(order[at])) if random else 0}
    train = [text for at, group in enumerate(order) if at not in held_out for text in group]
    return train, [text for at in sorted(held_out) for text in order[at]]


def _sliced(texts: list[_SizedText], size: int | None) -> Iterator[_SizedText]:
    for text in texts:
        whole = text.document
        pieces = slices(normalize(whole.text).strip(), size) if size else []
        if len(pieces) < 2:
            yield text
            continue
        fields = {**whole.fields, "work": whole.work or whole.id}
        fields.pop("conllu", None)  # it is the annotation of the whole text
        fields |= {"script": "latin"} if "script" in fields else {}
        for number, piece in enumerate(map(str.strip, pieces), 1):
            id = f"{whole.id}#{number:0{len(str(len(pieces)))}}"
            document = replace(whole, id=id, text=piece, fields=fields)
            yield text._replace(document=document, size=len(piece.encode()))


def _at_most(texts: list[_SizedText], size: float | None, random: Random) -> list[_SizedText]:
    if size is None:
        return texts
    taken: list[_SizedText] = []
    for text in random.sample(texts, len(texts)):
        if text.size < 2 * size or not taken:
            taken.append(text)
            size -= text.size
    return taken


def _corpus(texts: list[_SizedText], source: str) -> Corpus:
    in_order = sorted(texts, key=lambda text: (text.position, text.document.id))
    return Corpus((text.document for text in in_order), source)


def _check_sets(result: TrainTestSplit, by: str, source: str) -> None:
    group = tr("text") if by == "random" else tr("work")
    if not result.test:
        raise SrstyloError(
            "{source}: no author has a second {group} to test on; add some",
            source=source,
            group=group,
        )
    if untested := sorted(map(str, set(result.train.authors) - set(result.test.authors))):
        note(
            "only one {group}, so nothing to test on, by {names}",
            group=group,
            names=listed(untested),
        )


def _note_shared_works(train: list[_SizedText], test: list[_SizedText]) -> None:
    trained = {text.work for text in train}
    shared = [text.document for text in test if text.work in trained]
    if named := sorted({name for it in shared if (name := real_author(it) or it.work)}):
        note("parts of {names} are in both sets, which flatters any method", names=listed(named))
    if authors := sorted({str(it.author) for it in shared if not stated_work(it)}):
        note(
            "one book or story seems to be in both sets, which flatters {names}",
            names=listed(authors),
        )
