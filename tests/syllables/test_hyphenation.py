import csv
import re
import shutil
import subprocess
from functools import partial
from zipfile import ZipFile

import pytest
from document_kinds import saved
from hypothesis import given
from hypothesis import strategies as st

import srstylo
from srstylo import SrstyloError, convert_file, hyphenate, to_cyrillic

pytestmark = pytest.mark.filterwarnings("ignore::srstylo.SrstyloNote")

SOFT = "\xad"
MARKED = (
    "Uči|te|lji|ca je pro|či|ta|la naj|za|nim|lji|vi|ju pri|po|vet|ku o pu|to|va|nji|ma.\n"
    "Po|sle pod|ne|va svi su ra|zgo|va|ra|li o ne|ve|ro|vat|nim do|živ|lja|ji|ma."
)
TEXT = MARKED.replace("|", "")
shown = partial(hyphenate, separator="|")


@pytest.mark.parametrize(
    "marked",
    [
        MARKED,
        "oko avi|on po|sao prst",
        "Lju|bav ko|nju džem|per ulje odžak pa|sulj",
        "nad|ži|ve|ti in|jek|ci|ja",
        "bi|cikl Njutn na|vrh tr|ča|ti",
        "„Cr|no-be|li“ (po|no|vo—ni|ka|da), če|kaj... pa vr’je|me",
        "UNESKO, NATO-ovima i SANU",
        "akad. Ma|rić, potpuk. Ilić i gimnaz. pro|fe|sor. Kraj",
        "1990-tima 20godišnjak",
    ],
)
@pytest.mark.parametrize("script", [str, to_cyrillic])
def test_breaks_worked_out_on_paper(marked, script):
    text = script(marked.replace("|", ""))
    assert srstylo.to_latin(shown(text)) == marked
    assert shown(text).replace("|", "") == text


@pytest.mark.parametrize(
    "whole",
    [
        "https://primer.rs/vesti/politika?rubrika=kultura",
        "(www.politika.rs), pisma@redakcija.com, novine.rs.",
        "новине.срб #novagodina @korisnik /podaci/romani",
        "iPhone Washington Shakespeare ime_datoteke",
        '<a title="" href="strana">',
        f"ruč{SOFT}nopodeljeno",
    ],
)
def test_what_stays_whole(whole):
    assert hyphenate(whole) == whole


def test_margins_and_strategies():
    assert shown("oko učionica", left=1) == "o|ko u|či|o|ni|ca"
    assert shown("učiteljica ljubav", left=3, right=3) == "uči|te|ljica ljubav"
    assert shown("majka", "naive") == "ma|jka"
    assert shown("sestra", lambda word: [word[:3], word[3:]]) == "ses|tra"
    with pytest.raises(SrstyloError, match="1 or more"):
        hyphenate("reč", left=0)


@given(
    st.lists(
        st.sampled_from([*"aeirlnjtsљаK .,-’\n\xad\u0301@1", "ka", "dž", "www."]), max_size=30
    ),
    st.sampled_from([SOFT, "|", "-", "·"]),
    st.sampled_from(["sonorant", "naive", "pyphen"]),
)
def test_only_separators_are_added_and_only_once(pieces, separator, strategy):
    text = "".join(pieces)
    once = hyphenate(text, strategy, separator)
    assert once.replace(separator, "") == text.replace(separator, "")
    assert hyphenate(once, strategy, separator) == once


def test_nearly_every_break_is_one_that_school_grammars_accept(data):
    with (data / "syllables" / "school.tsv").open(encoding="utf-8") as file:
        rows = [*csv.DictReader(file, delimiter="\t")]

    def heads(division):
        return {division[: it.start()].replace("-", "") for it in re.finditer("-", division)}

    accepted = {(row["word"], head) for row in rows for head in heads(row["division"])}
    ours = {(w, head) for w, _ in accepted for head in heads(hyphenate(w, separator="-"))}
    assert len(ours & accepted) > 0.98 * len(ours) > 200


def parts(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize("kind", ["docx", "odt", "epub"])
def test_a_document_reads_back_the_same_and_a_second_run_changes_nothing(tmp_path, kind):
    source, once, twice = (
        saved(tmp_path, kind, TEXT),
        tmp_path / f"1.{kind}",
        tmp_path / f"2.{kind}",
    )
    convert_file(source, once, hyphenate)
    convert_file(once, twice, hyphenate)
    assert parts(once) == parts(twice)
    texts = [srstylo.normalize(srstylo.read_corpus(it).texts[0]) for it in (source, once)]
    assert texts[0] == texts[1]
    written = b"".join(parts(once).values()).decode(errors="ignore")
    hyphen = "<w:softHyphen/>" if kind == "docx" else SOFT
    assert MARKED.split("\n")[1] in re.sub("<[^>]*>", "", written.replace(hyphen, "|"))


def test_word_keeps_its_italics_and_gets_no_printed_hyphen(cli, tmp_path):
    docx = pytest.importorskip("docx")
    assert not cli("hyphenate", saved(tmp_path, "docx", TEXT), "-o", tmp_path / "new.docx").status
    runs = docx.Document(tmp_path / "new.docx").paragraphs[0].runs
    assert [(run.text, run.italic) for run in runs[:2]] == [("Uč", None), ("ite", True)]
    assert SOFT.encode() not in parts(tmp_path / "new.docx")["word/document.xml"]


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_breaks_lines_at_our_hyphens(tmp_path):
    pdfium = pytest.importorskip("pypdfium2")
    source = saved(tmp_path, "docx", " ".join(TEXT.split() * 12))
    convert_file(source, tmp_path / "new.docx", hyphenate)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    arguments = ["soffice", profile, "--headless", "--convert-to", "pdf", "new.docx"]
    subprocess.run(arguments, cwd=tmp_path, check=True, capture_output=True)
    printed = pdfium.PdfDocument(tmp_path / "new.pdf")[0].get_textpage().get_text_range()
    broken = re.findall(r"(\w+)[-\xad\x02\ufffe]\s*(\w+)", printed)
    allowed = {
        (word[: it.start()].replace("|", ""), word[it.end() :].replace("|", ""))
        for word in re.findall(r"[\w|]+", MARKED)
        for it in re.finditer(r"\|", word)
    }
    assert len(broken) > 3
    assert set(broken) <= allowed
