import pytest

from srstylo import to_cyrillic


@pytest.mark.parametrize(
    ("latin", "cyrillic"),
    [
        ("Rekla je: I love you, i otišla.", "Рекла је: I love you, и отишла."),
        ("To je uslov sine qua non za sve.", "То је услов sine qua non за све."),
        ("Upišite username i lozinku", "Упишите username и лозинку"),
        ("Kaže: what do you want from me?", "Каже: what do you want from me?"),
        ("Pevaju we will rock you do zore", "Певају we will rock you до зоре"),
        ("Don't worry, brate", "Don't worry, брате"),
        ("Linux radi, a Windows portal ne.", "Linux ради, а Windows портал не."),
        ("I show je počeo, sine.", "И show је почео, сине."),
    ],
)
def test_a_foreign_phrase_stays_whole(latin, cyrillic):
    assert to_cyrillic(latin) == cyrillic
