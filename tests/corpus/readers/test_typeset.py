"""The letters and digits of a text survive being typeset and read back."""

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
