from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from srstylo import SrstyloError, normalize, to_cyrillic, to_latin
from srstylo.text import decoding
from srstylo.text.decoding import decode, text_blocks

LATIN = "Đorđe je već juče došao kući, a žena ga čeka na stanici.\r\n"
CYRILLIC = "Ђорђе је већ јуче дошао кући, а жена га чека на станици.\r\n"
SAVED = [
    *((LATIN, code) for code in ("utf-8", "utf-8-sig", "utf-16", "cp1250", "iso8859-2")),
    (LATIN, "cp852"),
    (CYRILLIC, "cp855"),
    *((CYRILLIC, code) for code in ("utf-8", "utf-16-le", "utf-16-be", "cp1251", "iso8859-5")),
    ("“It’s Molière,” she said, and paid £5 for the play.", "cp1252"),
]
SHORT = [
    ("kuća", "cp1250"),
    ("Ljubav i žaba, već", "cp1250"),
    ("ЉУБАВ и Љубав", "cp855"),
    ("", "utf-8"),
]


def blocks(data):
    return list(text_blocks(BytesIO(data), "a.txt"))


@pytest.mark.parametrize(("text", "encoding"), [*SAVED, *SHORT])
def test_each_encoding(text, encoding):
    assert decode(text.encode(encoding), "a.txt") == text
    assert "".join(blocks(text.encode(encoding))) == text


@pytest.mark.parametrize(("text", "encoding"), SAVED)
def test_the_first_letter_outside_ascii_may_come_late(text, encoding):
    text = "2021;15;plain old ASCII\n" * 100_000 + text
    assert decode(text.encode(encoding), "a.txt") == text
    assert "".join(blocks(text.encode(encoding))) == text


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (bytes(range(256)) * 4, "a.txt: this is not a text file"),
        (b"\0" * 100, "a.txt: this is not a text file"),
        (b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n", "a.txt: this is not a text file"),
        (CYRILLIC.encode()[:-4], "a.txt: the file is cut short"),
    ],
)
def test_what_is_not_text_is_refused(data, message):
    for read in (lambda: decode(data, "a.txt"), lambda: blocks(data)):
        with pytest.raises(SrstyloError, match=message):
            read()


@given(st.sampled_from([LATIN, CYRILLIC]), st.integers(1, 50), st.integers(0x80, 0xFF))
def test_a_stray_byte_spoils_nothing_around_it(text, at, byte):
    data = text[:at].encode() + bytes([byte]) + (text[at:] + text).encode()
    for found in (decode(data, "a.txt"), "".join(blocks(data))):
        assert found.startswith(text[: at - 1])
        assert found.endswith(text[at + 1 :] + text)


def test_blocks_are_whole_lines():
    found = blocks(CYRILLIC.encode() * 50_000)
    assert len(found) > 1
    assert all(block.endswith("\r\n") for block in found)


SENTENCES = [
    "Tada je Petar I kupio 2 kg hleba.",
    "Kad \u0070\u0430 dođe, u NJujorku c\u030ceka LjUBAV pravu.",
    "Вели ЊИВА И ПОЉЕ, а он \u0063\u0435 врати.",
    "Ona je veæ juèe stigla.",
    "Ova kuÄ‡a ima injekciju na www.primer.rs uvek.",
]


@given(
    st.lists(st.sampled_from(SENTENCES), min_size=8, max_size=30),
    st.sampled_from([" ", "\r\n", "\r"]),
    st.integers(130, 300),
)
def test_blocks_change_no_result_even_in_one_long_line(sentences, gap, size):
    text = gap.join(sentences)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(decoding, "BLOCK_BYTES", size)
        found = blocks(text.encode())
    assert max(map(len, found)) <= 3 * size
    for change in (normalize, to_latin, to_cyrillic):
        assert "".join(map(change, found)) == change(text)


def test_text_with_no_spaces_is_still_cut_between_letters(monkeypatch):
    monkeypatch.setattr(decoding, "BLOCK_BYTES", 101)
    found = blocks("konjac\u030ce".encode() * 200)
    assert max(map(len, found)) <= 303
    assert "".join(map(to_cyrillic, found)) == "коњаче" * 200


@pytest.mark.parametrize("encoding", ["cp852", "cp1250", "utf-8"])
@pytest.mark.parametrize("text", ["Kratko.\r\n", "Đak čita, a učiteljica će slušati.\r\n"])
@pytest.mark.parametrize("marks", [1, 90])
def test_the_end_mark_of_dos_is_dropped(encoding, text, marks):
    assert decode(text.encode(encoding) + b"\x1a" * marks, "a.txt") == text
