"""A stranger's package, installed with pip, goes through every command as a built-in does."""

import os
import subprocess
import sys
from dataclasses import dataclass

import numpy as np
import pytest

import srstylo

PROJECT = """
[project]
name = "stranger"
version = "1"

[project.entry-points."srstylo.methods"]
endings = "stranger:Endings"
narrow = "stranger:Narrow"

[project.entry-points."srstylo.delta_measures"]
euclid = "stranger:euclid"
"""
MODULE = '''
from collections import Counter
from dataclasses import dataclass

import numpy as np

import srstylo


@dataclass(kw_only=True)
class Endings(srstylo.Attributor):
    """Compares the last letters of words.

    Args:
        letters: How many letters make an ending.
    """

    letters: int = 1

    def count(self, text):
        return Counter(word[-self.letters :] for word in text.split())

    def learn(self, known):
        counts = [self.count(" ".join(texts)) for texts in known.by_author()]
        rows = [{"names": [*one], "counts": np.array([*one.values()])} for one in counts]
        return {"authors": rows}

    def weigh(self, state, texts):
        def likeness(one, found):
            shared = [found[name] for name in one["names"]]
            return one["counts"] @ shared / np.linalg.norm(one["counts"])

        rows = [[likeness(one, self.count(text)) for one in state["authors"]] for text in texts]
        return srstylo.Scores(np.array(rows))


class Narrow(srstylo.DeltaAttributor):
    def weigh(self, state, texts):
        return srstylo.Scores(-super().weigh(state, texts).values)


def euclid(known, unknown):
    return np.linalg.norm(known - unknown, axis=1)
'''


@pytest.fixture(scope="module")
def run(tmp_path_factory, cli):
    folder = tmp_path_factory.mktemp("stranger")
    (folder / "source").mkdir()
    (folder / "source/pyproject.toml").write_text(PROJECT, "utf-8")
    (folder / "source/stranger.py").write_text(MODULE, "utf-8")
    install = [
        "install",
        "-q",
        "--no-index",
        "--no-build-isolation",
        "--target",
        "site",
        "./source",
    ]
    subprocess.run([sys.executable, "-m", "pip", *install], cwd=folder, check=True)
    environment = os.environ | {"PYTHONPATH": str(folder / "site")}
    return lambda *arguments: cli(*arguments, env=environment)


def test_a_method_with_its_own_option_trains_saves_sweeps_and_reports(run, sample, tmp_path):
    known, unknown, model = sample / "known", sample / "unknown", tmp_path / "model.srstylo"
    chosen = ["--method", "endings", "--letters", 3]
    assert "How many letters make an ending." in run("train", "--help").out
    assert run("train", known, "-o", model, *chosen).status == 0
    loaded = run(
        "attribute", model, unknown, "--letters", 3, "--json", "--report", tmp_path / "a.html"
    )
    assert loaded.json == run("attribute", known, unknown, *chosen, "--json").json
    assert "|method:endings|fold:yes|letters:3|" in loaded.json["signature"]
    assert "method:endings" in (tmp_path / "a.html").read_text("utf-8")
    assert "has its own --letters" in run("attribute", model, unknown, "--letters", 2).error
    assert "add --method endings" in run("evaluate", known, "--letters", 2).error
    swept = run("sweep", known, "--method", "endings", "--letters", "1-3", "--json").json["results"]
    assert [result["letters"] for result in swept] == [1, 2, 3]
    assert swept[2]["accuracy"] == run("evaluate", known, *chosen, "--json").json["accuracy"]


def test_a_subclass_of_a_built_in_stays_itself(run, sample, tmp_path):
    chosen = ["--method", "narrow", "--measure", "euclid"]
    run("train", sample / "known", "-o", model := tmp_path / "model.srstylo", *chosen)
    answer = run("attribute", model, sample / "unknown", "--json").json
    assert "|method:narrow|" in answer["signature"]
    assert all(score < 0 for one in answer["results"] for score in one["scores"].values())


def test_an_unregistered_subclass_is_not_saved_as_its_parent(known, tmp_path):
    class Own(srstylo.DeltaAttributor):
        pass

    model = Own().fit_corpus(known)
    assert "|method:Own|" in model.signature
    with pytest.raises(srstylo.SrstyloError, match="register Own"):
        srstylo.save_model(model, tmp_path / "model")


def test_nested_state_comes_back_as_it_was(known, tmp_path, monkeypatch):
    for table in ("_own", "_loaded"):  # or later tests would find the method on the page
        monkeypatch.setattr(srstylo.methods, table, dict(vars(srstylo.methods)[table]))
    state = {"a/b": [{3: (np.arange(2.0), None)}, {"$array": "text"}], "": np.float32(0.5)}

    @srstylo.methods.register("test-nested")
    @dataclass(kw_only=True)
    class Nested(srstylo.Attributor):
        def learn(self, known):
            return state

        def weigh(self, state, texts):
            raise NotImplementedError

    srstylo.save_model(Nested(fold=False).fit_corpus(known), tmp_path / "model")
    [loaded] = srstylo.load_model(tmp_path / "model").model.states.values()
    assert repr(loaded) == repr(state | {"": 0.5})
