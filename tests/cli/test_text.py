import subprocess
import sys

import pytest


def test_normalize_reads_standard_input(cli):
    assert cli("normalize", stdin="ЊИВА\r\nkuÄ‡a").out == "NJIVA\nkuća"


def test_files_in_different_encodings_do_not_run_together(cli, tmp_path):
    (tmp_path / "a.txt").write_bytes(b"\x6b\x75\xe6\x61")
    (tmp_path / "б.txt").write_bytes("Ђак у школи\n".encode("cp1251"))
    assert cli("normalize", "a.txt", "б.txt", cwd=tmp_path).out == "kuća\nĐak u školi\n"


@pytest.mark.parametrize("text", ["Đorđe je već došao kući.\n", "Ђорђе је већ дошао кући.\n"])
def test_a_stray_byte_in_utf8_is_mended_around(cli, tmp_path, text):
    path = tmp_path / "a.txt"
    path.write_bytes(text.encode() * 9 + b"\xe8\n")
    assert cli("normalize", path).out.startswith("Đorđe je već došao kući.\n" * 9)


def test_explain_counts_by_kind(cli):
    lines = cli("normalize", "--explain", stdin="Ðak у\r\nшколи\r\n").out.splitlines()
    assert [line.split(maxsplit=1) for line in lines] == [
        ["6", "Cyrillic letters"],
        ["2", "line ends"],
        ["1", "eth for Đ"],
    ]


def test_transliterate_keeps_line_ends_and_takes_exceptions(cli, tmp_path):
    (tmp_path / "own.txt").write_text("Nokia\n")
    options = ["--to", "cyrillic", "--exceptions", "own.txt", "-o", "out.txt"]
    assert cli("transliterate", *options, stdin="Nokia i konj\r\n", cwd=tmp_path).status == 0
    assert (tmp_path / "out.txt").read_bytes().decode() == "Nokia и коњ\r\n"
    assert cli("transliterate", "--to", "latin", tmp_path / "out.txt").out == "Nokia i konj\r\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["normalize", "a.txt", "missing.txt"], "missing.txt: there is no such file"),
        (["normalize", "."], "this is a folder"),
        (["normalize", "a.bin", "-o", "out.txt"], "a.bin: this is not a text file"),
        (["normalize", "a.txt", "-o", "a.txt"], "would overwrite an input"),
        (["transliterate", "--to", "latin", "--exceptions", "a.txt"], "has no effect"),
    ],
)
def test_a_mistake_is_one_line_and_writes_nothing(cli, tmp_path, arguments, message):
    (tmp_path / "a.txt").write_text("tekst")
    (tmp_path / "a.bin").write_bytes(bytes(range(256)) * 4)
    run = cli(*arguments, cwd=tmp_path)
    assert message in run.error
    assert run.out == ""
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.bin", "a.txt"]


def test_appending_to_the_input_is_refused(tmp_path):
    path = tmp_path / "a.txt"
    path.write_text("tekst")
    with path.open("ab") as output:
        command = [sys.executable, "-m", "srstylo", "normalize", path]
        assert subprocess.run(command, stdout=output, stderr=subprocess.DEVNULL).returncode == 1
    assert path.read_text("utf-8") == "tekst"
