"""Each strategy against divisions from grammars, or model-labelled by the same rules."""

from pathlib import Path

import pyphen
import pytest

from srstylo import SrstyloError, syllabify, to_cyrillic

SONORANT = {
    "every vowel is a nucleus": "a-vi-on po-sa-o mli-je-ko a-e-ro-drom",
    "syllabic r": "tr-ča-ti r-đa tem-br prst po-mr-či-na ža-nr",
    "r before ijekavian je": "rje-čnik grje-šnik o-grjev",
    "r after a prefix": "za-r-đa-ti ne-r-đa-ju-ći ne-za-r-đa-lo po-r-va-še za-r-za-o",
    "r before an o that was l": "o-tr-o u-mr-o i-zu-mr-o pro-str-o o-du-pr-o pre-zr-o gr-o-ce",
    "look-alikes of those": "ju-tro me-tro ve-dro ner-vo-za nar-val ur-vi-na o-tro-van",
    "syllabic l and n": "bi-ci-kl vl-ta-va nju-tn džen-tl-men an-sam-bl",
    "l and n beside more sonorous sounds": "film bern karl fajl grl-ce",
    "fricatives and affricates open": "po-šta ma-čka gro-žđe na-ru-džbi-na",
    "non-sonorant before v j r l lj": "sve-tlost je-dva to-pljen do-bro",
    "sonorants close": "maj-ka sun-ce lom-ljen av-li-ja po-volj-no konj-ski",
    "plosives close before the rest": "lep-tir jed-nak sud-bi-na",
    "ijekavian je": "čo-vjek go-rje-ti za-mje-na pro-tu-rje-čan",
    "the suffix -je": "bor-je pri-mor-je per-jem bar-jak",
    "pronounceable onsets": "sport-skim vođ-stvom alp-skog brat-stvo naj-mno-go-broj-ni-ji",
    "false digraphs": "nad-ži-ve-ti in-jek-ci-ja-ma kon-ju-ga-ci-ja",
    "true digraphs": "bi-njek-taš ho-dža ko-nji po-lje",
}
MORPHEMIC = {
    "true prefixes": "od-u-ze-ti raz-lju-ti-ti is-te-ra-ti bez-o-pa-san pod-re-di-ti ob-ja-va",
    "look-alikes": "o-de-lo o-de-ća po-dr-ža-ti i-sti-na ra-sti i-zo-la-ci-ja na-ja-va u-zda",
    "a root in d after o- or pre-": "o-du-gov-la-či-ti pre-du-bo-ko pre-do-sa-dan",
    "stacked prefixes": "naj-ne-iz-ve-sni-ji o-bez-be-di-ti pro-iz-vod pod-raz-u-me-va",
    "roots that look like a second prefix": "po-ra-zu iz-ra-zu ne-be-ski",
    "a root's cluster stays whole": "po-vra-tak za-vla-da-ti u-mno-ži-ti",
    "hidden r still counts": "za-r-đa-ti u-mr-o iz-u-mr-o",
}


def cases(strategy, table):
    return [(strategy, division) for line in table for division in line.split()]


@pytest.mark.parametrize(
    ("strategy", "division"),
    cases("sonorant", SONORANT.values())
    + cases("morphemic", MORPHEMIC.values())
    + cases("naive", ["se-str-a ma-r-ka a-vi-on prst ma-jka"])
    + cases("naive-syllabic-r", ["se-stra ma-rka tr-ka"])
    + cases("pyphen", ["o-ko mah kralj tr-ča-ti am-bar a-vi-on"]),
)
def test_division_in_both_scripts(strategy, division):
    word, syllables = division.replace("-", ""), division.split("-")
    assert syllabify(word, strategy) == syllables
    assert syllabify(to_cyrillic(word), strategy) == to_cyrillic(" ".join(syllables)).split()


@pytest.mark.parametrize("language", ["sr", "sr_Latn"])
def test_a_pattern_file_in_either_script_divides_both(language):
    path = Path(str(pyphen.LANGUAGES[language]))
    assert syllabify("Ljuljaška", path) == ["Lju", "lja", "ška"]
    assert syllabify("Љуљашка", str(path)) == ["Љу", "ља", "шка"]


def test_own_patterns_decide(tmp_path):
    path = tmp_path / "hyph_mine.dic"
    path.write_text("UTF-8\nš1t\n", "utf-8")
    assert syllabify("poštama", path) == ["poš", "tama"]


@pytest.mark.parametrize("content", [b"", b"just some text\nma-ma\n", b"\xff\xfe\x00", b"UTF-8\n"])
def test_a_file_that_holds_no_patterns_is_named(tmp_path, content):
    path = tmp_path / "notes.dic"
    path.write_bytes(content)
    with pytest.raises(SrstyloError, match=r"notes\.dic: these are not hyphenation patterns"):
        syllabify("mama", path)
