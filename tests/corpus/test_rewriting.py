"""Formatting stays on its own letters, and only prose is changed."""

import json
import random
import re
import subprocess
import sys
import unicodedata
from html import escape, unescape
from itertools import pairwise
from zipfile import ZipFile

import pytest
from document_kinds import saved

import srstylo
from srstylo import convert_file, normalize, read_corpus, syllabify_text, to_cyrillic, to_latin
from srstylo.errors import collected_notes

W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
M = "http://schemas.openxmlformats.org/officeDocument/2006/math"
URN = "urn:oasis:names:tc:opendocument:xmlns"
ODF = (
    f'xmlns:office="{URN}:office:1.0" xmlns:text="{URN}:text:1.0" xmlns:style="{URN}:style:1.0" '
    f'xmlns:fo="{URN}:xsl-fo-compatible:1.0"'
)

# Each word in syllables: in Latin, in Cyrillic, and typed without diacritics.
WORDS = [
    [form.split("-") for form in word.split()]
    for word in [
        *("Lju-bav Љу-бав Lju-bav", "NJE-GOV ЊЕ-ГОВ NJE-GOV", "džep џеп dzep", "i и i"),
        *("me-đu-tim ме-ђу-тим me-dju-tim", "Đor-đe Ђор-ђе Djor-dje", "ju-če ју-че ju-ce"),
        *("in-jek-ci-ja ин-јек-ци-ја in-jek-ci-ja", "nad-ži-ve-ti над-жи-ве-ти nad-zi-ve-ti"),
        *("ko-nji, ко-њи, ko-nji,", "ško-la. шко-ла. sko-la.", "ta-ko-đe та-ко-ђе ta-ko-dje"),
        *("u-či-te-lji-ca у-чи-те-љи-ца u-ci-te-lji-ca", "već већ vec", "je је je"),
    ]
]
LATIN, CYRILLIC, STRIPPED = range(3)


def misread(saved_as, read_as):
    return lambda text: "".join(
        bytes([byte]).decode(read_as, "ignore") or chr(byte) for byte in text.encode(saved_as)
    )


def decomposed(text):
    return unicodedata.normalize("NFD", text.replace("lj", "ǉ")).replace("a", "a\u200b")


# The change; the form of its input, and the damage done to it; the form of its output.
COMMANDS = {
    "to Cyrillic": (to_cyrillic, LATIN, str, CYRILLIC),
    "decomposed to Cyrillic": (to_cyrillic, LATIN, lambda it: unicodedata.normalize("NFD", it), 1),
    "to Latin": (to_latin, CYRILLIC, str, LATIN),
    "restore": (srstylo.restore, STRIPPED, str, LATIN),
    "normalize": (normalize, CYRILLIC, str, LATIN),
    "normalize marks": (normalize, LATIN, decomposed, LATIN),
    "UTF-8 as 1250": (normalize, LATIN, misread("utf-8", "cp1250"), LATIN),
    "Cyrillic UTF-8 as 1252": (normalize, CYRILLIC, misread("utf-8", "cp1252"), LATIN),
    "1251 as 1250": (normalize, CYRILLIC, misread("cp1251", "cp1250"), LATIN),
    "YUSCII": (
        normalize,
        LATIN,
        lambda it: it.translate(str.maketrans("žšćčđĐ", "`{}~|\\")),
        LATIN,
    ),
    "syllabify": (syllabify_text, LATIN, str, LATIN),
    "syllabify Cyrillic": (syllabify_text, CYRILLIC, str, CYRILLIC),
    "a user's own": (lambda text: to_cyrillic(text[:]) + "", LATIN, str, CYRILLIC),
}


def skip_without_dictionary():
    try:
        srstylo.restore("vec")
    except srstylo.SrstyloError as error:
        pytest.skip(str(error))


def packed(path, **parts):
    with ZipFile(path, "w") as archive:
        for name, xml in parts.items():
            archive.writestr(name, xml)
    return path


def word_file(path, body, styles=""):
    parts = {
        "word/document.xml": f'<w:document xmlns:w="{W}" xmlns:m="{M}">{body}</w:document>',
        "word/styles.xml": f'<w:styles xmlns:w="{W}">{styles}</w:styles>',
    }
    return packed(path, **parts)


def odt_file(path, body):
    xml = f"<office:document-content {ODF}>{body}</office:document-content>"
    return packed(path, **{"content.xml": xml})


def part(path, name):
    with ZipFile(path) as archive:
        return archive.read(name).decode()


# A paragraph, a run, and the part that holds them.
KINDS = {
    "docx": ("<w:p>{}</w:p>", "<w:r><w:t>{}</w:t></w:r>", "word/document.xml"),
    "odt": ("<text:p>{}</text:p>", "<text:span>{}</text:span>", "content.xml"),
    "html": ("<p>{}</p>\n", "<i>{}</i>", None),
}


def random_runs(rng):
    """Runs that end after any syllable or space. Each is a list of its pieces in every form."""
    pieces = [
        piece
        for word in rng.choices(WORDS, k=rng.randint(12, 30))
        for piece in (*zip(*word, strict=True), (" ",) * 3)
    ][:-1]
    edges = sorted({0, len(pieces), *rng.sample(range(len(pieces)), rng.randint(0, 12))})
    return [pieces[start:end] for start, end in pairwise(edges)]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("command", COMMANDS)
def test_every_syllable_keeps_its_formatting(tmp_path, kind, command):
    if command == "restore":
        skip_without_dictionary()
    (change, before, damage, after), (paragraph, run, name) = COMMANDS[command], KINDS[kind]
    rng = random.Random(command + kind)
    paragraphs = [random_runs(rng) for _ in range(25)]
    body = "".join(
        paragraph.format(
            "".join(run.format(escape(damage("".join(it[before] for it in r)))) for r in runs)
        )
        for runs in paragraphs
    )
    source, output = tmp_path / f"a.{kind}", tmp_path / f"b.{kind}"
    if name:
        (word_file if kind == "docx" else odt_file)(source, body)
    else:
        source.write_text(body, "utf-8")
    convert_file(source, output, change)
    xml = part(output, name) if name else output.read_text("utf-8")
    written = [*map(unescape, re.findall("<(?:w:t|text:span|i)(?: [^>]*)?>([^<]*)", xml))]
    expected = ["".join(it[after] for it in r) for runs in paragraphs for r in runs]
    assert [it.replace("-", "") for it in written] == expected
    if change is syllabify_text:
        pieces = [it[after] for runs in paragraphs for r in runs for it in r]
        assert re.findall("[^- ]+", "-".join(written)) == [it for it in pieces if it != " "]
        assert "".join(written).count("-") == len(pieces) - 2 * pieces.count(" ") - len(paragraphs)


def word_run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def test_equations_and_code_stay_in_word(cli, tmp_path):
    styles = '<w:style w:styleId="Kod"><w:basedOn w:val="VerbatimChar"/></w:style>'
    runs = [
        word_run("Ona &lt;je&gt; [u] {gradu} pisala "),
        "<m:oMath><m:r><m:t>sin</m:t></m:r></m:oMath>",
        word_run(" print", '<w:rStyle w:val="Kod"/>'),
        word_run(" ls", '<w:rFonts w:ascii="Consolas"/>'),
        word_run(" a", '<w:rFonts w:ascii="Symbol"/>'),
        word_run(" i E = m"),
        word_run("c² danas."),
    ]
    source = word_file(tmp_path / "a.docx", f"<w:p>{''.join(runs)}</w:p>", styles)
    expected = "Она <је> [у] {граду} писала sin print ls a и E = mc² данас."
    with collected_notes(quiet=True) as notes:
        convert_file(source, tmp_path / "b.docx", to_cyrillic)
    assert read_corpus(tmp_path / "b.docx").texts == [expected]
    assert "'ls'" in notes[0]
    assert cli("transliterate", "--to", "cyrillic", source).out.strip() == expected


def test_a_typescript_is_prose(tmp_path):
    run = word_run("Dobar dan", '<w:rFonts w:ascii="Courier New"/>')
    source = word_file(tmp_path / "a.docx", f"<w:p>{run}</w:p>")
    convert_file(source, tmp_path / "b.txt", to_cyrillic)
    assert (tmp_path / "b.txt").read_text("utf-8") == "Добар дан\n"


def test_opendocument_keeps_its_code_and_declares_its_script(tmp_path):
    language = 'style:rfc-language-tag="sr-Latn" fo:language="sr" fo:script="Latn"'
    style = f'<style:style style:name="P1"><style:text-properties {language}/></style:style>'
    code = '<text:span text:style-name="Source_20_Text">print</text:span>'
    source = odt_file(tmp_path / "a.odt", f"{style}<text:p>Kucaj {code}</text:p>")
    convert_file(source, tmp_path / "b.odt", to_cyrillic)
    assert read_corpus(tmp_path / "b.odt").texts == ["Куцај print"]
    assert language.replace("Latn", "Cyrl") in part(tmp_path / "b.odt", "content.xml")


def test_a_book_declares_its_script_and_changes_its_title(tmp_path):
    about = "<dc:title>{}</dc:title><dc:language>sr-{}</dc:language><dc:source>a</dc:source>"
    with ZipFile(saved(tmp_path, "epub", "Prva glava\nDruga glava")) as book:
        parts = {name: book.read(name).decode() for name in book.namelist()}
    opening = f'<package xmlns:dc="http://purl.org/dc/elements/1.1/">{about}'
    parts["t/book.opf"] = parts["t/book.opf"].replace("<package>", opening.format("Seobe", "Latn"))
    convert_file(packed(tmp_path / "b.epub", **parts), tmp_path / "c.epub", to_cyrillic)
    assert about.format("Сеобе", "Cyrl") in part(tmp_path / "c.epub", "t/book.opf")


# What is between « and » is prose, or names the script.
FILES = {
    "a.html": '<html lang="sr-«Latn»"><a hreflang="sr-Latn">«Konj»</a><code>ls</code>',
    "a.jsonl": '{"id":"prvi","text":"«Dan»\\n\\"«da»\\" <a href=\\"a b\\">«ne»</a>"}\n',
    "a.json": '{\n "kad": "2021-03-09T10:00Z",\n "sve": ["«konj»", true, null, 1e5]\n}',
    "a.csv": 'id,text,«ime»\r\nab_1,"«Konj, da»",=SUM(A1;B2)\r\n',
    "a.md": "«Kucaj» `ls` «i» $a+b$ [«ovde»](a/b).\n\n    print(a)\n\n«Kraj»",
    "a.tex": "\\usepackage[utf8]{inputenc}\\item \\emph{«Konj»} $a$ \\ref{a} \\[ b \\] «da»",
    "a.yaml": "naslov:« Konj»\nvidljiv: true\n",
    "a.po": 'msgid ""\nmsgstr ""\n"Language: sr\\n"\n\nmsgid "Horse"\nmsgstr "«Konj»"\n',
    "a.conllu": "# text = «Konj»\n1\t«Konj\tkonj»\tNOUN\t_\tCase=Nom\t0\troot\t_\t_\n",
    "a.srt": "1\n00:00:01,000 --> 00:00:02,000\n{\\an8}<i>«Konj {smeh} <tiho> < b >»\n",
    "a.sub": "{1}{20}{y:i}«Konj|da»\n",
    "a.ass": "[Script Info]\nDialogue: 0,0,0,D,,0,0,0,,{\\p1}m 0 l 8{\\p0}«da»\\h«ne»{\\p2}m 1\n",
    "a.txt": "«Otišao je [u] grad, a <je> osta<la> i osta{la}: »E = mc², sin(a) = b«, Ana = da»",
}
SAME_SOUND = str.maketrans("abcdeghijklmnorstuvšADKO", "абцдегхијклмнорстувшАДКО", "«»")


@pytest.mark.parametrize("name", FILES)
def test_only_prose_is_changed(tmp_path, name):
    def in_cyrillic(prose):
        return "Cyrl" if prose[1] == "Latn" else prose[1].replace("nj", "њ").translate(SAME_SOUND)

    latin, cyrillic = re.sub("[«»]", "", FILES[name]), re.sub("«(.*?)»", in_cyrillic, FILES[name])
    (source := tmp_path / name).write_bytes(latin.encode())
    convert_file(source, output := source.with_stem("b"), to_cyrillic)
    assert output.read_bytes().decode("utf-8-sig") == cyrillic
    for back in to_latin, normalize:
        convert_file(output, source, back)
        assert source.read_bytes().decode("utf-8-sig") == latin


@pytest.mark.parametrize(
    "change", [to_cyrillic, normalize, lambda it: syllabify_text(it, "naive", '"')]
)
def test_json_keeps_its_shape_whatever_is_escaped(tmp_path, change):
    record = {"ključ": 'Čika\tje\n„rekao“ "da" \\ 😊 kuÄ‡a\xa0ne', "broj": [1, None]}
    (tmp_path / "a.txt").write_text(json.dumps(record))
    convert_file(tmp_path / "a.txt", tmp_path / "b.txt", change)
    changed = json.loads((tmp_path / "b.txt").read_text("utf-8"))
    assert changed == {"ključ": change(record["ključ"]), "broj": [1, None]}


@pytest.mark.parametrize(
    ("encoding", "is_marked"),
    [("utf-8-sig", True), ("cp1250", True), ("utf-16", True), ("utf-8", False)],
)
@pytest.mark.parametrize("ending", ["csv", "srt"])
def test_excel_and_players_are_told_of_utf8(tmp_path, encoding, is_marked, ending):
    (source := tmp_path / f"a.{ending}").write_text("Učiteljica će doći, žuri.", encoding)
    convert_file(source, output := source.with_stem("b"), to_cyrillic)
    assert output.read_text("utf-8") == "\ufeff" * is_marked + "Учитељица ће доћи, жури."


def test_normalize_keeps_the_lines_of_a_subtitle(cli):
    cue = "1\r\n00:00:01,000 --> 00:00:02,000\r\nGledaš li crno-\r\nbeli film?\r\n"
    assert cli("normalize", stdin=cue).out.splitlines() == cue.splitlines()


def test_standard_input_is_not_replaced(tmp_path):
    (path := tmp_path / "a.txt").write_text("tekst")
    with path.open("rb") as source:
        command = [sys.executable, "-m", "srstylo", "transliterate", "--to=cyrillic", "-o", path]
        done = subprocess.run(command, stdin=source, capture_output=True)
    assert b"overwrite an input" in done.stderr
    assert path.read_text() == "tekst"
