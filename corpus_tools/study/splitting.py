"""`split`: a training set and a test set that share no text and have the same proportions."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Any, NamedTuple

from corpus_tools.records import (
    CorpusLike,
    check_folder,
    date_of,
    digest_of,
    documents_of,
    name_of,
    paths_of,
    size_of,
    write_jsonl,
)
from srstylo.corpus.documents import Corpus, Document
from srstylo.corpus.duplicates import find_duplicates
from srstylo.corpus.sizes import parse_size
from srstylo.corpus.slices import slices
from srstylo.errors import SrstyloError, listed, note
from srstylo.files import PathLike, check_output, whole_output
from srstylo.signature import signature
from srstylo.tables import Result, Table
from srstylo.text.normalization.normalize import normalize
from srstylo.text.wording import wording

SPLIT_BY = ("work", "date", "random")


class _SizedText(NamedTuple):
    document: Document
    size: int
    position: int


_Group = list[_SizedText]  # what must stay on one side


@dataclass(repr=False)
class TrainTestSplit(Result):
    train: Corpus
    test: Corpus
    signature: str

    def tables(self) -> list[Table]:
        """Tables 2 and 3 of Zečević and Utvić (2012)."""
        columns = ["Author name", "Number of articles"]
        return [
            Table(title, [*columns, size], [list(row.values()) for row in _by_author(corpus)])
            for title, size, corpus in [
                ("Authors in training set", "Train size (in bytes)", self.train),
                ("Authors in test set", "Test size (in bytes)", self.test),
            ]
        ]

    def to_dict(self) -> dict[str, Any]:
        sets = {"train": _by_author(self.train), "test": _by_author(self.test)}
        return {"signature": self.signature, **sets}


def _by_author(corpus: Corpus) -> list[dict[str, Any]]:
    sizes = defaultdict(list)
    for document in corpus:
        sizes[str(document.author)].append(size_of(document))
    return [{"author": a, "texts": len(sizes[a]), "bytes": sum(sizes[a])} for a in sorted(sizes)]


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
    """Give `test_share` of each author's bytes to the test set, and write both sets to a folder.

    `by` draws whole works (a text in no work is one), takes the latest texts, or draws texts.
    `slice` then cuts the texts into pieces, and `size` is the most to train on for each author.
    """
    piece, most = (None if value is None else parse_size(value) for value in (slice, size))
    _check(by, test_share, seed, most)
    if output is not None:
        check_folder(output)
        check_output(output, paths_of(corpus))
    texts = _without_duplicates(Corpus(documents_of(corpus, reading), name_of(corpus)))
    most_held = most and most * test_share / (1 - test_share)
    train, test = [], []
    for author, groups in _groups(texts, by, name_of(corpus)).items():
        # Each author has a generator of their own, so that adding one does not reshuffle the rest.
        random = Random(f"{seed or 0} {author}")
        own_train, held_out = _train_and_test(groups, test_share, None if by == "date" else random)
        train += _at_most(_sliced(own_train, piece), most, random)
        test += _at_most(_sliced(held_out, piece), most_held, random)
    settings = {
        "by": by,
        "test_share": f"{test_share:.3g}",
        "slice": piece,
        "size": most,
        "seed": None if by == "date" and not most else seed or 0,
        "corpus": digest_of(text.document for text in texts),
    }
    result = TrainTestSplit(_corpus(train, "train"), _corpus(test, "test"), signature(settings))
    _check_sets(result, by, name_of(corpus))
    if output is not None:
        with whole_output(output, paths_of(corpus)) as folder:
            folder.mkdir()
            write_jsonl(result.train, folder / "train.jsonl")
            write_jsonl(result.test, folder / "test.jsonl")
    return result


def _check(by: str, test_share: float, seed: int | None, size: int | None) -> None:
    if by not in SPLIT_BY:
        raise SrstyloError(f"there is no split by '{by}'; choose {', '.join(SPLIT_BY)}")
    if not 0 < test_share < 1:
        raise SrstyloError(f"the test share cannot be {test_share:g}; give one such as 0.33")
    if by == "date" and seed is not None and not size:
        raise SrstyloError("a split by date draws nothing at random; leave out --seed")


def _without_duplicates(corpus: Corpus) -> list[_SizedText]:
    """The signed texts, without copies, which would put a test text into the training set."""
    signed = [document for document in corpus if document.author]
    if not signed:
        raise SrstyloError(f"{corpus.source}: no text has an author; run `corpus build` first")
    if len(signed) < len(corpus):
        note(f"left out the texts that have no author: {len(corpus) - len(signed):,}")
    duplicates = find_duplicates(len(signed), lambda at: wording(signed[at].text))
    if duplicates:
        note(
            f"left out copies of other texts: {listed([signed[at].id for at in sorted(duplicates)])}"
        )
    return [_SizedText(it, size_of(it), at) for at, it in enumerate(signed) if at not in duplicates]


def _groups(texts: list[_SizedText], by: str, source: str) -> dict[str, list[_Group]]:
    if by == "date":
        if undated := [text.document.id for text in texts if not date_of(text.document)]:
            raise SrstyloError(f"{source}: {listed(undated, 3)}: no date; split another way")
        texts = sorted(texts, key=lambda text: date_of(text.document) or "")
    groups: dict[str, dict[object, _Group]] = defaultdict(lambda: defaultdict(list))
    for text in texts:
        work = None if by == "random" else text.document.work
        groups[str(text.document.author)][work or text.position].append(text)
    return {author: list(own.values()) for author, own in groups.items()}


def _size(group: _Group) -> int:
    return sum(text.size for text in group)


def _train_and_test(
    groups: list[_Group], share: float, random: Random | None
) -> tuple[_Group, _Group]:
    """Units join the test set, at random or from the latest back, while they bring it nearer."""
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


def _sliced(texts: list[_SizedText], size: int | None) -> list[_SizedText]:
    return [piece for text in texts for piece in _pieces(text, size)] if size else texts


def _pieces(text: _SizedText, size: int) -> Iterator[_SizedText]:
    whole = text.document
    pieces = [piece.strip() for piece in slices(normalize(whole.text).strip(), size)]
    if len(pieces) == 1:
        yield text
        return
    fields = {**whole.fields, "work": whole.work or whole.id}
    fields |= {"script": "latin"} if "script" in fields else {}
    for number, piece in enumerate(pieces, 1):
        id = f"{whole.id}#{number:0{len(str(len(pieces)))}}"
        document = replace(whole, id=id, text=piece, fields=fields)
        yield _SizedText(document, len(piece.encode()), text.position)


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
    group = "text" if by == "random" else "work"
    if not result.test:
        raise SrstyloError(f"{source}: no author has a second {group} to test on; add some")
    if untested := sorted(map(str, set(result.train.authors) - set(result.test.authors))):
        note(f"only one {group}, so nothing to test on, by {listed(untested)}")
    works = [
        {(it.author, it.work) for it in side if it.work} for side in (result.train, result.test)
    ]
    if shared := sorted(str(work) for _, work in works[0] & works[1]):
        note(f"parts of {listed(shared)} are in both sets, which flatters any method")
