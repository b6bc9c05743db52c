import pytest

import corpus_tools
import srstylo
from srstylo import Document
from srstylo.text.ijekavian import fold_ijekavian, pronunciation, twins

# Model-written.
IJEKAVIAN = (
    "Dijete je cijelo ljeto htjelo da vidi rijeku, ali nije smjelo. Čovjek se smijao, jer je "
    "vidio da se vrijeme mijenja. LIJEPO je na tom mjestu, i djevojka je uvijek tu pjevala. "
)
EKAVIAN = (
    "Dete je celo leto htelo da vidi reku, ali nije smelo. Čovek se smejao, jer je "
    "video da se vreme menja. LEPO je na tom mestu, i devojka je uvek tu pevala. "
)


def test_both_pronunciations_fold_to_the_same_text():
    assert fold_ijekavian(IJEKAVIAN) == fold_ijekavian(EKAVIAN)
    assert fold_ijekavian("On je jeo, a ona nije.") == "On je jeo, a ona nije."


@pytest.mark.parametrize(
    ("text", "spoken"),
    [
        (3 * IJEKAVIAN, "ijekavian"),
        (3 * EKAVIAN, "ekavian"),
        (9 * "Pacijent je iz Srbije, i njegovo stanje je sve bolje. ", "ekavian"),
        (EKAVIAN * 2 + 6 * "Afanasjevski je tu, a Bjelica je u Osijeku. ", "ekavian"),
        (EKAVIAN * 4 + 6 * "To je afanasjevska bajka. ", "ekavian"),
        (9 * "The subject of the project is an object. ", None),
        ("Lijepo je.", None),
        ("", None),
    ],
)
def test_a_texts_pronunciation(text, spoken):
    assert pronunciation(text) == spoken


def test_twins_come_from_the_texts():
    assert {("rijeku", "reku"), ("čovjek", "čovek")} <= set(twins([IJEKAVIAN], [EKAVIAN]))


@pytest.fixture(scope="module")
def corpus(known):
    def added(one):
        return 4 * (IJEKAVIAN if one.author == "Analyst" else EKAVIAN)

    return [Document(one.id, f"{one.text}\n{added(one)}", one.author) for one in known]


@pytest.mark.parametrize("method", ["style", "profile", "delta"])
def test_folded_texts_score_the_same_from_a_saved_model_too(corpus, unknown, method, tmp_path):
    path = tmp_path / "model.srstylo"
    srstylo.save_model(srstylo.train(corpus, method=method, fold_ijekavian=True), path)
    # In another order, or the words would be left out as borrowed from the known texts.
    texts = [
        unknown[0].text + " ".join(sorted(end.split(), key=fold_ijekavian))
        for end in (IJEKAVIAN, EKAVIAN)
    ]
    first, second = srstylo.load_model(path).attribute(texts).results
    assert first.scores == pytest.approx(second.scores)


def test_the_evidence_warns_unless_the_difference_is_folded(corpus, unknown):
    def notes(**options):
        return srstylo.evidence(srstylo.attribute(corpus, unknown[:1], **options), 0).notes

    assert notes()[0] == "the text is ekavian, and these candidates write ijekavian: Analyst"
    assert not notes(fold_ijekavian=True)


def test_corpus_stats_names_the_author_who_differs(corpus):
    found = corpus_tools.stats(corpus).to_dict()["confounds"]
    assert [one["author"] for one in found if one["kind"] == "pronunciation"] == ["Analyst"]
