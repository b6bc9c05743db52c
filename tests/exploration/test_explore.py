import os
import random
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from invented import story
from lxml import etree
from scipy.spatial.distance import pdist, squareform
from scipy.stats import zscore
from sklearn.decomposition import PCA

import corpus_tools
import srstylo
from srstylo import Document, SrstyloError, SrstyloNote
from srstylo.attribution.methods.delta import measures
from srstylo.attribution.methods.delta.measures import cosine
from srstylo.exploration.resemblance import distances_at

pytestmark = pytest.mark.filterwarnings("ignore:half of the texts")

# Ten words each. The shares of i are .6, .4 and .2, so its z-scores are 1, 0 and -1. Those of u
# are .2, .1 and .3, so its z-scores are 0, -1 and 1.
ON_PAPER = [
    Document("a", "i i i i i i u u x y", "A"),
    Document("b", "i i i i u z p q r s", "A"),
    Document("c", "i i u u u k l m n o", "B"),
]
TWO_WORDS = {"features": "words", "size": 2}
WORDS = [first + second for first, second in product("bčgklmšpržtv", "aeiou")]


@pytest.mark.parametrize(
    ("measure", "ab", "ac", "bc"),
    [
        ("burrows", (1 + 1) / 2, (2 + 1) / 2, (1 + 2) / 2),
        ("eder", 1.5 * 1 + 1, 1.5 * 2 + 1, 1.5 * 1 + 2),
        ("cosine", 1, 1 + 0.5**0.5, 1 + 0.5**0.5),
        ("minmax", 1 - 0.5 / 0.8, 1 - 0.4 / 0.9, 1 - 0.3 / 0.7),
    ],
)
def test_distances_on_paper(measure, ab, ac, bc):
    table = [row[1:] for row in srstylo.distances(ON_PAPER, size=2, measure=measure).matrix.rows]
    assert np.allclose(table, [[0, ab, ac], [ab, 0, bc], [ac, bc, 0]])
    neighbours = srstylo.explore(ON_PAPER, measure=measure, **TWO_WORDS).to_dict()["neighbours"]
    assert neighbours["a"] == pytest.approx({"b": ab, "c": ac})


@pytest.mark.parametrize(
    ("linkage", "height"),
    [("average", 3.75), ("single", 3.5), ("complete", 4), ("ward", (2 * 4 + 2 * 3.5 - 2.5) / 3)],
)
def test_the_tree_on_paper(linkage, height):
    result = srstylo.explore(ON_PAPER, measure="eder", linkage=linkage, **TWO_WORDS)
    assert result.tree == f"(c:{height / 2:g},(a:1.25,b:1.25):{(height - 2.5) / 2:g});"
    assert result.nearest == {"a": "b", "b": "a", "c": "b"}
    assert result.same_author[:3] == (2, 2, 1)


@pytest.mark.parametrize("measure", ["burrows", "eder", "cosine", "minmax"])
def test_all_pairs_at_once_equal_one_text_at_a_time(measure, monkeypatch):
    monkeypatch.setattr(measures, "_BLOCK", 3)
    rows, distance = np.random.default_rng(0).random((8, 5)), srstylo.delta_measures[measure]
    expected = [measures.distances_from(rows, row, distance) for row in rows]
    assert np.allclose(measures.distances_between(rows, distance), expected)
    assert np.allclose(measures.distances_between(rows, lambda *both: distance(*both)), expected)


def test_the_delta_method_gives_minmax_the_frequencies():
    model = srstylo.DeltaAttributor(size=2, measure="minmax").fit_corpus(ON_PAPER[1:])
    [verdict] = model.attribute([ON_PAPER[0].text]).results
    assert verdict.scores == pytest.approx({"A": 1 - 0.5 / 0.8, "B": 1 - 0.4 / 0.9})


def test_culling_keeps_the_features_that_enough_texts_have():
    texts = [*ON_PAPER[:2], Document("c", "i k k k k k k k k k k k k k")]
    kept = {
        culling: [row[0] for row in srstylo.frequencies(texts, size=2, culling=culling).matrix.rows]
        for culling in (0, 66, 67)
    }
    assert kept == {0: ["k", "i"], 66: ["i", "u"], 67: ["i"]}


def test_the_maps_are_the_textbook_ones(known):
    result = srstylo.explore(known, features="words", size=30)
    shares = result.shown.frequencies
    z = (shares - shares.mean(axis=0)) / shares.std(axis=0, ddof=1)
    pca = PCA(2).fit(z)
    plane, loadings = result.shown.pca
    assert np.allclose(abs(plane.points), abs(pca.transform(z)))
    assert np.allclose(plane.shares, pca.explained_variance_ratio_)
    assert loadings[3, 1] == pytest.approx(np.corrcoef(z[:, 3], plane.points[:, 1])[0, 1])


def test_scaling_recovers_distances_that_fit_a_plane():
    points = srstylo.explore(ON_PAPER, measure="eder", **TWO_WORDS).to_dict()["mds"]["points"]
    found = [np.linalg.norm(np.subtract(points[a], points[b])) for a, b in ["ab", "ac", "bc"]]
    assert found == pytest.approx([2.5, 4, 3.5])


@settings(max_examples=8)
@given(st.randoms(use_true_random=False))
def test_neither_order_nor_script_matters(known, chance):
    mixed = [
        replace(one, text=srstylo.to_cyrillic(one.text)) if chance.random() < 0.5 else one
        for one in chance.sample(list(known), len(known))
    ]
    assert srstylo.explore(mixed).to_dict() == srstylo.explore(known).to_dict()


def test_line_ends_and_typography_do_not_matter(known):
    printed = [
        replace(one, text=one.text.replace(", ", ",\n  ").replace("„", "«").replace("–", "—"))
        for one in known
    ]
    assert srstylo.explore(printed).tree == srstylo.explore(known).tree


def test_each_author_of_the_sample_has_a_branch(known):
    found = srstylo.explore(known).to_dict()
    branches = [branch["texts"] for branch in found["branches"]]
    for author in set(known.authors):
        assert sorted(one.id for one in known if one.author == author) in branches
    assert list(found["nearest"]) == known.ids
    assert found["confounds"] == []


def test_a_text_without_diacritics_stays_with_its_author_and_the_lists_keep_theirs(known):
    plain = known[0].text.translate(str.maketrans("čćšžđ", "ccszd"))
    with pytest.warns(SrstyloNote, match="diacritics were ignored"):
        result = srstylo.explore([replace(known[0], text=plain), *known[1:]], features="words")
    assert result.same_author.hits == len(known)
    assert result.counting.spelt(["sto", "ce"], result.given, result.folding) == ["što", "će"]


def test_slices_are_judged_by_other_works(known):
    result = srstylo.explore(known, slice_size=400)
    table = result.neighbours_table()
    assert f"{known[0].id}:2" in result.nearest
    assert table.headings[3] == "Nearest from another work"
    assert all(row[0].partition(" (")[0] != row[3].partition(" (")[0] for row in table.rows)


def test_the_slices_of_a_disputed_text_are_counted(known):
    texts = [replace(known[0], author=None), *known[1:]]
    assert (
        "2 of its 2 parts are nearest to texts by Adviser"
        in srstylo.explore(texts, slice_size=300).summary
    )


def written(seed, *voices, length=300):
    """Words drawn with the product of the voices' weights, each of a name and a strength."""
    weights = np.ones(len(WORDS))
    for name, strength in voices:
        weights *= [random.Random(f"{name}{word}").lognormvariate(0, strength) for word in WORDS]
    return " ".join(random.Random(seed).choices(WORDS, weights, k=length))


def crossed(confound, strength, named=True):
    """Six authors, each with three texts on either side of the confound."""
    texts = []
    for at, (author, side, _) in enumerate(product("ABCDEF", (0, 1), range(3))):
        length = 2000 if confound == "length" and side else 700
        text = written(at, (author, 0.5), (side, strength), length=length)
        fields = {
            "section": {"section": ["Sport", "Svet"][side]},
            "period": {"date": ["1995-03-01", "2020-03-01"][side]},
        }.get(confound, {})
        text = srstylo.to_cyrillic(text) if confound == "script" and side else text
        texts.append(Document(str(at), text, author if named else None, fields))
    return texts


@pytest.mark.parametrize("confound", ["script", "period", "section", "length"])
def test_a_warning_comes_only_when_something_outweighs_the_authors(confound):
    for named in (True, False):
        with pytest.warns(SrstyloNote, match=f"follow the {confound}"):
            result = srstylo.explore(crossed(confound, 1.2, named), features="words")
        assert list(result.confounds) == [confound]
    assert not srstylo.explore(crossed(confound, 0), features="words").confounds


def test_explore_and_stats_agree_on_what_is_one_section():
    def respelt(texts, spellings):
        return [
            replace(one, fields={"Section": spellings[at % 3]})
            if one.fields["section"] == "Sport"
            else replace(one, fields={"Section": "drustvo"})
            for at, one in enumerate(texts)
        ]

    texts = respelt(crossed("section", 1.2), ["ДРУШТВО", "Društvo", "Друштво"])
    assert not srstylo.explore(texts, features="words").confounds
    authors = corpus_tools.stats(texts).to_dict()["authors"]
    assert [one["sections"] for one in authors] == [{"ДРУШТВО": 6}] * 6


@pytest.fixture(scope="module")
def many():
    return [
        Document(f"t{at}", written(at, (at % 5, 0.6)), f"Author {at % 5}", {"side": at % 5 > 1})
        for at in range(160)
    ]


def test_many_texts_are_joined_by_author_but_for_a_disputed_one(many):
    disputed = Document("disputed", written(-1, (3, 0.6), length=3000))
    found = srstylo.explore([*many, disputed], features="words").to_dict()
    assert {"texts": ["Author 3", "disputed"], "support": 1} in found["branches"]
    assert len(found["nearest"]) == found["tree"].count(",") + 1 == 161
    assert "disputed has no author, and is nearest to Author 3" in found["summary"]


def test_many_texts_without_authors_are_joined_in_clusters(many):
    groups = srstylo.explore([replace(one, author=None) for one in many]).to_dict()["groups"]
    assert len({(groups[one.id], one.author) for one in many}) == len(set(groups.values())) == 11


def test_past_the_limit_neighbours_are_sought_in_a_draw(many, monkeypatch):
    monkeypatch.setattr("srstylo.exploration.explore.MOST_TEXTS", 155)
    with pytest.warns(SrstyloNote, match="155 of the 160"):
        one, other = (srstylo.explore(texts, features="words") for texts in (many, many[::-1]))
    assert len(one.nearest) == 155
    assert one.nearest == other.nearest
    assert len(one.pooling.pool_of) == 160


def test_a_field_is_judged_between_different_authors(many):
    result = srstylo.explore(many[:40], features="words", by="side")
    assert result.same_author.hits == 40
    assert result.same_group.hits < 35


@pytest.mark.skipif(os.name == "nt", reason="POSIX only: such letters in a file's name")
def test_the_command_writes_the_trees_and_the_network(cli, tmp_path):
    for name, one in zip(["it's", "b<&", "c_d"], ON_PAPER, strict=True):
        (tmp_path / f"{name}.txt").write_text(one.text, "utf-8")
    words = ["explore", *sorted(path.name for path in tmp_path.iterdir()), "--features", "words"]
    outputs = ["--newick", "a.nwk", "--consensus", "b.nwk", "--network", "c.gexf"]
    found = cli(*words, "--size", 2, *outputs, "--json", cwd=tmp_path).json
    assert (tmp_path / "a.nwk").read_text("utf-8") == found["tree"] + "\n"
    assert (tmp_path / "b.nwk").read_text("utf-8") == "('c_d.txt',('it''s.txt','b<&.txt')100);\n"
    graph = etree.parse(tmp_path / "c.gexf")
    labels = {node.get("id"): node.get("label") for node in graph.iter("{*}node")}
    weights = {
        frozenset(labels[edge.get(end)] for end in ("source", "target")): edge.get("weight")
        for edge in graph.iter("{*}edge")
    }
    assert weights[frozenset(["it's", "b<&"])] == "6"
    assert "overwrite an input" in cli(*words, "--newick", "c_d.txt", cwd=tmp_path).error


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"culling": 101}, "percentage"),
        ({"culling": 100, "n": 4, "features": "words"}, "no feature is in 100%"),
        ({"linkage": "wardd"}, "choose average"),
        ({"size": 0}, "whole number"),
        ({"size": 10**8}, "can be at most"),
        ({"by": "gender"}, "no text has a value"),
        ({"sizes": 5}, "means nothing"),
        ({"where": "author=A"}, "at least 3 texts"),
    ],
)
def test_mistakes(options, message):
    with pytest.raises(SrstyloError, match=message):
        srstylo.explore(ON_PAPER, **options)


def test_a_text_without_words_is_left_out():
    with pytest.warns(SrstyloNote, match="left out.*: empty"):
        result = srstylo.explore([*ON_PAPER, Document("empty", "1914.")], **TWO_WORDS)
    assert list(result.nearest) == ["a", "b", "c"]


def test_every_novel_is_nearest_to_its_own_author(data):
    assert srstylo.explore(data / "eltec-srp").same_author[:2] == (26, 26)


def test_a_cluster_gives_the_same_result(many):
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "protocol": "tcp://"}
    alone = [srstylo.explore(many, measure=name).to_dict() for name in ("cosine", "eder")]
    with (
        distributed.LocalCluster(n_workers=1, processes=False, **local) as workers,
        srstylo.cluster(workers.scheduler_address),
    ):
        assert [srstylo.explore(many, measure=it).to_dict() for it in ("cosine", "eder")] == alone


def test_a_label_names_its_author_once_among_several_folders(sample):
    corpus = srstylo.read_corpus(sample / "known", sample / "unknown")
    [table, *_] = srstylo.explore(corpus).summary_tables()
    assert table.rows[0][0].count("Adviser") == 1


@pytest.mark.parametrize("slice_size", [None, 200])
def test_chapters_of_one_book_are_no_evidence_of_their_author(slice_size):
    books = {"A": "Milica i Lenka", "B": "Sofka i Magda"}
    corpus = [
        Document(f"{author}{n}", f"Tu su {cast} već danima. " * (20 + n), author)
        for author, cast in books.items()
        for n in range(4)
    ]
    with pytest.warns(SrstyloNote, match="parts of one book .* for A, B$"):
        result = srstylo.explore(corpus, slice_size=slice_size)
    count = len(result.nearest)
    assert f"For {count} of {count} texts, the nearest is from the same book" in result.summary
    assert result.to_dict()["same_author"]["texts"] == 0


def test_an_edited_copy_is_no_evidence_for_its_original():
    texts = [story(seed) for seed in range(4)]
    texts.append(" ".join(word if at % 10 else "a" for at, word in enumerate(texts[0].split())))
    documents = [srstylo.Document(str(at), text, "AB"[at % 2]) for at, text in enumerate(texts)]
    with pytest.warns(srstylo.SrstyloNote) as notes:
        found = srstylo.explore(documents).texts
    works = dict(zip(found.ids, found.works.tolist(), strict=True))
    assert works["4"] == works["0"]
    assert len({*works.values()}) == 4
    assert any("copies or excerpts of others (1)" in str(one.message) for one in notes)


def test_distances_taken_in_strips_are_the_cosines_of_the_z_scores():
    frequencies = np.random.default_rng(0).random((1203, 7))
    expected = squareform(pdist(zscore(frequencies), "cosine"))
    [table] = distances_at(frequencies, [7], cosine)
    assert np.allclose(table, expected) and (table == table.T).all()
