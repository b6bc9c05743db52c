import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html

import srstylo
from srstylo import Document, SrstyloError, readability, to_cyrillic

pytestmark = pytest.mark.filterwarnings("ignore::srstylo.SrstyloNote")

TEXT = "Ljubica šetnju s dr. Petrovićem voli. Da, šetnju 5. je nadžive!"


def rows(*texts, **options):
    documents = [Document(str(at), text) for at, text in enumerate(texts)]
    return readability(documents, **options).to_dict()["results"]


@pytest.mark.parametrize("script", [str, to_cyrillic])
def test_a_case_worked_out_on_paper(script):
    """Words, with their letters and syllables: Ljubica 6 3, šetnju 5 2, s 1 0, dr 2 0,
    Petrovićem 10 4, voli 4 2, Da 2 1, šetnju 5 2, je 2 1, nadžive 7 3.

    Of the three windows of eight words, the first two hold šetnju twice."""
    assert rows(script(TEXT), window=8) == [
        {
            "id": "0",
            "words": 10,
            "sentences": 2,
            "syllables": 18,
            "sentence_length": 5,
            "word_length": 4.4,
            "word_syllables": 1.8,
            "long_share": 0.2,
            "lix": 25,
            "mattr": (7 + 7 + 8) / 24,
        }
    ]


@given(st.lists(st.sampled_from(["a", "i", "da", "Da", "ne"]), min_size=1), st.integers(2, 6))
def test_mattr_is_the_mean_over_every_window(words, window):
    lower = [word.lower() for word in words]
    ratios = [len({*lower[at : at + window]}) / window for at in range(len(words) - window + 1)]
    expected = pytest.approx(sum(ratios) / len(ratios)) if ratios else None
    assert rows(" ".join(words), window=window)[0]["mattr"] == expected


def test_the_counts_are_those_of_the_public_functions(known):
    for text, row in zip(known.texts, rows(*known.texts), strict=True):
        words = srstylo.find_words(text)
        assert (row["words"], row["sentences"]) == (len(words), len(srstylo.find_sentences(text)))
        assert row["syllables"] == sum(len(srstylo.syllable_parts(word.text)) for word in words)


def test_a_group_pools_its_texts():
    texts = [("Ana", "Pada kiša."), ("Ана", "Sunce sija nad planinama."), ("Iva", "Ne.")]
    documents = [Document(text, text, author, {"tip": "x"}) for author, text in texts]
    ana, iva = readability(documents, by="author").to_dict()["results"]
    assert (ana["id"], ana["texts"], ana["lix"], iva["lix"]) == ("Ana", 2, 3 + 100 / 6, 1)
    assert readability(documents, by="tip").groups["x"].words == 7


def test_what_cannot_be_measured_is_empty_and_noted():
    result = readability([Document("a", "Pada kiša."), Document("b", "123")])
    assert [row["lix"] for row in result.to_dict()["results"]] == [2, None]
    assert "no norms for Serbian" in result.notes[0]
    assert "left out of MATTR" in result.notes[1]
    with pytest.raises(SrstyloError, match="no word"):
        rows("123")
    with pytest.raises(SrstyloError, match="2 or more"):
        rows(TEXT, window=0)


def career(author, lengths, field="date"):
    return [
        Document(f"{author}{at}", "Da" + " da" * length + ".", author, {field: 1990 + at})
        for at, length in enumerate(lengths)
    ]


@pytest.mark.parametrize("field", ["date", "year"])
def test_a_writer_who_changed_is_told_from_one_who_did_not(tmp_path, field):
    texts = career("Ana", range(7), field) + career("Iva", [3, 6, 0, 5, 1, 2, 4], field)
    result = readability(texts[::-1])
    trends = {it["author"]: it for it in result.to_dict()["trends"] if it["measure"] == "lix"}
    # One order in 7! rises throughout and one falls, and there are four tests.
    assert (trends["Ana"]["tau"], trends["Ana"]["p"]) == pytest.approx((1, 4 * 2 / 5040))
    assert trends["Iva"]["p"] == 1
    assert result.summary.endswith("in: Ana.")
    srstylo.write_report(result, tmp_path / "page.html")
    labels = html.parse(tmp_path / "page.html").xpath("//div[@aria-label='Each measure by date']")
    assert {"Ana", "LIX", "MATTR"} <= {text.strip() for text in labels[0].itertext()}


def test_chapters_of_one_date_are_one_observation():
    chapters = [
        Document(f"{it.id}{n}", it.text, "Ana", it.fields)
        for it in career("Ana", [1, 5])
        for n in range(9)
    ]
    assert readability(chapters).trends == []
