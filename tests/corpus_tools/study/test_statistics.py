import pytest

from corpus_tools import stats
from srstylo import Document, SrstyloNote
from srstylo.errors import note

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


def test_stats_give_each_texts_unknown_words_and_warn_of_a_worse_scan(tmp_path):
    pytest.importorskip("hunspell")
    (tmp_path / "sr.aff").write_text("SET UTF-8\n", "utf-8")
    (tmp_path / "sr.dic").write_text("1\nreč\n", "utf-8")

    def counted(unknown, word="rcč"):
        corpus = [
            Document(f"{author}{at}", "reč " * (100 - n) + f"{word} " * n, author)
            for author, counts in unknown.items()
            for at, n in enumerate(counts)
        ]
        return stats(corpus, dictionary=tmp_path / "sr.dic").to_dict()

    uneven = {"A": [1, 0, 2], "B": [9, 7, 12], "C": [2, 1, 1]}
    result = counted(uneven)
    assert result["unknown_words"][3] == {
        "id": "B0",
        "author": "B",
        "words": 100,
        "unknown_words": 0.09,
    }
    assert [(it["author"], it["kind"]) for it in result["confounds"]] == [("B", "scan quality")]
    assert not counted({"A": [1, 9, 2], "B": [9, 1, 12], "C": [12, 1, 1]})["confounds"]
    assert not counted(uneven, "Mekjuan")["confounds"]


def test_workers_give_the_same_statistics_and_lose_no_note_of_the_reader(monkeypatch):
    def documents():
        yield from (Document(str(at), f"Ђак чита {at}. knjgu.", "AB"[at % 2]) for at in range(200))
        note("the last file was damaged")

    with pytest.warns(SrstyloNote, match="the last file"):
        alone = stats(documents())
        monkeypatch.setattr("srstylo.parallel.WORTH_WORKERS_SECONDS", 0)
        shared = stats(documents())
    assert shared.to_dict() == alone.to_dict()
    assert "the last file was damaged" in shared.notes
