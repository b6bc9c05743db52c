import pytest

from srstylo import read_corpus


def said(tmp_path, *cues):
    times = (f"00:00:{at:02},000 --> 00:00:{at + 1:02},000" for at in range(len(cues)))
    numbered = enumerate(zip(times, cues, strict=True), 1)
    text = "".join(f"{at}\n{time}\n{cue}\n\n" for at, (time, cue) in numbered)
    (tmp_path / "a.srt").write_text(text, "utf-8")
    return read_corpus(tmp_path / "a.srt").texts[0].split("\n")


def test_brackets_that_are_no_codes_are_said(tmp_path):
    cue = '{\\an8}<font color="red"><i>Da</i></font> {smeh} a < b > c <tiho>'
    assert said(tmp_path, cue) == ["Da {smeh} a < b > c <tiho>"]


@pytest.mark.parametrize(
    "cues",
    [
        ["dobro veče", "dobro veče", "dobro veče\nsvima vama", "svima vama", "svima vama\nda da"],
        ["dobro", "dobro veče", "dobro veče svima", "vama", "vama da", "vama da da"],
    ],
)
def test_rolling_captions_are_said_once(tmp_path, cues):
    assert " ".join(said(tmp_path, *cues)) == "dobro veče svima vama da da"


def test_a_refrain_is_said_each_time(tmp_path):
    assert said(tmp_path, "Ne!", "Ne!", "Ne!") == ["Ne!"] * 3


@pytest.mark.parametrize("sign", ["{", "<", "{\\", "<i"])
def test_a_cue_of_unclosed_brackets_is_read(tmp_path, sign):
    assert said(tmp_path, sign * 50_000) == [sign * 50_000]


def test_drawings_and_comments_are_not_said(tmp_path):
    head = "[Script Info]\n[V4+ Styles]\n[Events]\n"
    times = "0,0:00:01.00,0:00:02.00,Default,,0,0,0,,"
    lines = f"Dialogue: {times}{{\\p1}}m 0 0{{\\p0}}Dođi\\hsutra{{opaska}}\nComment: {times}ne\n"
    (tmp_path / "a.ass").write_text(head + lines, "utf-8")
    assert read_corpus(tmp_path / "a.ass").texts == ["Dođi sutra"]
