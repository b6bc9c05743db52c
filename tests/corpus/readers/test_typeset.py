"""The letters and digits of a text survive being typeset and read back."""

import math
import random
import shutil

import pytest
import typesetters as set_by
from typesetters import FONTS, TEX, without_marks, words_of

from srstylo import omissions, read_corpus, to_cyrillic

pytestmark = pytest.mark.filterwarnings("ignore::srstylo.errors.SrstyloNote")
needs_office = pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")

ONSETS = [*"bcčćdđfghjklmnprsštvzž", "dž", "lj", "nj", "fl", "št", ""]


def invented(seed, script="latin", paragraphs=14):
    """Any letter beside any other, with numbers, italics, and footnotes short and long."""
    pick = random.Random(seed)

    def word():
        if pick.random() < 0.08:
            return pick.choice(["{},{}", "{}.{}00", "({}.{})", "{}/{}"]).format(
                pick.randrange(50), pick.randrange(10)
            )
        letters = "".join(pick.choices(ONSETS)[0] + pick.choice("aeiou") for _ in range(3))
        letters = letters[: pick.randint(2, 8)]
        letters = pick.choices([letters, letters.title(), letters.upper()], [10, 3, 1])[0]
        letters = to_cyrillic(letters) if script == "cyrillic" else letters
        return f"*{letters}*" if pick.random() < 0.1 else letters

    def sentence(may_have_note=True):
        words = " ".join(word() for _ in range(pick.randint(4, 14)))
        length = pick.choice([0] * 12 + [1, 1, 9]) * may_have_note
        note = " ".join(sentence(False) for _ in range(length))
        return f"{'Ђ' if script == 'cyrillic' else 'Đ'}a {words}." + f"[[{note}]]" * bool(note)

    return [" ".join(sentence() for _ in range(pick.randint(1, 8))) for _ in range(paragraphs)]


def assert_survives(paragraphs, path):
    assert words_of(read_corpus(path).texts[0]) == words_of(without_marks(paragraphs))


@pytest.mark.parametrize("way", TEX)
def test_by_tex(tmp_path, way):
    if not set_by.has_tex(way):
        pytest.skip(f"needs {TEX[way][0]} with {TEX[way][2]}")
    paragraphs = invented(way, TEX[way][3])
    assert_survives(paragraphs, set_by.by_tex(tmp_path, way, paragraphs))


@needs_office
def test_by_libreoffice(tmp_path):
    texts = [(font, invented(font, script)) for font in FONTS for script in ("latin", "cyrillic")]
    paths = set_by.by_libreoffice(tmp_path, texts)
    for (_, paragraphs), path in zip(texts, paths, strict=True):
        assert_survives(paragraphs, path)
    kinds = {item.kind for item in omissions(paths[0]).items}
    assert kinds == {"footnotes", "headers and footers", "page numbers"}


@pytest.mark.parametrize("drawn", [0, 90, 180])
@pytest.mark.parametrize("shown", [0, 90, 180, 270])
def test_a_turned_page_is_read_in_order_and_without_its_watermark(tmp_path, drawn, shown):
    def text(font, angle, x, y, words):
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        turned = f"{cos:f} {sin:f} {-sin:f} {cos:f} 300 300 cm"
        return f"q {turned} BT /{font} 12 Tf {x} {y} Td ({words}) Tj ET Q"

    content = " ".join(
        [
            text("A", drawn, 0, 0, "Skela je stala "),
            text("B", drawn, 80, 0, "zbog leda."),
            text("A", drawn + 45, 0, 90, "NACRT"),
        ]
    )
    fonts = "/A<</Subtype/Type1/BaseFont/Helvetica>>/B<</Subtype/Type1/BaseFont/Times-Italic>>"
    (path := tmp_path / "a.pdf").write_text(
        "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n"
        "2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
        f"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 600]/Rotate {shown}/Contents 4 0 R"
        f"/Resources<</Font<<{fonts}>>>>>>endobj\n"
        f"4 0 obj<</Length {len(content)}>>stream\n{content}\nendstream endobj\n"
        "trailer<</Root 1 0 R>>"
    )
    assert read_corpus(path).texts == ["Skela je stala zbog leda."]
    assert [item.text for item in omissions(path).items] == ["NACRT"]
