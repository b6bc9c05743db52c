import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import pdist, squareform

from srstylo.exploration.trees import Tree


def on_a_line(*places):
    return Tree.cluster(squareform(pdist(np.array(places)[:, None])), "single")


def test_the_consensus_keeps_what_most_trees_have():
    # ((a,b),c),(d,e) twice; ((a,b),c),d),e once; (a,(b,c)),d),e once.
    twice = on_a_line(0, 1, 3, 10, 12.5)
    trees = [on_a_line(0, 1, 3, 7, 20), on_a_line(0, 2, 3, 7, 20), twice, twice]
    consensus = Tree.consensus(trees)
    assert consensus.newick("abcde", lengths=False) == "((c,(a,b)75)100,d,e);"
    assert [branch.support for branch in twice.supported_by(trees).branches] == [0.75, 1, 0.5, 1]


@given(st.integers(0, 1000), st.integers(2, 12))
def test_cuts_are_scipys(seed, count):
    pairs = pdist(np.random.default_rng(seed).random((15, 3)))
    labels = fcluster(linkage(pairs, "average"), count, "maxclust")
    found = Tree.cluster(squareform(pairs), "average").cut(count)
    expected = (np.flatnonzero(labels == label).tolist() for label in set(labels))
    assert sorted(map(sorted, found)) == sorted(expected)


def test_a_deep_tree_needs_no_recursion():
    tree = on_a_line(*np.arange(1500.0) ** 2)
    assert sorted(tree.leaves_under()) == list(range(1500))
    assert tree.newick(map(str, range(1500))).count("(") == 1499
