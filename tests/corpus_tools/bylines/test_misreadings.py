import pytest

from corpus_tools.bylines.aliases import suggest_aliases


def suggested(counts, is_scanned=False):
    by_author = {name: ["id"] * n for name, n in counts.items()}
    return {it.line for it in suggest_aliases(by_author, {}, is_scanned)}


@pytest.mark.parametrize(
    ("misread", "name"),
    [
        ("Zomn Panović", "Zoran Panović"),
        ("Dragon Arnbrozić", "Dragan Ambrozić"),
        ("Z. Panouić", "Zoran Panović"),
        ("Jelena Tasič", "Jelena Tasić"),
        ("Gordan Brkic", "Gordan Brkić"),
        ("Aleksandar Arsenijeuić", "Aleksandar Arsenijević"),
    ],
)
def test_a_misread_name_is_suggested(misread, name):
    assert suggested({misread: 1, name: 1}, is_scanned=True) == {f"{misread} = {name}"}


def test_in_a_table_too():
    assert suggested({"Dragon Arnbrozić": 1, "Dragan Ambrozić": 9}) == {
        "Dragon Arnbrozić = Dragan Ambrozić"
    }


def test_an_initial_leads_to_the_mended_name():
    assert suggested({"Zomn Panović": 1, "Z. Panović": 3}, is_scanned=True) == {
        "Zomn Panović = Zoran Panović",
        "Z. Panović = Zoran Panović",
    }


def test_different_people_are_not():
    rare = ["Dragana Ambrozić", "Milan Petković", "Marko Ilić", "M. Jović"]
    common = ["Dragan Ambrozić", "Milan Petrović", "Mirko Ilić", "N. Jović"]
    assert not suggested(dict.fromkeys(rare, 1) | dict.fromkeys(common, 9), is_scanned=True)
