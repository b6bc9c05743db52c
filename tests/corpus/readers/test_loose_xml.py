import random

import pytest

from srstylo import SrstyloError, read_corpus


def body(tmp_path, xml, end="</body></text></TEI>"):
    (tmp_path / "a.xml").write_text(f"<TEI><text><body>{xml}{end}", "utf-8")
    return read_corpus(tmp_path / "a.xml")[0].text


@pytest.mark.parametrize(
    ("xml", "text"),
    [
        ("<p>R&B i 2 < 3 &amp; AT&T;</p>", "R&B i 2 < 3 & AT&T;"),
        ("<p>a <B> b </Š> c </x> <yOJ d]]></p>", "a <B> b </Š> c </x> <yOJ d]]>"),
        ("<p>ku&scaron;a&#2; \x01&#269;aj &lt;</p>", "kuša čaj <"),
        ("<p>prvi<p>drugi<lb>red</hi>", "prvi\ndrugi red"),
        ('<div n="A & B"><pb n=3><p>tekst <note>ostaje</p>', "tekst ostaje"),
        ("<p>a <!-- b & <? c</p><p>d ?> e</p>", "a <!-- b & <? c\nd ?> e"),
    ],
)
def test_what_is_not_markup_is_text(tmp_path, xml, text):
    assert body(tmp_path, xml) == text


def test_no_rubble_is_lost(tmp_path):
    draw = random.Random(1)
    for _ in range(200):
        rubble = "x & " + "".join(draw.choices("<<>&;/!?'\"=žQ 7", k=40)) + " x"
        if "/>" not in rubble and "</Q" not in rubble:
            assert body(tmp_path, f"<p>{rubble}</p>") == " ".join(rubble.split())


def test_a_file_cut_short_is_still_refused(tmp_path):
    with pytest.raises(SrstyloError, match="not well-formed"):
        body(tmp_path, "<p>R&B i tako da", end="")


def test_a_transcribers_remarks_are_not_the_speakers(tmp_path):
    xml = "<u>Do zime. <kinesic><desc>Aplauz</desc></kinesic> Novac postoji.</u>"
    assert body(tmp_path, xml) == "Do zime. Novac postoji."


def test_scanned_issues_keep_every_letter(data):
    path = data / "issues/2000-06-20 Danas.xml"
    source = path.read_text("utf-8").partition("<body>")[2]
    for tag in ("p", "body", "text", "TEI"):
        source = source.replace(f"<{tag}>", "").replace(f"</{tag}>", "")
    assert "".join(read_corpus(path)[0].text.split()) == "".join(source.split())
