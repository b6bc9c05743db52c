"""`hyphenate`, `readability` and the spaCy component, each beside its usual alternative."""

import csv
import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import accumulate

import pyphen

import srstylo
from benchmarks import corpora
from benchmarks.harness import DATA, Race, command, python
from srstylo import Table
from srstylo.text.words import letters

_READ = "import json, sys\ntexts = [json.loads(line)['text'] for line in open(sys.argv[1])]\n"
_PYPHEN = r"""
import pyphen, re, sys
inserted = pyphen.Pyphen(lang="sr_Latn").inserted
text = open(sys.argv[1], encoding="utf-8").read()
sys.stdout.buffer.write(re.sub(r"[^\W\d_]+", lambda word: inserted(word[0], "\xad"), text).encode())
"""
_TEXTSTAT = """
from textstat import textstat as it
it.set_lang("sr_Latn")
for text in texts:
    print(it.lexicon_count(text), it.sentence_count(text), it.syllable_count(text), it.lix(text))
"""


def _breaks(division: str) -> set[int]:
    return {*accumulate(map(len, division.split("-")[:-1]))}


def agreement(name: str, divide: Callable[[str], str]) -> list[object]:
    """An allowed boundary is an accepted one with two letters on each side."""
    accepted = defaultdict[str, set[int]](set)
    with (DATA / "syllables" / "school.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            accepted[row["word"]] |= _breaks(row["division"])
    made = right = allowed = found = 0
    for word, gold in accepted.items():
        own = _breaks(divide(word))
        inner = {at for at in gold if min(len(letters(word[:at])), len(letters(word[at:]))) >= 2}
        made, right = made + len(own), right + len(own & gold)
        allowed, found = allowed + len(inner), found + len(own & inner)
    return [name, made, right / made, allowed, found / allowed]


def figures() -> Iterator[Table]:
    rows = [
        agreement("srstylo", lambda word: srstylo.hyphenate(word, separator="-")),
        agreement("pyphen", pyphen.Pyphen(lang="sr_Latn").inserted),
    ]
    columns = ["System", "Breaks", "Accepted", "Allowed boundaries", "Found"]
    yield Table("Line breaks in school words", columns, rows, {"Accepted": ".1%", "Found": ".1%"})


def _components(texts: list[str]) -> Race:
    """Each starts with an empty cache, on tokens that are already made."""
    import spacy
    import spacy_syllables  # noqa: F401 (it registers its factory)

    nlp = spacy.blank("sr")
    nlp.max_length = max(map(len, texts))
    docs = [*nlp.pipe(texts)]

    def run(factory: str, **config: str) -> None:
        pyphen.hdcache.clear()
        component = nlp.create_pipe(factory, config=config)
        for doc in docs:
            component(doc).user_data.clear()

    return Race(
        "The spaCy component",
        lambda: run("srstylo_syllables"),
        "spacy-syllables",
        lambda: run("syllables", lang="sr"),
    )


def races() -> Iterator[Race]:
    """All in Latin, since the alternatives have patterns for one script at a time."""
    texts = [*map(srstylo.to_latin, corpora.novels())]
    whole, lines = corpora.scratch() / "novels.txt", corpora.scratch() / "novels.jsonl"
    whole.write_text("\n".join(texts), "utf-8")
    lines.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    yield Race("`hyphenate`", command("hyphenate", whole), "pyphen", python("-c", _PYPHEN, whole))
    textstat = python("-c", _READ + _TEXTSTAT, lines)
    yield Race("`readability`", command("readability", lines, "--json"), "textstat", textstat)
    yield _components(corpora.novels())
