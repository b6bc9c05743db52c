import csv
import re
import subprocess
import sys

import numpy as np
import pytest
from sklearn.linear_model import RidgeClassifier
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import srstylo
from srstylo import Document, RusetiAttributor, SrstyloError, SrstyloNote
from srstylo.features.linguistic.groups import feature_groups
from srstylo.text.diacritics import DiacriticLoss, fold

pytestmark = pytest.mark.filterwarnings("ignore:ruseti seldom refuses")

PLAIN = {"without": "pos,syntax"}
PLAIN_FLAGS = ["--method", "ruseti", "--without", "pos,syntax"]
STYLES = ["Adviser", "Analyst", "Satirist", "Storyteller"]
ENGLISH = "When the train stopped, they went out to see what had happened, but nobody knew."
# Each is a little over 100 bytes.
SHORT = "On je tu bio, pa je i ja da mu se " * 3 + "ne dam. "
LONG = "Predstavnici ministarstva su razgovarali sa organizatorima "
LONG += "koji pripremaju manifestacije godinama.     "


def varied(text, seed=0):
    """Its words of each length, but other ones, so that it neither repeats nor quotes a text."""
    random = np.random.default_rng(seed)

    def other(word):
        if len(word := word[0]) == 2:
            letters = random.choice(["je", "da", "se", "na", "su", "od", "za", "ne", "to", "pa"])
        else:
            letters = "".join(random.choice([*"aeiokmst"], len(word)))
        return letters.capitalize() if word.istitle() else letters

    return re.sub(r"\w+", other, text)


def two_styles(**options):
    model = RusetiAttributor(feature_groups=["word-lengths"], slice_size=200, **options)
    return model.fit([varied(SHORT * 4, 1), varied(LONG * 4, 2)], ["Short", "Long"])


@feature_groups.register("test-exclamations")
def exclamations(piece):
    return {"share": piece.text.count("!") / len(piece.text)}


@pytest.mark.parametrize("options", [{}, {"classifier": "bayes"}, {"open_set": True}])
def test_the_sample_is_attributed(known, unknown, options):
    result = srstylo.attribute(known, unknown, method="ruseti", **PLAIN, **options)
    assert [next(iter(verdict.scores)) for verdict in result.results] == STYLES
    assert all(verdict.author or verdict.weak for verdict in result.results)


def test_slices_vote():
    [verdict] = two_styles().attribute([varied(SHORT * 2 + LONG * 7)]).results
    assert verdict.author == "Long"
    assert verdict.scores == pytest.approx({"Long": 0.75, "Short": 0.25}, abs=1e-5)


def test_an_even_vote_goes_to_the_wider_margins():
    faintly_long = LONG.replace("godinama", "i da se ne bi")
    [verdict] = two_styles().attribute([varied(SHORT * 2 + faintly_long * 2)]).results
    assert (verdict.author, verdict.scores["Long"]) == ("Short", pytest.approx(0.5, abs=1e-5))


def test_the_papers_open_set_wants_a_mean_probability_over_three_quarters():
    sure, unsure = (
        two_styles(open_set=True).attribute([varied(SHORT * 2 + LONG * n) for n in (8, 4)]).results
    )
    assert (sure.author, sure.scores["Long"]) == ("Long", pytest.approx(4 / 5, abs=0.01))
    assert (unsure.author, unsure.reason) == (None, "outsider")
    assert unsure.scores["Long"] == pytest.approx(2 / 3, abs=0.01)
    assert sure.probability is None


def test_the_papers_open_set_owns_up_on_a_short_text():
    with pytest.warns(SrstyloNote, match="seldom refuses a text of under 3 slices"):
        two_styles(open_set=True).attribute([SHORT * 2])


def test_unknown_texts_choose_no_features_and_sway_no_answer(known, unknown):
    model = srstylo.train(known, method="ruseti", open_set=True, **PLAIN)
    alone = model.attribute(unknown[:1]).results[0]
    beside = model.attribute([*unknown, "Xyz je xyz, da xyz. " * 900]).results[0]
    assert beside.scores == pytest.approx(alone.scores)
    assert not any("xyz" in name for name in model.get_feature_names_out())


def test_script_changes_nothing_and_lost_diacritics_keep_the_answer(known, unknown):
    model = srstylo.train(known, method="ruseti", **PLAIN)
    latin = [srstylo.normalize(text) for text in unknown.texts]
    assert np.array_equal(model.transform(latin), model.transform(unknown.texts))
    assert model.predict([fold(text, DiacriticLoss.STRIPPED) for text in latin]).tolist() == STYLES


def test_a_text_without_words_gives_no_evidence():
    results = two_styles().attribute(["", varied(SHORT), "12 + 3"]).results
    assert [one.reason for one in results] == ["no evidence", None, "no evidence"]
    assert two_styles(open_set=True).attribute([""]).results[0].reason == "no evidence"


def test_a_foreign_text_gets_a_message_and_no_author():
    with pytest.warns(SrstyloNote, match=r"When the train.* is English, not Serbian"):
        assert two_styles().predict([ENGLISH, varied(SHORT)]).tolist() == [None, "Short"]
    with pytest.raises(SrstyloError, match=r"is English.*language"):
        two_styles().attribute([Document("letter.txt", ENGLISH)])
    with pytest.raises(SrstyloError, match=r"no usable text by B: .*is English"):
        RusetiAttributor(**PLAIN).fit([SHORT, ENGLISH], ["A", "B"])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "annotator='udpipe:.*without='pos,syntax'"),
        ({"without": "pos"}, "without='syntax'"),
        ({"without": "sintax"}, "no feature.group is named 'sintax'; choose trigrams"),
        ({"feature_groups": ["speech"], "without": ["speech"]}, "no feature group is left"),
        ({"annotator": "udpipe:x", **PLAIN}, "none of these feature groups uses `annotator="),
        ({"annotator": "serbian.udpipe"}, "write NAME:MODEL"),
        ({"slice_size": 5, **PLAIN}, "5 kB is 5000"),
        ({"classifier": "tree", **PLAIN}, "svm or bayes"),
    ],
)
def test_a_wrong_option_names_its_cure(known, options, message):
    with pytest.raises(SrstyloError, match=message):
        srstylo.train(known, method="ruseti", **options)


def test_a_plain_function_is_a_feature_group():
    model = RusetiAttributor(feature_groups=["test-exclamations"])
    model.fit(["Idi! Odmah!", "Idi. Odmah."], ["Loud", "Calm"])
    assert model.predict(["Odmah! Idi!", "Odmah idi."]).tolist() == ["Loud", "Calm"]


def test_a_saved_model_scores_the_same_without_scikit_learn(known, unknown, tmp_path):
    model = srstylo.train(known, method="ruseti", open_set=True, **PLAIN)
    srstylo.save_model(model, path := tmp_path / "model.srstylo")
    assert (
        srstylo.load_model(path).attribute(unknown).to_dict() == model.attribute(unknown).to_dict()
    )
    script = "import srstylo, sys; srstylo.load_model(sys.argv[1]).predict(['Ko je to?']);"
    script += "sys.exit('sklearn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script, path]).returncode == 0


def test_it_is_a_classifier_and_a_transformer_in_scikit_learn(known, unknown):
    search = GridSearchCV(RusetiAttributor(**PLAIN), {"slice_size": [300, 5000]}, cv=2)
    assert search.fit(known.texts, known.authors).best_score_ > 0.7
    pipeline = make_pipeline(RusetiAttributor(**PLAIN), StandardScaler(), RidgeClassifier())
    assert pipeline.fit(known.texts, known.authors).predict(unknown.texts).tolist() == STYLES


def test_evaluate_is_not_fooled_by_slices_of_one_text():
    """Each text has words of its own and its author none, so only a leak can beat guessing."""
    random = np.random.default_rng(0)
    texts = []
    for at in range(16):
        words = ["je", "da", *("".join(random.choice([*"aeiokmst"], 4)) for _ in range(5))]
        pieces = [" ".join(random.choice(words, 60)).capitalize() + ". " for _ in range(6)]
        texts.append((f"text {at}", f"Author {at % 4}", pieces))

    def accuracy(documents):
        return srstylo.evaluate(documents, method="ruseti", slice_size=200, **PLAIN).accuracy

    assert accuracy([Document(id, p, a) for id, a, pieces in texts for p in pieces]) > 0.9
    assert accuracy([Document(id, "".join(pieces), a) for id, a, pieces in texts]) < 0.5
    assert accuracy([Document(id, p, a, {"work": id}) for id, a, ps in texts for p in ps]) < 0.5


def test_the_command_line_takes_the_same_options(cli, sample):
    run = cli("attribute", sample / "known", sample / "unknown", *PLAIN_FLAGS, "--json")
    assert [result["author"] for result in run.json["results"]] == STYLES
    assert "train-annotator" in cli("evaluate", sample / "known", "--method", "ruseti").error


def test_features_are_exported_a_row_for_each_slice(cli, tmp_path):
    (text := tmp_path / "=tekst.txt").write_text(SHORT + LONG, "utf-8")
    options = ["--feature-groups", "word-lengths", "--slice-size", 100]
    assert cli("features", text, *options, "-o", tmp_path / "table.csv").status == 0
    with (tmp_path / "table.csv").open(encoding="utf-8-sig", newline="") as file:
        first, second = csv.DictReader(file)
    assert (first["id"], first["slice"], second["slice"]) == ("'=tekst.txt", "1", "2")
    assert float(second["word-lengths: 12"]) == 2 / 10
    assert "overwrite an input" in cli("features", text, *options, "-o", text).error
