"""The people here are the placeholders of Serbian forms. The labels are model-labelled."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus_tools import classify_byline
from srstylo import SrstyloError, SrstyloNote


@pytest.mark.parametrize(
    "byline",
    [
        "Petar Petrović",
        "Пише: ПЕТАР ПЕТРОВИЋ",
        "petar petrović",
        "Autor: prof. dr Petar Petrović, profesor Pravnog fakulteta",
        "Novinar Petar Petrović",
        "Petar Petrović, pisac i prevodilac",
        "Petar Petrović, urednik",
        "Petar Petrović (Novi Sad)",
        "Petar Petrović, Kula",
        "Petar Petrović, Bečki institut",
        "Petar Petrović Novinar",
        "Petrović, Petar",
        "Danas.rs/Petar Petrović",
        "Za Danas piše Petar Petrović",
        "Od našeg dopisnika iz Moskve Petar Petrović",
        "Specijalno za Danas iz Novog Sada Petar Petrović",
        "Od Petar Petrović",
        "Објавио Петар Петровић",
        "Autor/ka: Petar Petrović Podeli",
        "Tekst i foto: Petar Petrović",
        "Petar Petrović, Foto: Marko Marković",
        "Foto: Marko Marković Piše: Petar Petrović",
        "Piše: Petar Petrović10. marta 2020. 10.59",
        "Petar Petrović | petak, 5. 3. 2021. u 14:30",
        "Petar Petrović petar@example.org",
    ],
)
def test_one_writer(byline):
    assert classify_byline(byline, "danas.rs") == ("writer", "Petar Petrović")


KINDS = {
    "agency": "Tanjug|ТАНЈУГ|Piše: Beta10. marta 2020. 10.59|Beta-AP|FoNet, Beta|Itar-Tass"
    "|Agencije|Danas/Srna|Anadolu Agency|Agencija Beta|Frans Pres",
    "newsroom": "Danas Online|Ekipa Danasa|Sportska redakcija|danas.rs|PR tekst",
    "initials": "M. I.|Љ. М. Ђ.|A. P.|M.Dr.|Marko M.|Danas/M.I|MI",
    "several": "Petar Petrović i Ana Anić|M. I. - A. A.|Petar Petrović, A. Anić"
    "|Ana Anić Marko Marković|PETAR PETROVIĆ I ANA ANIĆ|Petar Petrović i ekipa Danasa",
    "reprint": "Glas Srpske|Nova Ekonomija|Petar Petrović (Deutsche Welle)|Srbija Danas|Dan"
    "|Radio Mali Iđoš|primer.co.rs|Lepa i srećna|Danas/Mali Oglasnik|Kurir-Danas.rs/M.D."
    "|Slobodna Dalmacija|New York Times|Nova Srpska Politička Misao|Južne Vesti",
    "mixed": "Tanjug/ M. I.|Beta, Petar Petrović|RTS, Tanjug",
    "unknown": "Zeleni Minut|Sveti Sava|???|Foto: Marko Marković",
    "none": "| ",
}


@pytest.mark.parametrize(
    ("kind", "byline"), [(kind, byline) for kind in KINDS for byline in KINDS[kind].split("|")]
)
def test_no_single_writer(kind, byline):
    assert classify_byline(byline, "danas.rs") == (kind, None)


def test_the_site_decides_between_newsroom_and_reprint():
    sites = ["novosti.rs", "blic.rs", ""]
    kinds = [classify_byline("Večernje novosti", site).kind for site in sites]
    assert kinds == ["newsroom", "reprint", "newsroom"]


@given(st.text("AaĐđПп .,/-()i:1\n\u0301", max_size=30))
def test_only_a_writer_has_an_author(byline):
    kind, author = classify_byline(byline)
    assert (kind == "writer") == bool(author)


@pytest.fixture
def authors(built, prose):
    def run(bylines, key="byline", **options):
        records, _ = built([{key: name, "text": prose(name)} for name in bylines], **options)
        return [record["author"] for record in records]

    return run


def test_one_writer_is_one_author(authors):
    spellings = ["Đorđe Šarić", "ЂОРЂЕ ШАРИЋ", "Djordje Saric", "Dorde Šarić", "dr Šarić Đorđe"]
    assert set(authors(spellings)) == {"Đorđe Šarić"}


def test_a_double_surname_is_one_person(authors):
    assert set(authors(["Ana Anić-Marić", "Ana Anić - Marić", "Ana Anic Maric"])) == {
        "Ana Anić-Marić"
    }


def test_different_people_stay_apart(authors):
    names = ["Ana Šarić", "Ana Sarić", "Ana Saric", "A. Šarić"]
    assert authors([*names, "A. Š."]) == [*names, None]


@pytest.mark.parametrize("line", ["{} = {}\n", "{};{}\r\n", '"{}","{}"\n', "{}\t{}\n"])
def test_an_alias_file_settles_initials(authors, tmp_path, line):
    pairs = [("potpis", "autor"), ("M. I.", "Marko Ilić"), ("Mila Radić", "Redakcija")]
    path = tmp_path / "aliases.txt"
    path.write_bytes("".join(line.format(*pair) for pair in pairs).encode("utf-16"))
    bylines = ["М.И.", "Danas/M. I.", "Tanjug/M. I.", "M. J.", "Mila Radic"]
    assert authors(bylines, aliases=path) == ["Marko Ilić", "Marko Ilić", None, None, None]


def test_an_alias_table_may_have_a_title_and_its_columns_turned(authors, tmp_path):
    (path := tmp_path / "aliases.csv").write_text("Spisak\nAutor,Potpis\nAna Anic,A. A.\n,B. B.\n")
    assert authors(["A. A.", "B. B."], aliases=path) == ["Ana Anic", None]


def test_mistaken_aliases_are_reported(authors, tmp_path):
    with pytest.warns(SrstyloNote, match="X. Y"):
        authors(["M. I."], aliases={"X. Y.": "Marko Ilić"})
    (path := tmp_path / "aliases.txt").write_text("M. I. = Marko Ilic\nM.I. = Mila Ilic\n")
    with pytest.raises(SrstyloError, match="line 2"):
        authors(["M. I."], aliases=path)


def test_a_corpus_keeps_its_labels_but_not_its_agencies(authors):
    labels = ["A", "author-1", "Sremac", "AaronPressman", "Joschka Fischer"]
    assert authors([*labels, "Tanjug", "M. I."], key="author") == [*labels, None, None]


def test_the_lines_that_a_build_drafts_settle_nothing_until_they_are_filled_in(built, tmp_path):
    (tmp_path / "aliases.txt").write_text("M. I. = ?\nA. Anić = Ana Anić or Aca Anić", "utf-8")
    records = [{"byline": "M. I.", "text": "Prvi."}, {"byline": "A. Anić", "text": "Drugi."}]
    records, _ = built(records, aliases=tmp_path / "aliases.txt")
    assert [record["author"] for record in records] == [None, "A. Anić"]
