import pytest

from srstylo import SrstyloError, SrstyloNote
from srstylo.syllable_studies.gold import GoldComparison, score_strategy
from srstylo.syllables.gold_lists import Gold
from srstylo.syllables.strategy import Strategy

CLEAN = "word\tdivision\nmačka\tma-čka\nmačka\tmač-ka\nprst\tprst\n"


@pytest.fixture
def read(tmp_path):
    def write_and_read(text, encoding="utf-8"):
        (tmp_path / "gold.tsv").write_bytes(text.encode(encoding))
        return Gold.read(tmp_path / "gold.tsv")

    return write_and_read


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-16"),
        (CLEAN.replace("\t", ";").replace("\n", "\r\n"), "cp1250"),
        ("Podela na slogove, 2. razred\n\n" + CLEAN.replace("\t", ", ") + ",\n", "utf-8-sig"),
        ("МАЧКА\tМА·ЧКА\nМачка\tмач.ка\nпрст\tпрст", "utf-8"),
        ('1,"ma-čka","mačka",7\n2,"mač-ka","mačka",7\n3,"prst","prst",9', "utf-8"),
    ],
)
def test_a_list_reads_alike_however_it_was_saved(read, text, encoding):
    gold = read(text, encoding)
    assert gold.answers == {"mačka": [("ma", "čka"), ("mač", "ka")], "prst": [("prst",)]}


def test_scores_worked_by_hand(read):
    gold = read("majka\tmaj-ka\nmačka\tmač-ka\nmačka\tma-čka\nsestra\tse-stra\ns\ts\n")
    scores = score_strategy(Strategy("naive"), gold)
    assert scores.misses == {"majka": "ma-jka", "sestra": "se-str-a"}
    # Two of its four boundaries are among the gold's three.
    assert scores[:3] == pytest.approx((2 / 4, 2 * 2 / (4 + 3), 3 / 4))


@pytest.mark.parametrize(("words", "verdict"), [(5, "may be noise"), (6, "over naive is real")])
def test_a_lead_significant_from_six_wins_to_none(read, words, verdict):
    """McNemar's p is 2 / 2**words."""
    gold = read("".join(f"{first}ajka\t{first}aj-ka\n" for first in "mbčdšh"[:words]))
    scores = {name: score_strategy(Strategy(name), gold) for name in ("naive", "sonorant")}
    assert GoldComparison(gold, scores).verdict.startswith(
        "On gold.tsv, sonorant is right for 100.0%."
    )
    assert verdict in GoldComparison(gold, scores).verdict


def test_lines_of_verse_are_counted_whole(read):
    gold = read('line,syllables\n"Oj, oj, s njima vr’jeme",6\nBrzo reka,3\n')
    assert score_strategy(Strategy("sonorant"), gold) == (
        None,
        None,
        0.5,
        {"brzo reka": "br-zo re-ka"},
    )


def test_a_table_of_counts_has_no_columns_for_divisions(read):
    gold = read("sestra,2\nmama,2\nbistra,2\nda,1\n")
    compared = GoldComparison(gold, {"naive": score_strategy(Strategy("naive"), gold)})
    assert compared.table().headings == ["Strategy", "Counts right", "95% from", "to", "p"]
    assert compared.example_table().rows == [["naive", 2, "se-str-a (2), bi-str-a (2)"]]


def test_rows_that_cannot_be_read_are_named(read):
    with pytest.warns(SrstyloNote, match="left out line 2, 4,"):
        gold = read("word\tdivision\nmajka\tmaj-ke\nmama\tma-ma\ntata\n")
    assert list(gold.answers) == ["mama"]


def test_a_file_with_no_answers_is_refused(read):
    with pytest.raises(SrstyloError, match=r"gold\.tsv: no row gives a word and then"):
        read("mama\ntata\n")


@pytest.mark.parametrize(
    ("name", "entries", "least"),
    [("school", 173, 0.95), ("counts", 11_659, 0.993), ("verse", 983, 0.991)],
)
def test_sonorant_reaches_its_targets(data, name, entries, least):
    gold = Gold.read(data / "syllables" / f"{name}.tsv")
    assert len(gold.answers) == entries
    assert score_strategy(Strategy("sonorant"), gold).accuracy >= least


def test_a_lead_is_corrected_for_every_pair_of_strategies(read):
    gold = read("".join(f"{first}ajka\t{first}aj-ka\n" for first in "mbčdšh"))
    scores = {
        name: score_strategy(Strategy(name), gold) for name in ("naive", "sonorant", "morphemic")
    }
    assert "is real" not in GoldComparison(gold, scores).verdict


def test_a_miss_is_set_against_the_nearest_right_answer(read):
    gold = read("sestrama\tsest-ram-a\nsestrama\tse-stra-ma\n")
    score = score_strategy(Strategy(lambda word: ["se", "strama"]), gold)
    assert score[:3] == pytest.approx((0, 2 * 1 / (1 + 2), 0))
    assert score.accuracy == 0


TWO_COLUMNS = "word,machine,human\nsestra,se-stra,ses-tra\nmajka,maj-ka,maj-ka\nprst,prst,prst\n"


@pytest.mark.parametrize("text", [TWO_COLUMNS, TWO_COLUMNS.partition("\n")[2]])
def test_two_columns_of_divisions_are_asked_about(read, text):
    with pytest.raises(SrstyloError, match=r"columns (machine, human|2, 3) all hold divisions"):
        read(text)


def test_the_gold_column_is_named_or_numbered(tmp_path):
    (path := tmp_path / "gold.csv").write_text(TWO_COLUMNS, "utf-8")
    for column in ("Human", 3):
        assert Gold.read(path, [column]).answers["sestra"] == [("ses", "tra")]
    assert len(Gold.read(path, ["machine", "human"]).answers["sestra"]) == 2
    with pytest.raises(SrstyloError, match="no column 'gold'; choose machine, human"):
        Gold.read(path, ["gold"])
    with pytest.raises(SrstyloError, match="word has no divisions"):
        Gold.read(path, ["word"])


def test_a_word_or_a_division_in_both_scripts_is_no_second_answer(read):
    gold = read("мајка,majka,мај-ка,maj-ka\nоко,oko,о-ко,o-ko\n")
    assert gold.answers == {"majka": [("maj", "ka")], "oko": [("o", "ko")]}


def test_the_majority_of_annotators_is_the_answer(read):
    gold = read("reč;podela: A;podela: B;podela: C\nlasta;la-sta;las-ta;las-ta\n")
    assert gold.answers == {"lasta": [("las", "ta")]}
