from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import srstylo
from srstylo import Document, SrstyloError, syllable_parts
from srstylo.syllable_studies import word_counts
from srstylo.syllable_studies.inventories import inventory

# maj-ka ×2, i, se-stra, pi-ju, čaj, pr-vi, bi-ci-kl, lju-bav
TEXT = "Majka i sestra piju čaj, s majka. Prvi bicikl: ljubav!"
ON_PAPER = {
    "words": 9,
    "syllables": {"maj": 2, "ka": 2}
    | dict.fromkeys(["i", "se", "stra", "pi", "ju", "čaj", "pr", "vi", "bi", "ci", "kl"], 1)
    | {"lju": 1, "bav": 1},
    "onsets": {"k": 3, "m": 2, "p": 2, "b": 2}
    | dict.fromkeys(["", "s", "str", "j", "č", "v", "c", "lj"], 1),
    "nuclei": {"a": 7, "i": 5, "u": 2, "e": 1, "r": 1, "l": 1},
    "codas": {"": 13, "j": 3, "v": 1},
    "shapes": {"CV": 11, "CVC": 4, "V": 1, "CCCV": 1},
    "word_lengths": {"1": 2, "2": 6, "3": 1},
    "syllabic_consonants": {"r": 1, "l": 1},
    "shapes_by_position": {
        "monosyllable": {"V": 1, "CVC": 1},
        "initial": {"CV": 5, "CVC": 2},
        "medial": {"CV": 1},
        "final": {"CV": 5, "CCCV": 1, "CVC": 1},
    },
}


def counted(text, **options):
    return inventory([Document("a", text)], **options).to_dict()


def test_counts_are_those_worked_on_paper():
    found = counted(TEXT)
    assert {key: found[key] for key in ON_PAPER} == ON_PAPER
    assert found["types"]["syllables"]["maj"] == 1
    assert found["types"]["word_lengths"] == {"1": 2, "2": 5, "3": 1}
    assert found["examples"]["codas"]["j"] == ["majka", "čaj"]
    assert found["syllabic_words"] == {"l": {"bicikl": 1}, "r": {"prvi": 1}}


def test_both_scripts_give_the_same():
    assert counted(srstylo.to_cyrillic(TEXT)) == counted(TEXT)


def test_a_text_in_capitals_has_words():
    assert counted(TEXT.upper())["syllables"] == ON_PAPER["syllables"]


def test_abbreviations_and_foreign_words_are_counted_apart():
    found = counted(
        "Npr. SNS, DNK i NATO, itd. Prof. A. Rus je s nama u XIX veku, uz Windows i Microsofta. "
        "To je krv, KRV i krv."
    )
    assert found["counted_apart"] == {
        "abbreviations": dict.fromkeys(
            ["Npr.", "SNS", "DNK", "NATO", "itd.", "Prof.", "A.", "XIX"], 1
        ),
        "foreign": {"Windows": 1, "Microsofta": 1},
        "no_syllable": {"s": 1},
    }
    assert found["syllabic_words"] == {"r": {"krv": 3}}
    assert found["syllables"]["rus"] == 1


def test_texts_that_lost_their_diacritics_do_not_fold_the_others():
    damaged = "Ono sto je rekao je da ce doci u kucu i da ce da kaze sta zeli. " * 20
    found = inventory([Document("a", damaged), Document("b", "Što ćeš?")]).to_dict()
    assert (found["syllables"]["što"], found["syllables"]["sto"]) == (1, 20)


def test_accents_and_apostrophes_part_no_word():
    assert counted("vr’jeme vòda „voda“")["syllables"] == {"vo": 2, "da": 2, "vrje": 1, "me": 1}


@pytest.mark.parametrize(
    ("by", "expected"),
    [
        ("author", {"Ana": {"ma": 4}, "Bora": {"ta": 2}}),
        ("text", {"a": {"ma": 2}, "b": {"ma": 2}, "c": {"ta": 2}, "d": {}}),
        ("year", {"1900": {"ma": 2, "ta": 2}, "(none)": {"ma": 2}}),
    ],
)
def test_groups(by, expected):
    corpus = [
        Document("a", "mama", "Ana", {"year": 1900}),
        Document("b", "мама", "Ана"),
        Document("c", "tata", "Bora", {"year": 1900}),
        Document("d", "123", "Bora"),
    ]
    found = inventory(corpus, by=by, strategy=["sonorant", "naive"])
    groups = found.to_dict()["strategies"]["naive"]["groups"]
    assert {name: own["syllables"] for name, own in groups.items()} == expected
    assert all(len(row) == len(table.headings) for table in found.tables() for row in table.rows)


def test_strategies_stand_side_by_side():
    found = inventory([Document("a", "majka majka oko")], strategy=["a=sonorant", "naive"])
    table = next(table for table in found.tables() if table.title == "Shapes by strategy")
    assert table.headings == ["Shape", "a", "naive"]
    assert table.rows == [
        ["CV", 3 / 6, 3 / 6],
        ["CCV", 0, 2 / 6],
        ["CVC", 2 / 6, 0],
        ["V", 1 / 6, 1 / 6],
    ]


def test_batches_change_nothing(known, monkeypatch):
    whole = inventory(known, by="author").to_dict()
    monkeypatch.setattr(word_counts, "_BATCH_LENGTH", 300)
    assert inventory(list(known)[::-1], by="author").to_dict() == whole


@settings(max_examples=40)
@given(st.lists(st.from_regex(r"[bdjlnrsž]{0,3}a[iodjlnrsž]{0,5}", fullmatch=True), min_size=1))
def test_counts_are_those_of_dividing_word_by_word(words):
    found = counted(" ".join(["ja", *words]))
    kept = ["ja", *(word for word in words if word not in found["counted_apart"]["foreign"])]
    parts = [part for word in kept for part in syllable_parts(word)]
    for at, unit in enumerate(["syllables", "onsets", "nuclei", "codas"]):
        assert found[unit] == Counter(part[at] for part in parts)


def test_mistakes_are_named():
    with pytest.raises(SrstyloError, match="no word with a syllable"):
        counted("123 s")
    with pytest.raises(SrstyloError, match="no word with a syllable"):
        counted("")
    with pytest.raises(SrstyloError, match="no text has a value for 'genre'"):
        counted(TEXT, by="genre")


@pytest.mark.parametrize("options", [{}, {"by": "author", "strategy": ["sonorant", "naive"]}])
def test_the_page_has_its_plots(known, tmp_path, options):
    srstylo.write_report(inventory(known, **options), tmp_path / "page.html")
    assert (tmp_path / "page.html").read_text("utf-8").count("<svg") == 3


def test_a_cluster_gives_the_same_results(known):
    distributed = pytest.importorskip("distributed")

    def results():
        counts = inventory(known, strategy=["sonorant", "pyphen"], by="author")
        compared = srstylo.compare(known, strategy=["sonorant", "sonority"], n=1, size=50)
        return counts.to_dict(), compared.to_dict()

    settings = {"n_workers": 1, "processes": False, "dashboard_address": None}
    with distributed.LocalCluster(**settings) as local, srstylo.cluster(local.scheduler_address):
        on_cluster = results()
    assert on_cluster == results()


def test_a_headline_makes_no_abbreviation_of_a_short_word():
    prose = "Danas je NATO opet zasedao, a o tome pišu sve novine u zemlji i po svetu, EU i SAD."
    found = counted(f"RAT I MIR\nNATO ODLUČUJE\nLED NA DUNAVU U XIV VEKU\n{prose}")
    assert found["counted_apart"]["abbreviations"] == {"NATO": 2, "XIV": 1, "EU": 1, "SAD.": 1}
