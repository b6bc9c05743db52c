import pytest
from document_kinds import HEAD, NOTE, WRITERS, saved

from srstylo import SrstyloError, omissions, read_corpus, to_cyrillic, to_latin
from srstylo.corpus import limits
from srstylo.corpus.readers import formats
from srstylo.corpus.readers.page_layout import Line, running_text
from srstylo.plugins import Registry

pytestmark = pytest.mark.filterwarnings("ignore::srstylo.errors.SrstyloNote")

SRT = """1
00:00:01,000 --> 00:00:02,000
{\\an8}<i>Dobro
veče.</i>

2
00:00:03,000 --> 00:00:04,000
7
"""
VTT = """WEBVTT

uvod
00:01.000 --> 00:02.000
<v Ana>Dobro veče.

NOTE beleška

kraj
00:03.000 --> 00:04.000
7"""


@pytest.mark.parametrize("kind", WRITERS)
@pytest.mark.parametrize("script", [to_latin, to_cyrillic])
def test_the_same_text_from_each_kind(tmp_path, unknown, kind, script):
    text = "\n".join(filter(None, script("\n".join(unknown.texts[:4])).split("\n")))
    assert read_corpus(saved(tmp_path, kind, text)).texts == [text]


@pytest.mark.parametrize(("name", "content"), [("a.srt", SRT), ("a.vtt", VTT)])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_subtitles_give_what_is_said(tmp_path, name, content, encoding):
    (tmp_path / name).write_text(content, encoding, newline="\r\n")
    assert read_corpus(tmp_path / name).texts == ["Dobro veče.\n7"]


def test_a_plugin_named_like_an_ending_is_preferred(tmp_path, monkeypatch):
    monkeypatch.setattr(formats, "readers", Registry("reader", {}))
    formats.readers.register("srt")(formats.read_txt)
    (tmp_path / "a.srt").write_text(SRT, "utf-8", newline="")
    assert read_corpus(tmp_path / "a.srt").texts == [SRT.strip()]


def test_rtf_in_a_code_page_with_a_link_and_a_table(tmp_path):
    link = r'{\field{\*\fldinst{HYPERLINK "http://a.rs"}}{\fldrslt {\ul veza}}}'
    source = rf"{{\rtf1\ansicpg1250 ku\'e6a čaša {link}\par a\cell b\cell\row}}"
    (tmp_path / "a.rtf").write_text(source, "cp1250")
    assert read_corpus(tmp_path / "a.rtf").texts == ["kuća čaša veza\na\nb"]


def test_a_scan_is_refused_as_one(tmp_path):
    from PIL import Image

    Image.new("L", (200, 300), "white").save(tmp_path / "a.pdf")
    with pytest.raises(SrstyloError, match=r"a\.pdf: this PDF is a scan"):
        read_corpus(tmp_path / "a.pdf")


def test_footnotes_go_and_true_hyphens_stay():
    texts = ["Bio je to crno-beli film, a crno-", "beli svet ne volim, ni Austro-", "Ugarsku."]
    page = [Line(text, 0, 300, 12 * row, 10, 20) for row, text in enumerate(texts)]
    page.append(Line("1 Napomena.", 0, 60, 200, 8, 5))
    assert (
        running_text([page])
        == "Bio je to crno-beli film, a crno-beli svet ne volim, ni Austro-Ugarsku."
    )


@pytest.mark.parametrize("kind", ["docx", "odt", "rtf", "epub", "pdf"])
def test_a_file_cut_short_is_refused(tmp_path, kind):
    path = saved(tmp_path, kind, "Prvi pasus.\nDrugi pasus.")
    path.write_bytes(path.read_bytes()[:100])
    with pytest.raises(SrstyloError, match=rf"a\.{kind}: .*save it again"):
        read_corpus(path)


@pytest.mark.parametrize(
    ("kind", "limit"),
    [
        *((kind, "WHOLE_BYTES") for kind in ("odt", "rtf", "epub", "pdf")),
        *[("html", "PAGE_BYTES"), ("pdf", "PDF_PAGES"), ("srt", "SUBTITLE_BYTES")],
    ],
)
def test_each_kind_has_a_limit(tmp_path, monkeypatch, kind, limit):
    path = saved(tmp_path, "txt" if kind == "srt" else kind, "Prvi pasus.\nDrugi pasus.")
    monkeypatch.setattr(limits, limit, 0)
    with pytest.raises(limits.LimitError, match="over the limit"):
        read_corpus(path.rename(path.with_suffix(f".{kind}")))


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (r"\'e4\'e0", "да"),
        (r"\f0 \'e8a\par \'e6e\plain  \'e4\'e0", "ča\nće да"),
        (r"{\f0 \'e8}\'e4 \u269\'3f\uc2\u263??x", "čд čćx"),
        (r"a\v b\v0 c{\deleted d}\\v", "ac\\v"),
    ],
)
def test_rtf_is_in_the_code_page_of_its_font(tmp_path, body, text):
    fonts = r"{\fonttbl{\f0\fcharset238 A;}{\f1\fcharset204 B;}}"
    (tmp_path / "a.rtf").write_text(rf"{{\rtf1\ansicpg1252\deff1{fonts}{body}}}")
    assert read_corpus(tmp_path / "a.rtf").texts == [text]


@pytest.mark.parametrize(
    ("kind", "part"),
    [
        ("docx", HEAD),
        ("odt", NOTE),
        ("rtf", "skriveno"),
        ("epub", NOTE),
        ("html", "Meni"),
        ("pdf", HEAD),
    ],
)
def test_what_is_left_out_is_counted_and_listed(tmp_path, unknown, kind, part):
    path = saved(tmp_path, kind, "\n".join(unknown.texts[:4]).replace("\n\n", "\n"))
    assert any("read without" in note for note in read_corpus(path).notes)
    assert part in [item.text for item in omissions(path).items]
