import pytest

from corpus_tools import stats
from srstylo import Document

pytestmark = pytest.mark.filterwarnings("ignore:unknown words are not counted")


def test_stats_count_one_author_across_scripts_in_normalised_bytes():
    corpus = [
        Document("1", "Ђак чита.", "Ана", {"date": "5. 3. 2021.", "section": "Društvo"}),
        Document("2", "Ja pišem.", "Ana", {"date": "2020-12-01", "section": "ДРУШТВО"}),
        Document("3", "Vest.", None, {"byline_kind": "agency"}),
    ]
    result = stats(corpus).to_dict()
    result["authors"][0].pop("unknown_words")
    assert result["authors"] == [
        {
            "author": "Ana",
            "texts": 2,
            "bytes": 11 + 10,
            "first_date": "2020-12-01",
            "last_date": "2021-03-05",
            "sections": {"Društvo": 2},
            "scripts": {"cyrillic": 1, "latin": 1},
        }
    ]
    assert result["without_author"] == {"agency": 1}


def test_stats_count_unknown_words(tmp_path):
    pytest.importorskip("hunspell")
    (tmp_path / "sr.aff").write_text("SET UTF-8\n")
    (tmp_path / "sr.dic").write_text("2\nkuća\nje\n", "utf-8")
    result = stats([Document("1", "Кућа је је хаус.", "A")], dictionary=tmp_path / "sr.dic")
    assert result.to_dict()["authors"][0]["unknown_words"] == 0.25
