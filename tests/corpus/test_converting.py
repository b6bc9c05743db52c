import pytest
from document_kinds import saved

from srstylo import SrstyloError, read_corpus, to_cyrillic
from srstylo.corpus.converting import convert_file

LATIN, CYRILLIC = "Injekcija & džep.\nKonj i ljubav.", "Инјекција & џеп.\nКоњ и љубав."


@pytest.mark.parametrize("kind", ["txt", "docx", "odt", "epub", "html"])
def test_a_file_becomes_one_of_its_kind(tmp_path, kind):
    convert_file(saved(tmp_path, kind, LATIN), tmp_path / f"b.{kind}", to_cyrillic)
    assert read_corpus(tmp_path / f"b.{kind}").texts == [CYRILLIC]


def test_word_keeps_its_formatting_and_changes_its_header(cli, tmp_path):
    docx = pytest.importorskip("docx")
    source, output = saved(tmp_path, "docx", LATIN), tmp_path / "b.docx"
    assert cli("transliterate", "--to", "cyrillic", source, "-o", output).status == 0
    document = docx.Document(output)
    runs = [(run.text, run.italic) for run in document.paragraphs[1].runs]
    assert runs == [("Ко", None), ("њ ", True), ("и љубав.", None)]
    assert document.sections[0].header.paragraphs[-1].text == "Сабрана дела"


@pytest.mark.parametrize("kind", ["docx", "rtf", "pdf"])
def test_a_document_gives_its_text_to_standard_output(cli, tmp_path, kind):
    done = cli("transliterate", "--to", "cyrillic", saved(tmp_path, kind, LATIN))
    assert done.out.split() == CYRILLIC.split()


def test_a_page_declares_its_new_encoding(tmp_path):
    page = '<meta charset="{}"><p>{}</p>'
    (tmp_path / "a.html").write_text(page.format("windows-1250", "Kuća"), "cp1250")
    convert_file(tmp_path / "a.html", tmp_path / "b.html", to_cyrillic)
    assert (tmp_path / "b.html").read_text("utf-8") == page.format("utf-8", "Кућа")


@pytest.mark.parametrize(
    ("kind", "output"), [("txt", "b.docx"), ("rtf", "b.rtf"), ("txt", "a.txt")]
)
def test_no_file_is_written_that_would_not_be_what_its_name_says(tmp_path, kind, output):
    source = saved(tmp_path, kind, LATIN)
    with pytest.raises(SrstyloError, match=output):
        convert_file(source, tmp_path / output, to_cyrillic)
    assert list(tmp_path.iterdir()) == [source]


@pytest.mark.parametrize("command", ["hyphenate --strategy naive", "transliterate --to cyrillic"])
@pytest.mark.parametrize("line", ["Konj {} i ljubav.\n", '{{"id": "a{}", "text": "Injekcija."}}\n'])
def test_workers_change_a_long_text_as_one_process_does(cli, tmp_path, monkeypatch, command, line):
    (source := tmp_path / "a.txt").write_text("".join(map(line.format, range(900))), "utf-8")
    assert cli(*command.split(), source, "-o", tmp_path / "alone.txt").status == 0
    monkeypatch.setattr("srstylo.text.decoding.BLOCK_BYTES", 1000)
    monkeypatch.setattr("srstylo.corpus.streams._WATCHED_CHARACTERS", 1000)
    monkeypatch.setattr("srstylo.corpus.streams._CHARACTERS_AT_ONCE", 5000)
    monkeypatch.setattr("srstylo.parallel.WORTH_WORKERS_SECONDS", 0)
    assert cli(*command.split(), source, "-o", tmp_path / "shared.txt").status == 0
    alone, shared = ((tmp_path / f"{it}.txt").read_bytes() for it in ("alone", "shared"))
    assert shared == alone != source.read_bytes()
