import pytest

from srstylo import SrstyloError, normalize
from srstylo.text.diacritics import stripped
from srstylo.text.spelling.dictionary import find_dictionary, speller
from srstylo.text.spelling.respelling import Respeller
from srstylo.text.spelling.word_forms import WordForms
from srstylo.text.words import words


@pytest.mark.parametrize(
    ("header", "suffix", "prefix", "flags"),
    [
        ("", "A", "B", "AB"),
        ("FLAG num", "1", "22", "1,22"),
        ("FLAG long\nAF 1\nAF AaBb", "Aa", "Bb", "1"),
    ],
)
def test_each_way_of_writing_flags(tmp_path, header, suffix, prefix, flags):
    rules = f"""SET ISO8859-2\n{header}
SFX {suffix} Y 2\nSFX {suffix} a om [^k]a\nSFX {suffix} 0 ma .
PFX {prefix} Y 1\nPFX {prefix} 0 ne .\n"""
    (tmp_path / "a.aff").write_bytes(rules.replace("\n", "\r\n").encode())
    entries = f"4\nsreća/{flags}\nkuća/{flags}\nđ\nkuca\nčeka/{flags}\n"
    (tmp_path / "a.dic").write_bytes(entries.encode("iso8859-2"))
    forms = WordForms(tmp_path / "a.dic").typed_as
    assert forms("kuca") == {"kuća", "kuca"}
    assert forms("nesrecom") == {"nesrećom"}
    assert (forms("kucama"), forms("dj"), forms("cekom")) == ({"kućama"}, {"đ"}, set())


def test_the_same_words_as_hunspell(known):
    try:
        dic = find_dictionary()
    except SrstyloError as error:
        pytest.skip(str(error))
    sample = sorted(set(words(normalize(" ".join(known.texts)))))[::2]
    tried = [form for word in sample for form in (word, word.title(), stripped(word), f"ne{word}")]
    assert list(map(Respeller(dic, False).knows, tried)) == list(map(speller(dic), tried))
