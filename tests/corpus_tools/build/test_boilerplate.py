"""What a build removes because it is repeated: paragraphs, and whole articles."""

import json
from collections import defaultdict

import corpus_tools
from srstylo import to_cyrillic

NOTICE = "Stavovi autora ne odražavaju nužno uređivačku politiku lista."


def texts(built, articles):
    records, _ = built([{"text": "\n".join(paragraphs)} for paragraphs in articles])
    return [record["text"].split("\n") for record in records]


def test_copies_are_found_across_scripts_and_the_earliest_stays(built, prose):
    text = prose(1, 12)
    records, result = built(
        [
            {"text": to_cyrillic(text), "date": "2. 1. 2021."},
            {"text": text, "date": "1. 1. 2021."},
            {"text": text.upper().replace("Š", "S")},
            {"text": f"{prose(2, 1)} {text}", "date": "3. 1. 2021."},
            {"text": prose(1, 5)},
            {"text": f"{prose(1, 3)} {prose(3, 9)}"},
        ]
    )
    assert [record["id"] for record in records] == ["1", "5"]
    assert [(it.source, it.reason, it.detail[-1]) for it in result.left_out] == [
        ("0", "duplicate", "1"),
        ("2", "duplicate", "1"),
        ("3", "near duplicate", "1"),
        ("4", "near duplicate", "1"),
    ]


def test_texts_in_other_alphabets_are_not_all_alike(built):
    assert len(built([{"text": "Καλημέρα κόσμε"}, {"text": "你好，世界"}])[0]) == 2


def test_a_columns_notice_goes_in_either_script(built, prose):
    own = [[prose(n), prose(n + 10)] for n in range(3)]
    notices = [NOTICE, NOTICE, to_cyrillic(NOTICE)]
    assert texts(built, [[*text, n] for text, n in zip(own, notices, strict=True)]) == own


def test_an_advertisement_inside_many_articles_goes_and_a_short_reply_stays(built, prose):
    articles = [[prose(f"a{n}"), NOTICE, "– Ne.", prose(f"b{n}")] for n in range(6)]
    assert texts(built, articles) == [[first, no, last] for first, _, no, last in articles]


def test_briefs_that_share_a_long_footer_are_not_copies(built, prose):
    articles = [[prose(n, 2), prose("footer", 4)] for n in range(30)]
    assert texts(built, articles) == [[own] for own, _ in articles]


def test_reprints_do_not_make_a_story_boilerplate(built, prose):
    story = [prose(n) for n in range(4)]
    reprints = [[prose(f"lead{n}", 1), *story] for n in range(12)]
    assert texts(built, [story, *reprints, story]) == [story]


def test_the_original_keeps_a_paragraph_that_follow_ups_recycle(built, prose):
    original = [prose("a"), prose("background"), prose("b")]
    follow_ups = [[prose(n, 9), prose("background")] for n in range(3)]
    assert texts(built, [original, *follow_ups])[0] == original


def test_every_repeat_in_a_tabloid_is_found(data, tmp_path):
    path = data / "news-sr" / "alo.jsonl"
    result = corpus_tools.build(path, output=tmp_path / "alo.jsonl")
    by_text = defaultdict(set)
    for record in map(json.loads, path.read_bytes().splitlines()):
        by_text[record["text"]].add(record["id"])
    duplicates = {item.source for item in result.left_out if item.reason == "duplicate"}
    assert sum(len(ids) - 1 for ids in by_text.values()) == 176
    assert all(len(ids - duplicates) <= 1 for ids in by_text.values())
    assert any(item.reason == "near duplicate" for item in result.left_out)
    assert result.kinds.total() + len(result.left_out) == 2019
