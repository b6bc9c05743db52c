import pytest

from srstylo import explain_normalization, normalize


@pytest.mark.parametrize(
    ("damaged", "sound"),
    [
        ("Istraţivanje je takoĎe pokazalo.", "Istraživanje je takođe pokazalo."),
        ("Ovaj sluĉaj je izmeĊu nas, takoñe.", "Ovaj slučaj je između nas, takođe."),
        ("Uˇcenik je ve´c otiˇsao ku´ci.", "Učenik je već otišao kući."),
        ("Petrovic´ je otisˇao kuc´i.", "Petrović je otišao kući."),
        ("^ovek je ve} do{ao ku}i i ka`e.", "Čovek je već došao kući i kaže."),
        ("Qubav je wegova ve} pro{la, zemqo.", "Ljubav je njegova već prošla, zemljo."),
        ("@ivot je ve} pro{ao, pi{i na a@b.rs", "Život je već prošao, piši na a@b.rs"),
        ("Napisao je pri\xad\r\npovetku.", "Napisao je pripovetku."),
        ("Piše pri-\npovetku o selu.", "Piše pripovetku o selu."),
        ("Tu stoji spomen-\r\n-ploca i Smail-\n-aga.", "Tu stoji spomen-ploca i Smail-aga."),
        ("Još crno-beli i crno-\nbeli.", "Još crno-beli i crno-beli."),
    ],
)
def test_repairs(damaged, sound):
    assert normalize(damaged) == sound
    assert normalize(sound) == sound


@pytest.mark.parametrize(
    "text",
    [
        "Bio je u Constanţi, kaže señor. El Niño je tu.",
        "Această ţară şi naţiune.",
        "Eric´s music´s fine.",
        "Cena {ime} je ~5 din, a x^2 i a|b je da k`o",
        r"To je \emph{va}zno i {a}b{c}d",
        "nad-\npod-\nčetvoro-\nzbog",
        "-Ja sam samo hte-\n-Ćuti!",
        "It was a high-\npriced car.",
    ],
)
def test_sound_text_stays(text):
    assert explain_normalization(text) == {}
