import os
import subprocess
import sys

import pytest
from lxml import html

RULES = """
def by_pairs(word):
    return [word[i : i + 2] for i in range(0, len(word), 2)]

def lossy(word):
    return [word[1:]]
"""


def test_words_come_back_one_to_a_line(cli):
    assert cli("syllabify", "Мајка", "sestra", "--separator", "·").out == "Мај·ка\nse·stra\n"


def test_running_text_changes_only_by_its_separators(cli, tmp_path):
    text, divided = "Žena i čovek,\r\n\r\ns mačkom.", "Že-na i čo-vek,\r\n\r\ns ma-čkom."
    assert cli("syllabify", stdin=text).out == divided
    (tmp_path / "in.txt").write_bytes(text.encode("utf-16"))
    cli("syllabify", "-i", "in.txt", "-o", "out.txt", cwd=tmp_path)
    assert (tmp_path / "out.txt").read_bytes().decode() == divided


def test_json_gives_the_parts_of_each_syllable(cli):
    assert cli("syllabify", "--json", stdin="s Врх!").json["results"] == [
        {"word": "s", "syllables": []},
        {"word": "Врх", "syllables": [{"text": "Врх", "onset": "В", "nucleus": "р", "coda": "х"}]},
    ]
    assert cli("syllabify", "--json", "123").json["results"] == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["syllabify", "rules.py"], "use --input rules.py"),
        (
            ["syllabify", "reč", "--json", "--separator", "."],
            "no effect with --json",
        ),
        (["syllabify", "reč", "--strategy", "rules.py:lossy"], "'rules.py:lossy' gave ['eč']"),
        (["syllabify", "reč", "--strategy", "rules.py:lossy", "-o", "rules.py"], "an input"),
        (["compare", "a.txt", "--gold", "rules.py", "--report", "rules.py"], "an input"),
        (["compare", "a.txt", "--report", "rules.py"], "ends in .html"),
    ],
)
def test_a_mistake_is_one_line(cli, tmp_path, arguments, message):
    (tmp_path / "rules.py").write_text(RULES, "utf-8")
    assert message in cli(*arguments, cwd=tmp_path).error
    assert (tmp_path / "rules.py").read_text("utf-8") == RULES


def test_the_signature_changes_with_the_users_file(cli, tmp_path):
    def signature(rules):
        (tmp_path / "rules.py").write_text(rules, "utf-8")
        options = ["--json", "--strategy", "rules.py:by_pairs"]
        return cli("syllabify", "mama", *options, cwd=tmp_path).json["signature"]

    assert signature(RULES) != signature(RULES.replace("2", "3"))


def test_one_word_needs_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "srstylo", "syllabify", "reč"]
    imported = subprocess.run(command, capture_output=True, check=True).stderr.decode().split()
    assert not {"numpy", "pyphen", "rich", "chardet", "importlib.metadata"} & set(imported)


def test_a_function_in_a_file_gets_its_column_in_tables_and_page(cli, sample, tmp_path):
    (tmp_path / "rules.py").write_text(RULES, "utf-8")
    (tmp_path / "gold.tsv").write_text("majka\tmaj-ka\nmama\tma-ma\n")
    options = "--strategy sonorant,rules.py:by_pairs --gold gold.tsv --n 1 --size 50,100"
    run = cli("compare", sample / "known", *options.split(), "--report", "r.html", cwd=tmp_path)
    assert "ma-jk-a (maj-ka)" in run.out
    assert "Does the strategy matter" in run.out
    page = html.parse(tmp_path / "r.html")
    assert len(page.xpath("//svg")) == 5
    assert "rules.py:by_pairs" in page.xpath("//th/text()")


def test_an_installed_package_joins_in_and_its_broken_twin_is_named(cli, tmp_path):
    package = tmp_path / "package"
    package.mkdir()
    (package / "my_rules.py").write_text(RULES, "utf-8")
    (package / "pyproject.toml").write_text(
        '[project]\nname = "my-rules"\nversion = "1.0"\n'
        '[project.entry-points."srstylo.syllabifiers"]\n'
        'pairs = "my_rules:by_pairs"\nlossy = "my_rules:lossy"\n'
    )
    install = [sys.executable, "-m", "pip", "install", "--no-index", "--no-build-isolation"]
    subprocess.run([*install, "--target", tmp_path / "site", package], check=True)
    (tmp_path / "text.txt").write_text("Majka i sestra.")
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    run = cli("compare", tmp_path / "text.txt", "--json", env=environment)
    assert run.json["strategies"][-2:] == ["pyphen", "pairs"]
    assert run.json["yields"]["pairs"]["syllables"] == 3 + 1 + 3
    assert "the syllabifier 'lossy' gave" in run.err
