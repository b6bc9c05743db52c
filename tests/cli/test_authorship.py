import os
import shutil

import pytest


@pytest.fixture
def here(sample, tmp_path, monkeypatch):
    shutil.copytree(sample, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_the_demo_names_each_style_in_any_locale(cli):
    results = cli("demo", "--json", env=os.environ | {"PYTHONIOENCODING": "ascii"}).json["results"]
    assert [f"{result['author'].lower()}.txt" for result in results] == [r["id"] for r in results]
    assert "model-written" in cli("demo").out


def test_serbian_arguments_survive_an_ascii_locale(cli):
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert cli("syllabify", "mačka", env=os.environ | locale).out == "ma-čka\n"


def test_a_saved_model_answers_as_its_corpus_does_in_input_order(cli, here):
    texts = ["unknown/satirist.txt", "unknown/adviser.txt"]
    assert cli("train", "known", "-o", "model.bin", "--method", "profile", "--n", 4).status == 0
    direct = cli("attribute", "known", *texts, "--method", "profile", "--n", 4, "--json").json
    assert cli("attribute", "model.bin", *texts, "--json").json == direct
    assert [result["author"] for result in direct["results"]] == ["Satirist", "Adviser"]
    assert "own --n" in cli("attribute", "model.bin", *texts, "--n", 3).error


def test_evaluate_and_sweep_print_the_promised_keys(cli, here):
    evaluation = cli("evaluate", "known", "--method", "profile", "--json").json
    assert {"signature", "accuracy", "paper_accuracy", "macro_f1"} <= evaluation.keys()
    assert evaluation["documents"] == 16
    cells = cli("sweep", "known", "--n", "4-5", "--size", "20,1000-3000:2000", "--json").json
    settings = [(cell["n"], cell["size"]) for cell in cells["results"]]
    assert settings == [(n, size) for n in (4, 5) for size in (20, 1000, 3000)]
    assert cells["results"][-1]["accuracy"] == evaluation["accuracy"]


def test_several_methods_are_compared_with_a_paired_test(cli, here):
    contest = cli("evaluate", "known", "--method", "profile,delta", "--size", 10, "--json").json
    first, second = contest["methods"]
    [pair] = contest["pairs"]
    lead = pair["only_first_right"] - pair["only_second_right"]
    assert lead / 16 == pytest.approx(first["accuracy"] - second["accuracy"])


def test_plugins_lists_packages(cli):
    rows = cli("plugins", "--json").json
    assert {"kind": "command", "name": "corpus", "package": "srstylo", "status": "ok"} in rows


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("attribute nowhere unknown", ["nowhere"]),
        ("attribute known empty.txt", ["empty.txt", "empty"]),
        ("attribute known binary.txt", ["binary.txt"]),
        ("attribute known short.txt --method profile", ["short.txt", "too short"]),
        ("attribute lonely unknown", ["lonely", "two authors"]),
        ("attribute unknown unknown", ["unknown", "author"]),
        ("attribute known unknown --method profil", ["profil", "profile, delta"]),
        ("attribute known unknown --method profile --features bajt", ["bajt", "bytes"]),
        ("attribute known unknown --method delta --classifier svm", ["--classifier", "delta"]),
        ("evaluate known known --folds 3", ["folds"]),
        ("sweep known --n 3-1", ["--n", "3-1"]),
        ("train known -o known/Analyst/skola.txt", ["skola.txt", "overwrite"]),
        ("atribute", ["atribute", "attribute"]),
    ],
)
def test_a_mistake_is_one_line(cli, here, words, expected):
    shutil.copytree("known/Analyst", "lonely/Analyst")
    for name, content in {"empty": b"", "binary": bytes(range(256)) * 4, "short": b"da"}.items():
        (here / f"{name}.txt").write_bytes(content)
    line = cli(*words.split()).error
    assert all(word in line for word in expected), line


@pytest.mark.parametrize("locale", ["en", "sr-Cyrl"])
def test_captions_name_options_as_they_are_typed(locale, cli, here):
    for name in ("Adviser", "Analyst"):
        shutil.rmtree(here / "known" / name)
    files = ["--report", "page.html", "--tables", "tables.tex"]
    run = cli("attribute", "known", "unknown/satirist.txt", *files, "--locale", locale)
    page, tables = ((here / name).read_text("utf-8") for name in files[1::2])
    assert "--background" in run.out
    assert "--background" in page
    assert "background=" not in run.out + page + tables
