"""The ruseti method on PAN 2012 and on Serbian novels. The first run annotates 35 MB of text."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, partial
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np
from platformdirs import user_cache_path

import srstylo
from benchmarks import pan12
from benchmarks.harness import DATA, Race, command, python
from srstylo import Corpus, Document, RusetiAttributor, Table
from srstylo.corpus.slices import slices
from srstylo.features.linguistic.annotation import annotate
from srstylo.features.linguistic.udpipe_annotator import train_annotator, udpipe
from srstylo.text.lexicon import entries
from srstylo.text.sentences import sentences

PAPER = {"A": 4, "B": 8, "C": 6, "D": 12, "I": 12, "J": 13}
PAPER_OVER_SLICES = {"A": 1.0, "C": 0.966}
TASKS = [DATA / "tasks" / name for name in ("novels-a", "novels-b")]
NO_SYNTAX = {"without": "pos,syntax"}
OPEN_SETS = {"--open-set": {"open_set": True}}


def figures() -> Iterator[Table]:
    yield pan_2012()
    yield slices_of_one_text()
    yield serbian_novels()
    yield serbian_outsiders()


def _papers_settings(problem: str) -> dict[str, object]:
    size = 50_000 if problem in "IJ" else 5000
    return {"language": "en", "annotator": "spacy:en_core_web_sm", "slice_size": size}


def pan_2012() -> Table:
    problems = pan12.problems()
    sizes = [len(one.test) for one in problems]

    def row(name: str, right: list[int]) -> list[str]:
        return [name, *map("{}/{}".format, [*right, sum(right)], [*sizes, sum(sizes)])]

    rows = [row("The paper", list(PAPER.values()))]
    for name, options in OPEN_SETS.items():
        right = [
            one.right(
                RusetiAttributor(**_papers_settings(one.name), **(options if one.open_set else {}))
            )
            for one in problems
        ]
        rows.append(row(name, right))
    return Table("PAN 2012: test texts right", ["", *PAPER, "All"], rows)


def slices_of_one_text() -> Table:
    rows = []
    for name, reported in PAPER_OVER_SLICES.items():
        settings, known = _papers_settings(name), pan12.known(name)
        pieces = [
            Document(f"{one.id}:{at}", piece, one.author, {"work": one.id})
            for one in known
            for at, piece in enumerate(
                slices(srstylo.normalize(one.text), settings["slice_size"], "en")
            )
        ]
        loose = [Document(piece.id, piece.text, piece.author) for piece in pieces]
        accuracies = [
            srstylo.evaluate(corpus, method="ruseti", folds=10, **settings).accuracy
            for corpus in (loose, pieces, known)
        ]
        rows.append([name, reported, *accuracies])
    columns = ["The paper", "Slices, source hidden", "Slices, with their work", "Whole files"]
    return Table(
        "Cross-validation on the PAN 2012 training texts",
        ["Problem", *columns],
        rows,
        dict.fromkeys(columns, ".1%"),
        "Only the last two columns keep each text on one side of a fold.",
    )


def serbian_novels() -> Table:
    syntax = {"annotator": f"udpipe:{_serbian_model()}"}
    systems = {
        "All six groups": syntax,
        "Without syntax": syntax | {"without": "syntax"},
        "Without pos and syntax": NO_SYNTAX,
        "All six groups, Naive Bayes": syntax | {"classifier": "bayes"},
    }
    rows = [
        [name, *(_pooled(test, options) for test in ("test", "test-short"))]
        for name, options in systems.items()
    ]
    return Table(
        "Serbian novels, tasks a and b pooled: texts right",
        ["Features", "5,000 characters", "1,000 characters"],
        rows,
        {"5,000 characters": ".1%", "1,000 characters": ".1%"},
    )


def _pooled(test: str, options: dict[str, str]) -> float:
    # Slices of the training texts are as long as the texts they will be asked about.
    size = 1000 if test == "test-short" else 5000
    evaluate = partial(srstylo.evaluate, method="ruseti", slice_size=size, **options)
    hits = [
        evaluate(task / "train.jsonl", task / f"{test}.jsonl").predictions.hits for task in TASKS
    ]
    return float(np.concatenate(hits).mean())


def serbian_outsiders() -> Table:
    rows = []
    for (name, rule), size in product(OPEN_SETS.items(), (5000, 1000)):
        options = {**NO_SYNTAX, **rule, "slice_size": size}
        counts = Counter()
        for task in TASKS:
            test = srstylo.read_corpus(task / "test.jsonl", task / "outsiders.jsonl")
            result = srstylo.evaluate(task / "train.jsonl", test, method="ruseti", **options)
            counts.update(result.open_set())
        right, refused = counts["insiders_right"], counts["outsiders_refused"]
        rows.append([name, size, right / counts["insiders"], refused / counts["outsiders"]])
    columns = ["Candidates' texts right", "Outsiders refused"]
    title = "Serbian novels, open set, texts of 5,000 characters, without pos and syntax"
    return Table(title, ["Rule", "Slice size", *columns], rows, dict.fromkeys(columns, ".1%"))


@cache
def _serbian_model() -> Path:
    model = user_cache_path("srstylo", appauthor=False, ensure_exists=True) / "sr_set-dev.udpipe"
    if not model.exists():
        train_annotator(DATA / "treebank" / "sr_set-ud-dev.conllu", output=model)
    return model


def races() -> Iterator[Race]:
    task = TASKS[1]
    paths = task / "train.jsonl", task / "test.jsonl"
    known, test = map(srstylo.read_corpus, paths)
    yield Race(
        "ruseti without an annotator, 2.3 MB, in Python",
        lambda: srstylo.attribute(known, test, method="ruseti", **NO_SYNTAX),
        "plain Python and scikit-learn",
        partial(plain_ruseti, known, test),
    )
    yield Race(
        "ruseti without an annotator, 2.3 MB, as a command",
        command("attribute", *paths, "--method", "ruseti", "--without", "pos,syntax", "--json"),
        "plain Python and scikit-learn",
        python("-m", "benchmarks.ruseti", *paths),
    )
    texts = [srstylo.normalize(text) for text in known.texts]
    _serbian_model()  # trained here, or the first run would pay for it
    yield Race(
        "Annotating 0.5 MB with nothing cached",
        partial(_annotate_afresh, texts[:100]),
        "UDPipe's own pipeline",
        partial(_udpipe_pipeline, texts[:100]),
    )
    import spacy

    sentencizer = spacy.blank("sr")
    sentencizer.add_pipe("sentencizer")
    yield Race(
        "Splitting 1 MB into sentences",
        lambda: [sentences(text) for text in texts],
        "spaCy's sentencizer",
        lambda: [list(doc.sents) for doc in sentencizer.pipe(texts)],
    )


def _annotate_afresh(texts: list[str]) -> None:
    with TemporaryDirectory() as empty, patch.dict(os.environ, SRSTYLO_CACHE=empty):
        annotate(texts, udpipe(str(_serbian_model())), "sr")


def _udpipe_pipeline(texts: list[str]) -> None:
    from ufal.udpipe import Model, Pipeline

    model = Model.load(str(_serbian_model()))
    Pipeline(model, "tokenize", "", "", "conllu").process("\n\n".join(texts))


def plain_ruseti(known: Corpus, test: Corpus) -> np.ndarray:
    """The four groups that need no parse, as a researcher would script them. A text is a slice."""
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import MinMaxScaler, normalize
    from sklearn.svm import SVC
    from Stemmer import Stemmer

    stem = Stemmer("serbian").stemWord
    suffixes = [tuple(line.split()) for line in entries("suffixes-sr.txt")]

    @cache
    def suffix(word: str) -> int | None:
        matches = (at for at, forms in enumerate(suffixes) if word.endswith(forms))
        return next(matches, None) if stem(word) != word else None

    def counted(text: str) -> list[float]:
        words = re.findall(r"[^\W\d_]+", text.lower())
        endings, lengths = Counter(map(suffix, words)), Counter(map(len, words))
        counts = [*(endings[at] for at in range(32)), *(lengths[n] for n in range(1, 16))]
        speech = sum(map(len, re.findall(r"(?m)^[-–—].*|„.*?“", text)))
        return [*(count / len(words) for count in counts), speech / len(text)]

    def table(texts: list[str], trigram_counts: object) -> np.ndarray:
        return np.hstack([normalize(trigram_counts, "l1").toarray(), [*map(counted, texts)]])

    train, unknown = ([*map(srstylo.to_latin, corpus.texts)] for corpus in (known, test))
    trigrams = CountVectorizer(analyzer="char", ngram_range=(3, 3), max_features=100)
    model = make_pipeline(MinMaxScaler(), SVC(kernel="linear"))
    model.fit(table(train, trigrams.fit_transform(train)), known.authors)
    return model.predict(table(unknown, trigrams.transform(unknown)))


if __name__ == "__main__":
    import sys

    print(*plain_ruseti(*map(srstylo.read_corpus, sys.argv[1:])), sep="\n")
