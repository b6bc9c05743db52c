"""Models saved by a release must open, and score as they did, in every later one.

The files were trained on the bundled sample. Never regenerate them: migrate in saved.py.
"""

import json
from pathlib import Path

import pytest

import srstylo

SAVED = Path(__file__).parent / "saved"
RECORD = json.loads((SAVED / "format-1.json").read_text(encoding="utf-8"))


@pytest.mark.filterwarnings("ignore::srstylo.SrstyloNote")
@pytest.mark.parametrize("method", RECORD["scores"])
def test_format_1(method):
    model = srstylo.load_model(SAVED / f"format-1-{method}.srstylo")
    found = [verdict.scores for verdict in model.attribute(RECORD["texts"]).results]
    assert found == [pytest.approx(scores, abs=1e-3) for scores in RECORD["scores"][method]]
