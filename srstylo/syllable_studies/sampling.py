"""Drawing words from a corpus for annotators to divide."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from srstylo.arrays import Ints
from srstylo.corpus.documents import Document
from srstylo.corpus.loading import CorpusLike, documents_of, pop_reading_options
from srstylo.errors import CorpusError, SrstyloError, note, option
from srstylo.files import PathLike, check_output
from srstylo.messages import Wording, plural, tr
from srstylo.progress import track
from srstylo.signature import signature
from srstylo.syllable_studies.disagreements import disputed_words
from srstylo.syllable_studies.word_counts import WordCounts
from srstylo.syllables.divisions import Divisions
from srstylo.syllables.gold_lists import CONTEXT, DIVISION, STRATUM, WEIGHT, WORD, plain_words
from srstylo.syllables.selection import Strategies, strategies_from
from srstylo.tables import Column, Result, Table, keeps_notes
from srstylo.text.normalization.normalize import normalize
from srstylo.text.words import words

# Of a sample of disagreements. Without them, nothing would show how often all strategies are wrong.
_AGREED_SHARE = 0.2
_CONTEXT = 30
_HOW_TO = tr(
    "Type each word in the column of divisions with hyphens between its syllables, in either "
    "script: maj-ka. Copy a word of one syllable as it is. If two divisions are right, give both: "
    "ma-čka / mač-ka. Leave the other columns as they are."
)


class DrawnWord(NamedTuple):
    """`weight` is how many words of the corpus it stands for. `context` shows it in a text."""

    word: str
    stratum: str
    uses: int
    weight: float
    context: str


@dataclass(frozen=True)
class WordSample(Result):
    """Words in random order, so that the top of a half-finished sheet is a sample too."""

    words: list[DrawnWord]
    annotators: Sequence[str]
    signature: str = ""

    @property
    def summary(self) -> str:
        return plural(
            "The sample has {n:,} word to divide by hand.",
            "The sample has {n:,} words to divide by hand.",
            len(self.words),
        )

    def save(
        self,
        path: PathLike,
        divisions: Mapping[str, str] | None = None,
        inputs: Iterable[PathLike] = (),
        wording: Wording | None = None,
    ) -> None:
        """Write the sheet that annotators fill in and `compare` reads as its `gold`.

        Args:
            path: A new file, whose name ends in .xlsx or .csv.
            divisions: Answers to fill in for the first annotator, as `{"majka": "maj-ka"}`.
            inputs: Files that must not be overwritten.
            wording: The language of the instructions. The heads of the columns stay in English.
        """
        check_sheet(path, inputs)
        sheet, wording = self._sheet(divisions or {}), wording or Wording()
        if Path(path).suffix.lower() == ".csv":
            replace(sheet, decimal_comma=wording.list_separator == ";").to_csv(path)
            return
        from srstylo.workbooks import write_workbook

        say = wording.text
        lines = [[line] for line in [*re.split(r"(?<=\.) ", say(_HOW_TO)), self.signature]]
        about = Table(say(tr("About")), [say(tr("How to fill this in"))], lines)
        write_workbook(path, [replace(sheet, title=say(sheet.title)), about])

    def tables(self) -> list[Table]:
        return [self._sheet({}), *self.summary_tables()]

    def summary_tables(self) -> list[Table]:
        rows = []
        for stratum in sorted({one.stratum for one in self.words}, reverse=True):
            own = [one for one in self.words if one.stratum == stratum]
            examples = ", ".join(one.word for one in own[:4])
            rows.append([stratum, len(own), round(sum(one.weight for one in own)), examples])
        columns = [
            Column("stratum", tr("Stratum")),
            Column("drawn", tr("Drawn")),
            Column("weight", tr("Stand for")),
            Column("examples", tr("Examples"), spelt=True),
        ]
        title = tr("Words drawn for annotation")
        return [Table(title, columns, rows, caption=_HOW_TO, name="strata")]

    def contents(self) -> dict[str, Any]:
        return {"results": [one._asdict() for one in self.words]}

    def _sheet(self, divisions: Mapping[str, str]) -> Table:
        given = {"".join(plain_words(word)): answer for word, answer in divisions.items()}
        for word, answer in given.items():
            if any("".join(plain_words(one)) not in ("", word) for one in answer.split(" / ")):
                raise SrstyloError(
                    "'{answer}' is no division of '{word}'; keep all its letters",
                    answer=answer,
                    word=word,
                )
        columns = [f"{DIVISION}: {name}" for name in self.annotators] or [DIVISION]
        blanks = [""] * (len(columns) - 1)
        rows = [
            [word, given.get(word, ""), *blanks, context, stratum, uses, weight]
            for word, stratum, uses, weight, context in self.words
        ]
        return Table(
            tr("Words"), [WORD, *columns, CONTEXT, STRATUM, "uses", WEIGHT], rows, name="words"
        )


def check_sheet(path: PathLike, inputs: Iterable[PathLike] = ()) -> None:
    if Path(path).suffix.lower() not in (".xlsx", ".csv"):
        raise SrstyloError(
            "{path}: a sample is a sheet; give it a name that ends in .xlsx or .csv", path=path
        )
    check_output(path, inputs)
    if Path(path).exists():
        raise SrstyloError(
            "{path}: this may hold an annotator's work; choose another name", path=path
        )


@keeps_notes
def sample_words(
    corpus: CorpusLike,
    *,
    size: int = 200,
    disagreements: bool = False,
    strategy: Strategies | None = None,
    types: bool = False,
    annotators: str | Iterable[str] = (),
    seed: int = 0,
    **options: Any,
) -> WordSample:
    """Draw distinct words for annotation, with weights that let them stand for the corpus.

    Args:
        corpus: The texts, in either script.
        size: How many words to draw.
        disagreements: Draw four words in five from those on which the strategies disagree.
        strategy: The strategies whose disagreements count; by default all that are installed.
        types: Stand for the distinct words. By default a word's chance follows its frequency, and
            the sample stands for the running words.
        annotators: Names, each of which gets a column.
        seed: The same seed and corpus give the same words.
        **options: Those of `read_corpus`.

    Returns:
        The `words`, and `save` to write them as a sheet.
    """
    reading = pop_reading_options(options)
    for name in options:
        raise SrstyloError("{option} means nothing to a sample; leave it out", option=option(name))
    if strategy is not None and not disagreements:
        raise SrstyloError(
            "{option} needs {option2}; add it",
            option=option("strategy"),
            option2=option("disagreements", True),
        )
    for name, value, least in [("size", size, 1 + bool(disagreements)), ("seed", seed, 0)]:
        if not isinstance(value, int | np.integer) or value < least:
            raise SrstyloError(
                "{option} must be a whole number from {least} up", option=option(name), least=least
            )
    strategies = strategies_from(strategy) if disagreements else []
    documents = list(documents_of(corpus, **reading))
    counted = WordCounts.of(("", document.text) for document in documents)
    uses = counted.whole.counts
    if size > len(uses):
        note("the corpus has only {n:,} distinct words, and all are drawn", n=len(uses))
    strata: dict[str, tuple[Ints, int]] = {tr("random"): (counted.whole.numbers, size)}
    if disagreements:
        strata = _strata([Divisions.of(counted.words, one) for one in strategies], size)

    random = np.random.default_rng(seed)
    drawn = [
        DrawnWord(counted.words.words[at], stratum, int(uses[at]), round(weight, 2), "")
        for stratum, (numbers, wanted) in strata.items()
        for at, weight in _draw(numbers, np.ones_like(uses) if types else uses, wanted, random)
    ]
    shuffled = [drawn[at] for at in random.permutation(len(drawn))]
    contexts = _contexts(documents, {one.word for one in drawn})
    settings = {"size": size, "disagreements": strategies or None, "types": types or None}
    return WordSample(
        [one._replace(context=contexts[one.word]) for one in shuffled],
        [annotators] if isinstance(annotators, str) else list(dict.fromkeys(annotators)),
        signature(settings | {"seed": seed, "corpus": counted.digest}),
    )


def _strata(divided: Sequence[Divisions], size: int) -> dict[str, tuple[Ints, int]]:
    """The words of each stratum, and how many of them to draw."""
    if len(divided) < 2:
        raise SrstyloError(
            "a disagreement needs two strategies; name more with {option}",
            option=option("strategy"),
        )
    is_disputed = disputed_words(divided)
    disputed, agreed = np.flatnonzero(is_disputed), np.flatnonzero(~is_disputed)
    if not len(disputed):
        raise CorpusError("the strategies divide every word alike; draw the words at random")
    checks = min(max(round(_AGREED_SHARE * size), 1, size - len(disputed)), len(agreed))
    return {tr("disputed"): (disputed, size - checks), tr("agreed"): (agreed, checks)}


def _draw(
    numbers: Ints, sizes: Ints, wanted: int, random: np.random.Generator
) -> Iterable[tuple[int, float]]:
    """Systematic sampling with chances in proportion to size, and Horvitz-Thompson weights.

    `numbers` has the largest first. Those whose chance would pass 1 stand only for themselves.
    """
    sizes, wanted = sizes.take(numbers), min(wanted, len(numbers))
    from_here = sizes[::-1].cumsum()[::-1]
    certain = int((sizes * (wanted - np.arange(len(sizes))) >= from_here).sum())
    yield from zip(numbers[:certain].tolist(), map(float, sizes[:certain]), strict=True)
    if rest := wanted - certain:
        order, step = certain + random.permutation(len(sizes) - certain), from_here[certain] / rest
        points = (random.random() + np.arange(rest)) * step
        hit = order.take(sizes.take(order).cumsum().searchsorted(points, side="right"))
        yield from ((at, float(step)) for at in numbers.take(hit).tolist())


def _contexts(documents: Sequence[Document], wanted: set[str]) -> dict[str, str]:
    """The first use of each word, with a few words on either side."""
    contexts, missing = dict.fromkeys(wanted, ""), set(wanted)
    for document in track(documents, tr("Finding examples")):
        text = normalize(document.text)
        for word in missing.intersection(words(text)):
            either_case = f"[{word[0]}{word[0].upper()}]"
            if found := re.search(rf"{either_case}(?<!\w.)(?i:{word[1:]})\b", text):
                start, end = max(found.start() - _CONTEXT, 0), found.end() + _CONTEXT
                around = text[start:end].split()
                contexts[word] = " ".join(around[start > 0 : len(around) - (end < len(text))])
                missing.remove(word)
        if not missing:
            break
    return contexts
