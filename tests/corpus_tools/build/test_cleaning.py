import pytest


@pytest.fixture
def cleaned(built, prose):
    """Clean a text, in which each @ is a paragraph of prose."""

    def run(text, byline="Petar Petrović", **options):
        paragraphs = [prose(at) for at in range(text.count("@@"))]
        for paragraph in paragraphs:
            text = text.replace("@@", paragraph, 1)
        [record], _ = built([{"byline": byline, "title": "Naslov", "text": text}], **options)
        for paragraph in paragraphs:
            record["text"] = record["text"].replace(paragraph, "@@")
        return record

    return run


@pytest.mark.parametrize(
    "text",
    [
        "Piše: Petar Petrović\n@@\n@@",
        "Naslov\nПЕТАР ПЕТРОВИЋ\n@@\n@@",
        "@@\n@@\nPetar Petrović",
        "@@\n@@\nPetar Petrović, profesor Pravnog fakulteta",
        "@@\n@@\nP. P.",
        "@@\n@@ P. Petrović",
        "@@\n@@ (П. П.)",
        "@@\n@@ Autor: Petar Petrović",
        "@@\n@@\n*Autor je profesor Pravnog fakulteta",
        "@@\n@@\nPetar Petrović je novinar iz Niša.",
        "@@\n@@\nP. P.\nPratite nas na našoj Facebook stranici.",
        "@@\nРЕКЛАМА\n@@",
        "@@\n@@\nZa još vesti pratite nas na Viberu i Instagramu.",
        "@@\nFoto: Marko Marković\n@@",
        "@@\nSkupština grada Фото: Танјуг\n@@",
        "@@\n(Foto: arhiva) @@",
        "@@\nPROČITAJTE JOŠ: Sutra stiže sneg\n@@",
        "@@\nПрочитајте још\nСутра стиже снег!\n@@",
        "@@\nBONUS VIDEO - Sutra stiže sneg\n@@",
        "@@\n@@ Pročitajte još: Dali 20.000 za sneg! Sutra stiže kiša",
        "@@ ПРОЧИТАЈТЕ ЈОШ : Сутра стиже снег!\n@@",
        "@@\n— Neko (@neko) March 5, 2021\n@@",
        "@@\n@@\nIzvor: Republički zavod za statistiku",
    ],
)
def test_what_is_not_the_authors_prose_goes(cleaned, text):
    record = cleaned(text)
    assert (record["text"], record["author"]) == ("@@\n@@", "Petar Petrović")


@pytest.mark.parametrize(
    "text",
    [
        "@@\nPročitajte još jednom ovu rečenicu.\n@@",
        "@@\nFotografija: umetnost ili zanat? O tome se raspravlja već ceo vek.\n@@",
        "@@\nAutor je profesor koji godinama obmanjuje javnost i zato mu ne treba verovati.",
        "@@\nReklama je majka prodaje.\n@@",
        "@@\n– Pratite nas na Instagramu – poručila je ona.\n@@",
        "@@\nPročitajte: nije teško.\n@@",
        "@@ Pročitajte još: zakon, ustav i statut!",
        "@@ Pogledajte i ovo: Niš je ostao bez vode. Zar to nije dosta?",
        "@@ Rekao je ovo: Sutra stiže sneg!",
        "@@\nPogledajte i Nemačku, tamo je isto.",
        "@@\nFoto aparat je ostao kod kuće.\n@@",
        "@@\nAutor je u ovom romanu pokazao sve što zna.",
        "Piše se godina 1999.\n@@",
        "Piše Marko Marković da je sve u redu.\n@@",
        "@@\nPetar Petrović ne odustaje",
        "@@\nMarko Marković",
        "@@\nDanas.",
        "@@\nVreme\n@@",
        "@@ Uhapšen je P. P.",
        "@@ Ko je to javio? Tanjug.",
        "@@ (Ili možda nije.)",
        "@@\n– Ja.",
        "Tanjug je javio (a Beta prenela) – ništa.\n\n@@",
    ],
)
def test_the_authors_sentences_stay(cleaned, text):
    record = cleaned(text)
    assert (record["text"], record["author"]) == (text, "Petar Petrović")


@pytest.mark.parametrize(
    ("byline", "text", "kind"),
    [
        ("Danas Online", "Piše: Ana Anić\n@@", "writer"),
        ("", "@@\nAna Anić", "writer"),
        ("", "@@\nM. I.", "initials"),
        ("Petar Petrović", "@@ (Beta)", "mixed"),
        ("Petar Petrović", "@@\nIzvor: Blic.rs", "reprint"),
        ("", "BEOGRAD, 5. marta (Tanjug) – @@", "agency"),
    ],
)
def test_a_signature_counts_as_part_of_the_byline(built, prose, byline, text, kind):
    record = {"byline": byline, "text": text.replace("@@", prose(1)), "url": "https://danas.rs/a"}
    [record], _ = built([record])
    assert (record["text"], record["byline_kind"]) == (prose(1), kind)
    assert built([record])[0] == [record]


def test_long_quotations_go_only_when_asked(cleaned):
    text = "„@@“, rekao je on za „Danas“.\n– @@ – kaže ona.\n@@"
    assert cleaned(text)["text"] == text
    assert cleaned(text, drop_quotes=True)["text"] == "rekao je on za „Danas“.\nkaže ona.\n@@"


def test_the_text_goes_on_after_a_teaser_inside_it(cleaned):
    assert cleaned("@@ Pročitajte još: Stiže sneg! Ko je kriv? @@")["text"] == "@@ @@"
