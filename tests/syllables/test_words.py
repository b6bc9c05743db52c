"""What holds around every strategy: the written form, the policies, and plug-ins' faults."""

import pickle
import re
import unicodedata
from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from srstylo import SrstyloError, syllabify, syllabify_text, to_latin
from srstylo.syllables import cache
from srstylo.syllables.running_text import WordRewriter
from srstylo.syllables.strategy import Strategy
from srstylo.syllables.words import syllable_parts
from srstylo.text.transliteration.digraphs import false_digraphs
from srstylo.text.words import WORD


def by_letters(word):
    return list(word)


EVERY = ["sonorant", "morphemic", "naive", "naive-syllabic-r", "pyphen", by_letters]
every_strategy = pytest.mark.parametrize("strategy", EVERY)

CYRILLIC = "абвгдђежзијклљмнњопрстћуфхцчџшаеиорн"
SERBIAN_LIKE = st.lists(
    st.sampled_from([*"aeiourlnjdžsyAJNLŽљњџаеРǉǅİß-' \n1’\u00ad\u0301\u030c", "lj", "nj", "dž"]),
    max_size=14,
).map("".join)


@pytest.mark.parametrize(
    ("kind", "divided"),
    [
        ("script and case", "Мај|ка ЉУ|БАВ LJU|BAV Lju|bav Њу|тн"),
        ("accents", "sâm vò|da се\u0300|ло r\u030f|đa ru\u0304\u0301|ka"),
        ("decomposed letters", "ho|dz\u030ca ma|c\u030cka"),
        ("one-character digraphs", "ǉu|ǉa|ška"),
        ("a stray look-alike letter", "Сp|би|ја"),
        ("no syllable", "s k l’ M. km"),
        ("acronyms are read as words", "NA|TO E|U MUP BDP RTS SFRJ"),
        ("hyphens part words", "cr|no-be|li NA|TO-a"),
        ("apostrophes do not", "vr’je|me re|k'o Ta|tar’|ma al’"),
        ("nor do soft hyphens", "se|s\u00adtra"),
        ("digits part words", "5-ti 2012. go|di|ne A4 mp3pe|sma"),
        ("foreign letters", "Mül|ler ta|xi York Ken|ne|dy Wa|shing|ton Herr Bjørn"),
        ("other scripts stay whole", "λόγος 漢字"),
        ("spacing", " „Ku|ća“,\r\n\tre|če…  o|na\u00a0ta|da.\n"),
    ],
)
def test_policy(kind, divided):
    assert syllabify_text(divided.replace("|", ""), separator="|") == divided


def test_a_list_keeps_punctuation_and_bare_consonants_with_a_neighbour():
    assert syllabify("crno-beli") == ["cr", "no-", "be", "li"]
    assert syllabify("„s njima!“") == ["„s nji", "ma!“"]
    assert syllabify("s") == ["s"]
    assert syllabify("") == []


@pytest.mark.parametrize(
    "word", ["s", "k", "l", "r", "nj", "bdp", "npr", "SNS", "ДНК", "RTS", "dr"]
)
@every_strategy
def test_some_words_count_as_no_syllable(strategy, word):
    assert Strategy(strategy).syllables(word) == ()


def test_onset_nucleus_and_coda_are_as_written():
    assert syllable_parts("Људскôст") == [("Људ", "Љ", "у", "д"), ("скôст", "ск", "ô", "ст")]
    assert [one[1:] for one in syllable_parts("zarđo")] == [("z", "a", "r"), ("đ", "o", "")]
    assert [one.nucleus for one in syllable_parts("prvi bicikl")] == ["r", "i", "i", "i", "l"]


@every_strategy
@given(text=st.text() | SERBIAN_LIKE)
def test_any_string_joins_back_and_keeps_marks_with_their_letters(strategy, text):
    pieces = syllabify(text, strategy)
    assert "".join(pieces) == text
    assert all(pieces)
    assert not any(unicodedata.category(piece[0]).startswith("M") for piece in pieces[1:])
    text = text.replace("|", "")
    assert syllabify_text(text, strategy, "|").replace("|", "") == text


@every_strategy
@given(word=st.lists(st.sampled_from([*"aeirslnjdž", "lj", "nj", "dž"]), max_size=9).map("".join))
def test_no_cut_parts_a_true_digraph(strategy, word):
    cuts = set(accumulate(map(len, syllabify(word.upper(), strategy))))
    inside = {pair.start() + 1 for pair in re.finditer("lj|nj|dž", word)}
    assert cuts & inside <= set(false_digraphs(word))


@every_strategy
@given(word=st.text(CYRILLIC, max_size=12))
def test_both_scripts_divide_alike(strategy, word):
    latin = to_latin(word)
    if not false_digraphs(latin):
        assert [to_latin(piece) for piece in syllabify(word, strategy)] == syllabify(
            latin, strategy
        )


@pytest.mark.parametrize("unit", ["a", "r", "st", "nja", "ne", "yl", "ља", "a\u0301", "a'"])
@pytest.mark.parametrize("strategy", EVERY[:4])
def test_a_huge_word_is_no_harder_than_its_length(strategy, unit):
    """Quadratic work on these would not end within any test run."""
    word = "za" + unit * 30_000
    assert "".join(syllabify(word, strategy)) == word


@given(text=st.text(st.characters()) | SERBIAN_LIKE | st.text("%s(a„ …"))
def test_running_text_is_rewritten_as_by_the_regular_expression(text):
    expected = WORD.sub(lambda word: f"<{word[0]}>", text)
    assert WordRewriter("<{}>".format)(text) == expected


def test_the_cache_stays_within_its_bound(monkeypatch):
    monkeypatch.setattr(cache, "_MAX_ENTRIES", 10)
    remembered = cache.BoundedCache(str.upper)
    for word in [*map(str, range(100)), "x" * 1000]:
        assert remembered[word] == word.upper()
    assert len(remembered) <= 10
    assert "x" * 1000 not in remembered


def test_a_plug_in_sees_only_plain_words():
    seen = []
    syllabify_text("ЉУБАВ, sâm s Müller-om", lambda word: seen.append(word) or [word])
    assert seen == ["ljubav", "sam", "muller", "om"]


@pytest.mark.parametrize("answer", [["ma"], "mama", "ma-ma", None, [1, 2], ["MA", "MA"]])
def test_syllables_that_do_not_join_back_are_reported_by_name(answer):
    def careless(word):
        return answer

    with pytest.raises(SrstyloError, match=r"the syllabifier 'careless' .*'mama'"):
        syllabify("Мама", careless)


@pytest.fixture
def script(tmp_path):
    path = tmp_path / "my rules.py"
    path.write_text(
        "from functools import cache\n"
        "@cache\n"
        "def halves(word):  # pola-pola, ćao\n"
        "    return [word[:2], word[2:]]\n",
        "utf-8-sig",
    )
    return path


def test_a_function_in_a_file_travels_without_the_file(script):
    strategy = Strategy(f"{script}:halves")
    script.unlink()
    copy = pickle.loads(pickle.dumps(strategy))
    assert (copy.name, copy.registered) == ("my rules.py:halves", False)
    assert copy.syllables("sestra") == ("se", "stra")


def test_an_edited_file_is_read_again(script):
    assert syllabify("sestra", f"{script}:halves") == ["se", "stra"]
    script.write_text("def halves(word): return [word[:3], word[3:]]")
    assert syllabify("sestra", f"{script}:halves") == ["ses", "tra"]


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("sonornat", "no syllabifier is named 'sonornat'; choose sonorant"),
        ("{script}", "say which function"),
        ("{script}:thirds", "has no function 'thirds'"),
        (r"C:\rules\mine.py:halves", r"mine\.py: there is no such file"),
    ],
)
def test_a_wrong_strategy_names_its_cure(script, spec, message):
    with pytest.raises(SrstyloError, match=message):
        Strategy(spec.format(script=script))
