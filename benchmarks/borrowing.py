"""Whether borrowed words steer an answer, and how well shared passages are found."""

import time
import tracemalloc
import warnings
from collections.abc import Iterator
from random import Random

import srstylo
from benchmarks import corpora
from benchmarks.harness import DATA
from srstylo import Document, Table
from srstylo.corpus.passages import shared_passages
from srstylo.text.sentences import sentences

TASKS = ["novels-a", "speeches", "politika"]
SIGN_OFF = (
    "Stavovi izneti u ovom tekstu pripadaju autoru i ne odražavaju nužno uređivačku politiku "
    "lista, a preuzimanje je dozvoljeno samo uz navođenje izvora."
)
DISPUTED, SHORT = 200, 1200  # texts, and the characters that stand before a sign-off
PLANTED, ARTICLES = 1000, 20_000


def documents(task: str, part: str) -> list[Document]:
    corpus = srstylo.read_corpus(DATA / "tasks" / task / f"{part}.jsonl")
    return [Document(one.id, srstylo.normalize(one.text), one.author, one.fields) for one in corpus]


def answers(known: list[Document], *batches: list[str]) -> list[list[str | None]]:
    model = srstylo.train(known)
    return [[one.author for one in model.attribute(texts).results] for texts in batches]


def with_quotation(document: Document, known: list[Document], random: Random) -> str:
    """A fifth of the new text is another writer's, from any word on."""
    own, count = sentences(document.text), len(document.text.split()) // 4
    words = random.choice([one for one in known if one.author != document.author]).text.split()
    first = random.randrange(max(len(words) - count, 1))
    own.insert(random.randrange(len(own)), " ".join(words[first : first + count]) + ". ")
    return "".join(own)


def steered(task: str) -> list[object]:
    known, random = documents(task, "train"), Random(0)
    pool = documents(task, "test") + documents(task, "outsiders")
    disputed = random.sample(pool, min(DISPUTED, len(pool)))
    texts = [one.text for one in disputed]
    short = [text[:SHORT].rpartition(" ")[0] + "." for text in texts]
    quoting = [with_quotation(one, known, random) for one in disputed]
    plain, plain_short, quoted = answers(known, texts, short, quoting)
    chosen = random.choice(known)
    signed = [
        Document(one.id, f"{one.text}\n\n{SIGN_OFF}", one.author, one.fields)
        if one.author == chosen.author
        else one
        for one in known
    ]
    [closed] = answers(signed, [f"{text}\n\n{SIGN_OFF}" for text in short])
    other = random.choice([one.author for one in known if one.author != chosen.author])
    [twice] = answers([*known, Document("again", chosen.text, other)], texts)
    pairs = (plain, quoted), (plain_short, closed), (plain, twice)
    return [
        task,
        len(texts),
        *(sum(map(str.__ne__, map(str, a), map(str, b))) / len(a) for a, b in pairs),
    ]


def planted(name: str, texts: list[str]) -> list[object]:
    """Put 60 words of an earlier text, with every fifteenth changed, into each of some texts."""
    random, texts = Random(0), list(texts)
    long = [at for at, text in enumerate(texts) if len(text.split()) > 100]
    half, truth = len(long) // 2, {}
    before = {(one.text, one.source) for one in shared_passages(texts)}
    for at in random.sample(long[half:], min(PLANTED, half)):
        source = random.choice(long[:half])
        theirs, own = texts[source].split(), texts[at].split(" ")
        words = theirs[(first := random.randrange(len(theirs) - 60)) : first + 60]
        words[7::15] = random.sample(own, 4)
        head = " ".join(own[: (place := random.randrange(1, len(own)))]) + " "
        texts[at] = head + " ".join([*words, *own[place:]])
        truth[at] = source, len(head), len(head) + len(" ".join(words))
    began = time.process_time()
    found = shared_passages(texts)
    seconds = time.process_time() - began
    letters = dict.fromkeys(truth, 0)
    for one in found:
        source, start, end = truth.get(one.text, (-1, 0, 0))
        if one.source == source:
            letters[one.text] += max(min(end, one.end) - max(start, one.start), 0)
    recall = sum(2 * letters[at] > end - start for at, (_, start, end) in truth.items()) / len(
        truth
    )
    tracemalloc.start()
    shared_passages(texts)
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    return [name, len(texts), recall, len(before), seconds, peak]


def figures() -> Iterator[Table]:
    warnings.simplefilter("ignore", srstylo.SrstyloNote)
    kinds = ["Quotation", "Sign-off", "Filed twice"]
    rows = [*map(steered, TASKS)]
    yield Table("Answers that change", ["Task", "Texts", *kinds], rows, dict.fromkeys(kinds, ".1%"))
    random = Random(0)
    made = [srstylo.normalize(corpora.article(at % 500, random)) for at in range(ARTICLES)]
    novels = [one.text for part in ("train", "test") for one in documents("novels-a", part)]
    rows = [planted("novels-a", novels), planted("made of phrases", made)]
    columns = ["Corpus", "Texts", "Found", "Pairs before planting", "Seconds", "MB"]
    yield Table("Planted passages", columns, rows, {"Found": ".1%", "Seconds": ".1f", "MB": ".0f"})
