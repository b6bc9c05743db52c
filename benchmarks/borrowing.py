"""Whether borrowed words steer an answer."""

import warnings
from collections.abc import Iterator
from random import Random

import srstylo
from benchmarks.harness import DATA
from srstylo import Document, Table
from srstylo.text.sentences import sentences

TASKS = ["novels-a", "speeches", "politika"]
SIGN_OFF = (
    "Stavovi izneti u ovom tekstu pripadaju autoru i ne odražavaju nužno uređivačku politiku "
    "lista, a preuzimanje je dozvoljeno samo uz navođenje izvora."
)
DISPUTED, SHORT = 200, 1200  # texts, and the characters that stand before a sign-off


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


def figures() -> Iterator[Table]:
    warnings.simplefilter("ignore", srstylo.SrstyloNote)
    kinds = ["Quotation", "Sign-off", "Filed twice"]
    rows = [*map(steered, TASKS)]
    yield Table("Answers that change", ["Task", "Texts", *kinds], rows, dict.fromkeys(kinds, ".1%"))
