import json
import random
from functools import cache
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import srstylo
from srstylo.calibration.domain import OTHER_KIND, OTHER_LANGUAGE, REPETITIVE, OutOfDomainCheck
from srstylo.features.style.tokens import bare_text
from srstylo.text.diacritics import DiacriticLoss, fold

CHANCE = random.Random(0)
# Model-written.
FOREIGN = {
    "English": "The council met on Tuesday to talk about the new bridge. Several members said that "
    "it would cost more than the town could pay, and asked whether the work might wait until the "
    "spring. The mayor answered that prices were rising, and that any delay would make it worse.",
    "German": "Der Rat traf sich am Dienstag, um über die neue Brücke zu sprechen. Viele "
    "Mitglieder sagten, dass sie mehr kosten würde, als die Stadt bezahlen kann, und fragten, ob "
    "die Arbeit bis zum Frühling warten könne. Nach drei Stunden gingen alle nach Hause.",
    "Slovene": (Path(__file__).parent / "slovene.txt").read_text("utf-8"),
    "Macedonian": (Path(__file__).parent / "macedonian.txt").read_text("utf-8"),
    "prices": "\n".join(f"{n}. {CHANCE.randrange(9999)},50 din" for n in range(80)),
    "figures": " ".join(map(str, range(300))),
    "groceries": "\n".join(["hleb", "mleko", "jaja", "sir", "šećer", "brašno", "ulje", "kafa"] * 9),
    "gibberish": " ".join("".join(CHANCE.choices("abcdeiklmnoprstu", k=5)) for _ in range(150)),
}


def pairs(corpus):
    return [(one.author, srstylo.normalize(one.text)) for one in corpus]


def learnt(known, change=str):
    names = sorted({author for author, _ in known})
    return OutOfDomainCheck.learn([change(t) for _, t in known], [names.index(a) for a, _ in known])


def flagged(check, texts, length=None):
    return sum(map(bool, check.mismatches([text[:length] for _, text in texts]))) / len(texts)


@pytest.fixture(scope="module")
def check(known):
    return learnt(pairs(known))


@pytest.fixture(scope="module")
def task(data):
    return cache(lambda name: pairs(srstylo.read_corpus(data / "tasks" / f"{name}.jsonl")))


# The sample's 11 kB are too little to tell Macedonian, which the real corpora do below.
@pytest.mark.parametrize("kind", [kind for kind in FOREIGN if kind != "Macedonian"])
def test_what_is_not_the_corpus_language_is_named(check, kind):
    [cause] = check.mismatches([srstylo.normalize(FOREIGN[kind])])
    assert cause == (REPETITIVE if kind in ("prices", "groceries") else OTHER_LANGUAGE)


def test_repetition_is_named_even_with_nothing_learnt(check):
    text = "On je rekao da se to ne može i da je sve u redu. " * 20
    nothing = OutOfDomainCheck.learn([], [])
    assert check.mismatches([text]) == [REPETITIVE]
    assert nothing.mismatches([text, FOREIGN["German"]]) == [REPETITIVE, None]


@pytest.mark.parametrize(
    "change", [str, bare_text, lambda text: fold(text, DiacriticLoss.LOST)], ids=[*"abc"]
)
@pytest.mark.parametrize("length", [30, 100, 300, None])
def test_the_same_kind_passes_at_any_length_however_it_is_folded(known, unknown, change, length):
    texts = [change(text[:length]) for _, text in pairs(unknown)]
    assert learnt(pairs(known), change).mismatches([*texts, ""]) == [None] * 5


def test_two_writers_with_a_page_each_pass_their_own_and_know_another_language(known, unknown):
    pages = dict(pairs(known))
    for two in combinations(pages, 2):
        check = learnt([(name, pages[name]) for name in two])
        own = [text for author, text in pairs(known) if author in two]
        assert not any(check.mismatches(own))
        assert check.mismatches([FOREIGN["English"] + FOREIGN["German"]]) == [OTHER_LANGUAGE]


def test_a_long_text_is_judged_along_its_length_and_not_by_its_opening(check, known):
    body = "\n".join(text for _, text in pairs(known))
    assert check.mismatches([FOREIGN["Slovene"] * 2 + body]) == [None]


def test_one_endless_word_changes_little(check, unknown):
    text = pairs(unknown)[0][1][:300]
    assert check.mismatches([f"{text} {'ha' * 340}"]) == [None]


def test_the_work_is_bounded_however_large_the_corpus(known):
    def as_bare(text):
        read.append(text)
        return bare_text(text)

    read = []
    book = "\n".join(text for _, text in pairs(known)) * 20
    OutOfDomainCheck.learn([book] * 500, range(500), as_bare).mismatches([book], as_bare)
    assert 0 < sum(map(len, read)) < 250_000


def test_the_state_is_json_and_the_order_of_texts_changes_nothing(check, known, unknown):
    texts = [text for _, text in pairs(unknown)] + [*FOREIGN.values()]
    again = OutOfDomainCheck.from_state(json.loads(json.dumps(check.state(), allow_nan=False)))
    turned = learnt([(author[::-1], text) for author, text in pairs(known)][::-1])
    assert again.mismatches(texts) == turned.mismatches(texts) == check.mismatches(texts)
    assert again.mismatches(texts) == turned.mismatches(texts) == check.mismatches(texts)


@pytest.mark.filterwarnings("error")
@given(st.lists(st.tuples(st.integers(0, 2), st.text("ab 1?ж\n")), max_size=6), st.text())
def test_any_corpus_and_text_get_an_answer(known, text):
    check = learnt(known)
    json.dumps([check.state(), check.mismatches([text])], allow_nan=False)
    assert check.mismatches([text])[0] in (None, OTHER_LANGUAGE, REPETITIVE, OTHER_KIND)


@pytest.mark.parametrize("name", ["novels-a", "politika", "speeches"])
def test_real_outsiders_of_the_genre_pass_and_close_languages_do_not(task, name):
    check, own = learnt(task(f"{name}/train")), task(f"{name}/test") + task(f"{name}/outsiders")
    assert max(flagged(check, own, length) for length in (200, 1000, None)) < 0.02
    close = [srstylo.normalize(FOREIGN[kind]) for kind in ("Slovene", "Macedonian")]
    assert all(check.mismatches(close))


@pytest.mark.parametrize(
    ("known", "other"),
    [("novels-a", "politika"), ("politika", "novels-a"), ("speeches", "novels-a")],
)
def test_most_texts_of_another_genre_are_flagged(task, known, other):
    causes = learnt(task(f"{known}/train")).mismatches([t for _, t in task(f"{other}/outsiders")])
    assert causes.count(OTHER_KIND) > 0.6 * len(causes)


def test_two_writers_do_not_make_the_rest_of_their_genre_strange(task):
    known, own = task("politika/train"), task("politika/outsiders")
    names = sorted({author for author, _ in known})
    checks = [learnt([one for one in known if one[0] in names[at::12]]) for at in range(12)]
    assert sum(flagged(check, own) for check in checks) / 12 < 0.02
