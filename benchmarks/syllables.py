"""The syllabifiers: how right, how fast beside pyphen, and whether they matter for authorship."""

import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from pathlib import Path
from textwrap import wrap

import pyphen

import srstylo
from benchmarks.harness import DATA, Job, Race, command, python
from srstylo import Strategy, Table
from srstylo.syllable_studies.attribution_accuracy import BestTrial
from srstylo.text.words import WORD, words

_GOLD = ["school", "wiktionary", "counts", "verse"]
_TASKS = {
    "Novels A": ("novels-a", "test"),
    "Novels B": ("novels-b", "test"),
    "A, short": ("novels-a", "test-short"),
    "B, short": ("novels-b", "test-short"),
    "Politika": ("politika", "test"),
    "Speeches": ("speeches", "test"),
}
_KOVAC_AND_MARKOVIC = {"CV": 0.614, "CCV": 0.114, "CVC": 0.111, "V": 0.104}

_PYPHEN_SCRIPT = r"""
import pyphen, re, sys
inserted = pyphen.Pyphen(lang="sr_Latn").inserted
for line in open(sys.argv[1], encoding="utf-8"):
    sys.stdout.buffer.write(re.sub(r"[^\W\d_]+", lambda word: inserted(word[0]), line).encode())
"""


def figures() -> Iterator[Table]:
    found = srstylo.compare(gold=[DATA / "syllables" / f"{name}.tsv" for name in _GOLD])
    rows = [
        [name, *(gold.scores[name].accuracy for gold in found.gold_comparisons)]
        for name in found.strategies
    ]
    yield Table("Right answers", ["Strategy", *_GOLD], rows, dict.fromkeys(_GOLD, ".2%"))
    learnt = srstylo.compare(gold=DATA / "syllables/wiktionary.tsv", strategy="learnt")
    yield learnt.gold_comparisons[0].table()
    yield _shapes()
    yield srstylo.metre(DATA / "syllables/verse.tsv").metre_table()
    yield _prose()
    yield from _authorship()


def _shapes() -> Table:
    rows: list[list[object]] = [["Kovač and Marković", *_KOVAC_AND_MARKOVIC.values()]]
    for text in ("news-sr/alo.jsonl", "treebank/sr_set-ud-dev.conllu", "eltec-srp"):
        counts = srstylo.inventory(DATA / text).whole["sonorant"]
        shapes = counts.counts("shapes")
        rows.append([text, *(shapes[shape] / counts.syllables for shape in _KOVAC_AND_MARKOVIC)])
    formats = dict.fromkeys(_KOVAC_AND_MARKOVIC, ".1%")
    return Table("Shapes by sonorant", ["Text", *formats], rows, formats)


def _prose() -> Table:
    passages = srstylo.read_corpus(DATA / "tasks/novels-a/test-short.jsonl")
    rows = []
    for width, lines in product([35, 72], [4, 8, 30]):
        wrapped = [replace(one, text="\n".join(wrap(one.text, width)[:lines])) for one in passages]
        found = [poem.readings["sonorant"].metre for poem in srstylo.metre(wrapped).poems]
        rows.append([width, lines, len(found), sum(map(bool, found))])
    return Table("Prose that is given a metre", ["Width", "Lines", "Passages", "Metres"], rows)


def _authorship() -> Iterator[Table]:
    tasks = {}
    for task, (corpus, test) in _TASKS.items():
        folder = DATA / "tasks" / corpus
        accuracy = srstylo.compare(folder / "train.jsonl", folder / f"{test}.jsonl").stakes
        assert accuracy
        tasks[task] = accuracy
    rows = [
        [name, *(_best_and_mean(one.best_trials[name]) for one in tasks.values())]
        for name in accuracy.best_trials
    ]
    yield Table("Percent right: best cell (mean of the grid)", ["Features", *tasks], rows)
    rows = [[task, one.texts, one.works, one.verdict] for task, one in tasks.items()]
    yield Table("Verdicts", ["Task", "Texts", "Works", "Verdict"], rows)


def _best_and_mean(best: BestTrial) -> str:
    return f"{100 * best.accuracy:.1f} ({100 * best.grid_mean:.1f})"


def races() -> Iterator[Race]:
    news = srstylo.normalize("\n".join(srstylo.read_corpus(DATA / "news-sr/alo.jsonl").texts))
    novel = max(srstylo.read_corpus(DATA / "eltec-srp").texts, key=len)
    unseen = list(dict.fromkeys(words(news)))
    yield Race("Words never seen", _ours_on(unseen), "pyphen", _pyphen_on(unseen))
    for job, text, language in [
        ("News in Latin", news, "sr_Latn"),
        ("A novel in Cyrillic", srstylo.to_cyrillic(novel), "sr"),
    ]:
        yield Race(job, _ours_through(text), "pyphen", _pyphen_through(text, language))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "news.txt")
        path.write_text(news, "utf-8")
        rival = python("-c", _PYPHEN_SCRIPT, path)
        yield Race("syllabify -i, news", command("syllabify", "-i", path), "pyphen", rival)
    plain = python(Path(__file__).with_name("plain_inventory.py"), DATA / "eltec-srp")
    ours = command("inventory", DATA / "eltec-srp")
    yield Race("inventory, 30 novels", ours, "pyphen and Counter", plain)
    novels = srstylo.read_corpus(DATA / "eltec-srp")
    plain = _pyphen_counting(novels.texts)
    yield Race(
        "The same in memory", lambda: srstylo.inventory(novels).summary_tables(), "pyphen", plain
    )


# Every run starts with an empty cache, on both sides.


def _ours_on(unseen: list[str]) -> Job:
    def job() -> object:
        strategy = Strategy("sonorant")
        return [srstylo.syllabify(word, strategy) for word in unseen]

    return job


def _pyphen_on(unseen: list[str]) -> Job:
    patterns = pyphen.Pyphen(lang="sr_Latn")
    return lambda: (patterns.hd.cache.clear(), list(map(patterns.inserted, unseen)))


def _ours_through(text: str) -> Job:
    return lambda: srstylo.syllabify_text(text, Strategy("sonorant"))


def _pyphen_through(text: str, language: str) -> Job:
    patterns = pyphen.Pyphen(lang=language)
    return lambda: (patterns.hd.cache.clear(), WORD.sub(lambda m: patterns.inserted(m[0]), text))


def _pyphen_counting(texts: list[str]) -> Job:
    patterns, latin = pyphen.Pyphen(lang="sr_Latn"), list(map(srstylo.to_latin, texts))

    def job() -> object:
        patterns.hd.cache.clear()
        found = (word for text in latin for word in WORD.findall(text.lower()))
        return Counter(piece for word in found for piece in patterns.inserted(word).split("-"))

    return job
