import shlex
from collections import Counter
from statistics import mean, stdev

import pytest
from scipy.spatial import distance

import srstylo
from srstylo.text.words import words

SIZE = 30
MEASURES = {"burrows": lambda a, b: distance.cityblock(a, b) / SIZE, "cosine": distance.cosine}


def tokens(text):
    return words(srstylo.normalize(text))


@pytest.fixture(scope="module")
def shares(known):
    counts = Counter(word for text in known.texts for word in tokens(text))
    commonest = sorted(counts, key=lambda word: (-counts[word], word))[:SIZE]
    return lambda text: {word: tokens(text).count(word) / len(tokens(text)) for word in commonest}


@pytest.fixture(scope="module")
def z_scores(known, shares):
    columns = list(zip(*(shares(text).values() for text in known.texts), strict=True))
    return lambda text: [
        (share - mean(column)) / stdev(column)
        for share, column in zip(shares(text).values(), columns, strict=True)
    ]


@pytest.mark.parametrize("measure", MEASURES)
def test_scores_equal_the_published_formulas(known, unknown, z_scores, measure):
    def centre(author):
        own = [z_scores(document.text) for document in known if document.author == author]
        return [mean(column) for column in zip(*own, strict=True)]

    text = z_scores(unknown[0].text)
    expected = {author: MEASURES[measure](centre(author), text) for author in set(known.authors)}
    found = srstylo.attribute(known, unknown, method="delta", size=SIZE, measure=measure)
    assert found.results[0].scores == pytest.approx(expected)


def test_frequencies_export_as_stylo_writes_them(cli, sample, known, shares, tmp_path):
    cli("frequencies", sample / "known", "--size", SIZE, "-o", tmp_path / "table.txt")
    lines = (tmp_path / "table.txt").read_text(encoding="utf-8").splitlines()
    header, *rows = map(shlex.split, lines)
    assert lines[0].startswith('"Adviser_grejanje" "Adviser_pijaca" ')
    assert {len(row) for row in rows} == {len(header) + 1}
    expected = {word: 100 * share for word, share in shares(known[0].text).items()}
    assert {word: float(first) for word, first, *_ in rows} == pytest.approx(expected)


@pytest.mark.parametrize("measure", MEASURES)
def test_distances_between_texts(known, z_scores, measure):
    rows = srstylo.distances(known, size=SIZE, measure=measure).table("distances").rows
    expected = MEASURES[measure](z_scores(known[0].text), z_scores(known[5].text))
    assert (rows[0][1], rows[0][6], rows[5][1]) == pytest.approx((0, expected, expected))
