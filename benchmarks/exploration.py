"""How often `explore` finds a text's own author next to it, and how good the lemmas are."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

import srstylo
from benchmarks import corpora
from benchmarks.harness import DATA, Race, command, python
from srstylo import Document, Table
from srstylo.features.word_forms import lemmas

NOVELS = DATA / "eltec-srp"


def figures() -> Iterator[Table]:
    yield own_author_is_nearest()
    yield lemma_accuracy()


def own_author_is_nearest() -> Table:
    novels = list(srstylo.read_corpus(NOVELS))
    passages = list(srstylo.read_corpus(DATA / "novelists.jsonl"))
    design = _design_authors(passages)
    in_design = {one.work for one in passages if one.author in design}
    other_novels = [one for one in novels if one.id[:8] not in in_design]
    other_passages = [one for one in passages if one.author not in design]
    sets = {
        "All 30 novels": novels,
        "Their passages of 10,000 characters": _passages(novels, 10_000, 10),
        "Set aside: novels": other_novels,
        "Set aside: passages of 30,000 characters": _passages(other_novels, 30_000, 4),
        "Set aside: passages of 10,000 characters": _passages(other_novels, 10_000, 10),
        "Set aside: passages of 5,000 characters": other_passages,
        "Set aside: Politika's articles": _test_set("politika"),
        "Set aside: speeches": _test_set("speeches"),
        "Set aside: Reuters' articles": _test_set("news-en"),
    }
    rows = []
    for name, texts in sets.items():
        ours = srstylo.explore(texts).same_author
        words = srstylo.explore(texts, features="words", size=1000).same_author
        rows.append([name, ours.texts, ours.hits / ours.texts, words.hits / words.texts])
    columns = ["The default", "Cosine Delta on 1,000 words"]
    title = "The nearest text from another work is by the same author"
    return Table(title, ["Texts", "Number", *columns], rows, dict.fromkeys(columns, ".0%"))


def _design_authors(passages: Sequence[Document]) -> set[str]:
    """The defaults were chosen on every second author, of those with one novel and with more."""
    works = Counter(author for author, _ in {(one.author, one.work) for one in passages})
    several = sorted(author for author in works if works[author] > 1)
    return {*several[::2], *sorted(works.keys() - set(several))[::2]}


def _passages(novels: Sequence[Document], length: int, count: int) -> list[Document]:
    return [
        Document(f"{one.id}:{at}", one.text[start : start + length], one.author, {"work": one.id})
        for one in novels
        for at in range(count)
        for start in [at * (len(one.text) - length) // count]
    ]


def _test_set(task: str) -> list[Document]:
    return list(srstylo.read_corpus(DATA / "tasks" / task / "test.jsonl"))


def lemma_accuracy() -> Table:
    lines = (DATA / "treebank" / "sr_set-ud-dev.conllu").read_text("utf-8").lower().splitlines()
    pairs = [line.split("\t")[1:3] for line in lines if line[:1].isdigit()]
    forms, right = zip(*(pair for pair in pairs if pair[0].isalpha()), strict=True)
    found = {"lemmas": lemmas(" ".join(forms)), "the words left as they are": forms}
    rows = [[name, len(own), np.mean(np.equal(own, right))] for name, own in found.items()]
    return Table("Lemmas of the treebank's words", ["", "Words", "Right"], rows, {"Right": ".1%"})


def races() -> Iterator[Race]:
    for name, corpus in [("30 novels", NOVELS), ("1,000 articles", corpora.corpus(1000, 20))]:
        yield Race(
            f"explore, {name}, as a command",
            command("explore", corpus, "--json"),
            "scikit-learn and SciPy",
            python("-m", "benchmarks.exploration", corpus),
        )


def plain_explore(texts: Sequence[str]) -> list[np.ndarray]:
    """The same ten trees, as a researcher would script them."""
    from scipy.cluster.hierarchy import linkage
    from scipy.stats import zscore
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.metrics.pairwise import cosine_distances

    counter = CountVectorizer(analyzer="char", ngram_range=(4, 4), max_features=5000)
    counts = counter.fit_transform(map(srstylo.to_latin, texts)).toarray()
    z = zscore(counts / counts.sum(axis=1, keepdims=True))[:, np.argsort(-counts.sum(axis=0))]
    pairs = np.triu_indices(len(z), 1)
    return [linkage(cosine_distances(z[:, :n])[pairs], "average") for n in range(500, 5001, 500)]


if __name__ == "__main__":
    import sys

    print(plain_explore(srstylo.read_corpus(sys.argv[1]).texts)[-1])
