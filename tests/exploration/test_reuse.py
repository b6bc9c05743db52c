import json
from random import Random

import pytest
from lxml import html

import srstylo
from srstylo import Document, SrstyloError, reuse, to_cyrillic

pytestmark = pytest.mark.filterwarnings("ignore::srstylo.SrstyloNote")


def prose(seed, sentences):
    """Sentences of ten made-up words."""
    random = Random(seed)

    def word():
        return "".join(random.choice([*"bčklmnprtv", "lj"]) + random.choice("aeiou") for _ in "123")

    return " ".join(
        " ".join(word() for _ in range(10)).capitalize() + "." for _ in range(sentences)
    )


SHARED = prose("shared", 4)


def article(id, date=None, shared=SHARED, save=str):
    text = f"{prose(id, 2)} {shared} {prose(id * 2, 2)}"
    return Document(id, save(text), fields={"date": date})


def directions(result):
    return [(one.copy.id, one.source.id, one.is_dated) for one in result.passages]


@pytest.mark.parametrize(
    "save", [str, to_cyrillic, lambda text: text.replace(". ", ".\r\n\r\n").replace("a", "a\xad")]
)
def test_offsets_count_the_characters_as_given(save):
    texts = [article("new", "2021-03-06", save=save), article("old", "2021-03-05")]
    result = reuse(texts)
    [found] = result.to_dict()["passages"]
    assert (found["id"], found["source"], found["words"]) == ("new", "old", 40)
    assert texts[0].text[found["start"] : found["end"]] == save(SHARED)
    assert texts[1].text[found["source_start"] : found["source_end"]] == SHARED
    assert result.borrowed == {"new": 0.5, "old": 0}
    assert not result.notes


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("1. aprila 2021.", "5. 3. 2021.", ("a", "b", True)),
        ("2021-03-05T14:00", "2021-03-05 09:30", ("a", "b", True)),
        ("2020", "2021-03-05", ("b", "a", True)),
        ("2021", "2021-03-05", ("b", "a", False)),
        ("2021-03-05", "2021-03-05", ("b", "a", False)),
        (None, "2021", ("a", "b", False)),
        (None, None, ("b", "a", False)),
    ],
)
def test_the_earlier_text_is_the_source_and_a_guess_is_noted(first, second, expected):
    result = reuse([article("a", first), article("b", second)])
    assert directions(result) == [expected]
    assert bool(result.notes) != expected[2]


def test_a_passage_is_traced_to_its_first_appearance():
    result = reuse([article("c", "2003"), article("a", "2001"), article("b", "2002")])
    assert directions(result) == [("c", "a", True), ("b", "a", True)]


def test_with_sources_the_texts_are_not_compared_with_each_other():
    texts = [article("a"), article("b")]
    assert reuse(texts, [article("s", shared="")]).passages == []
    assert directions(reuse(texts, [article("s")])) == [("a", "s", False), ("b", "s", False)]
    assert directions(reuse(texts[:1], texts)) == [("a", "b", False)]


def test_a_source_that_is_later_took_the_passage():
    result = reuse([article("a", "2001")], [article("s", "2002")])
    assert directions(result) == [("s", "a", True)]
    assert result.borrowed == {"a": 0}
    assert "other way round" in result.notes[0]


def test_words_from_two_sources_count_once():
    one, two, three = (prose(seed, 3) for seed in range(3))
    sources = [Document("s", f"{one} {two}"), Document("t", f"{two} {three}")]
    result = reuse([Document("a", f"{one} {two} {three} {prose(3, 3)}")], sources)
    assert [one.words for one in result.passages] == [60, 60]
    assert result.borrowed == {"a": 0.75}


def test_planted_passages_with_every_fifteenth_word_changed_are_found_and_no_others():
    sources = [Document(f"s{at}", prose(at, 6)) for at in range(40)]
    texts = []
    for at, source in enumerate(sources):
        words = source.text.split()
        words[7::15] = ["drugačije"] * 4
        texts.append(article(f"t{at}", shared=" ".join(words)))
    found = {(one.copy.id, one.source.id) for one in reuse(texts, sources).passages}
    assert found == {(f"t{at}", f"s{at}") for at in range(40)}


def test_shortest_leaves_out_shorter_passages():
    assert reuse([article("a"), article("b")], shortest=80).passages == []
    with pytest.raises(SrstyloError, match="8 or more"):
        reuse([article("a"), article("b")], shortest=2)
    with pytest.raises(SrstyloError, match="only one text"):
        reuse([article("a")])


def test_the_report_sets_the_texts_side_by_side_and_marks_what_differs(tmp_path):
    words = SHARED.split()
    old, words[15] = words[15], "<b>novo"
    texts = [article("a", "2001"), article("b", "2002", " ".join(words))]
    srstylo.write_report(reuse(texts), tmp_path / "page.html")
    left, right = html.parse(tmp_path / "page.html").xpath("//div[@class='sides']/div")
    assert left.xpath(".//span[@class='against']/text()") == [old]
    assert SHARED in left.text_content()
    assert " ".join(words) in right.text_content()


def test_the_command_gives_what_python_does(cli, tmp_path):
    for name in "ab":
        record = {"id": name, "text": article(name).text}
        (tmp_path / f"{name}.jsonl").write_text(json.dumps(record))
    paths = tmp_path / "a.jsonl", tmp_path / "b.jsonl"
    assert cli("reuse", *paths, "--json").json == reuse(*paths).to_dict()
