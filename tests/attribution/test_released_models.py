"""Models saved by a release must open, and score as they did, in every later one.

The files were trained on the bundled sample. Never regenerate them: migrate in saved.py.
"""

import json
from pathlib import Path

import pytest

import srstylo

SAVED = Path(__file__).parent / "saved"
RECORDS = {path.stem: json.loads(path.read_text(encoding="utf-8")) for path in SAVED.glob("*.json")}
MODELS = [
    (format, method) for format, record in sorted(RECORDS.items()) for method in record["scores"]
]
# What 0.2.0 made of a text with apostrophes, rare marks and divided words.
OLD_TOKENS = json.loads((SAVED / "tokens" / "0.2.json").read_bytes())

pytestmark = pytest.mark.filterwarnings("ignore::srstylo.SrstyloNote")


@pytest.mark.parametrize(("format", "method"), MODELS)
def test_a_released_model_scores_as_it_did(format, method):
    model, record = srstylo.load_model(SAVED / f"{format}-{method}.srstylo"), RECORDS[format]
    found = [verdict.scores for verdict in model.attribute(record["texts"]).results]
    assert found == [pytest.approx(scores, abs=1e-3) for scores in record["scores"][method]]


@pytest.mark.parametrize("method", ["style", "profile", "delta"])
@pytest.mark.parametrize("format", ["format-1", "format-2"])
def test_an_earlier_format_gives_no_probability_and_says_to_train_again(format, method):
    with pytest.warns(srstylo.SrstyloNote, match="train it again"):
        model = srstylo.load_model(SAVED / f"{format}-{method}.srstylo")
    result = model.attribute(RECORDS[format]["texts"]).to_dict()
    assert all(one["probability"] is one["outsider_rate"] is None for one in result["results"])
    assert "train it again" in result["notes"][0]


def test_an_earlier_calibration_cannot_rule_out_an_outsider():
    with pytest.warns(srstylo.SrstyloNote, match="train it again"):
        model = srstylo.load_model(SAVED / "format-2-style.srstylo", open_set=True)
    results = model.attribute(RECORDS["format-2"]["texts"]).results
    assert all(one.author is None and one.scores for one in results)


@pytest.mark.parametrize("name", OLD_TOKENS["scores"])
def test_a_released_model_keeps_its_tokens_even_when_saved_anew(name, tmp_path):
    model = srstylo.load_model(SAVED / f"{name}.srstylo")
    if name.startswith("format-2"):
        srstylo.save_model(model, tmp_path / "anew.srstylo")
        model = srstylo.load_model(tmp_path / "anew.srstylo")
    [verdict] = model.attribute([OLD_TOKENS["text"]]).results
    assert verdict.scores == pytest.approx(OLD_TOKENS["scores"][name], abs=1e-4)


def test_format_3_keeps_its_calibration():
    record, model = RECORDS["format-3"], srstylo.load_model(SAVED / "format-3-style.srstylo")
    found = [[v.probability, v.outsider_rate] for v in model.attribute(record["texts"]).results]
    assert found == [pytest.approx(pair, abs=1e-3) for pair in record["calibrated"]]
