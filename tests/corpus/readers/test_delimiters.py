import pytest

from srstylo.corpus.readers.sheets import read_rows


@pytest.mark.parametrize("delimiter", "\t;,")
def test_rows_are_found_by_line_whatever_the_delimiter(delimiter):
    text = 'A title\n\n# a, b; c\nalias|name\n"Ilić, M."| Marko Ilić\n|\n'.replace("|", delimiter)
    assert read_rows(text) == {1: ["A title"], 4: ["alias", "name"], 5: ["Ilić, M.", "Marko Ilić"]}


def test_punctuation_in_a_cell_is_no_delimiter_and_opens_no_quotation():
    assert read_rows('"Oj, brate;\t3\nda, da\t2') == {1: ['"Oj, brate;', "3"], 2: ["da, da", "2"]}
