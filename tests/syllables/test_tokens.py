import pickle
import tomllib
from pathlib import Path
from pkgutil import resolve_name

import pytest

from srstylo import SrstyloError, syllabify_text

ANNOTATED = """\
# sent_id = 1
# text = Мајка s crno-belim, 5.
1\tМајка\tмајка\tNOUN\tNcfsn\tCase=Nom\t0\troot\t_\t{}
2\ts\ts\tADP\t_\t_\t3\tcase\t_\t{}
3-4\tcrno-belim,\t_\t_\t_\t_\t_\t_\t_\t_
3\tcrno-belim\tcrno-beo\tADJ\t_\t_\t1\tnmod\t_\tNER=O|SpaceAfter=No{}
4\t,\t,\tPUNCT\t_\t_\t1\tpunct\t_\t_
4.1\tmajka\t_\t_\t_\t_\t_\t_\t1:dep\t_
5\t5.\t5.\tNUM\t_\t_\t_\t_\t_\t_

"""
BEFORE = ANNOTATED.format("_", "_", "")
AFTER = ANNOTATED.format("Syllables=Мај-ка", "Syllables=s", "|Syllables=cr-no-be-lim")


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_conllu_gets_the_divisions_in_misc_and_no_other_change(cli, tmp_path, line_end):
    before, after = (text.replace("\n", line_end) for text in (BEFORE, AFTER))
    (tmp_path / "a.conllu").write_bytes(before.encode())
    assert syllabify_text(before) == after
    assert cli("syllabify", stdin=before).out == after
    cli("syllabify", "-i", "a.conllu", "-o", "b.conllu", cwd=tmp_path)
    assert (tmp_path / "b.conllu").read_bytes() == after.encode()


def test_a_long_treebank_is_annotated_to_its_end(cli):
    assert cli("syllabify", stdin=BEFORE * 8000).out.count(AFTER) == 8000


def test_a_second_run_replaces_the_divisions():
    assert syllabify_text(syllabify_text(BEFORE, "naive")) == AFTER
    with pytest.raises(SrstyloError, match="MISC"):
        syllabify_text(BEFORE, separator="|")


def test_json_has_only_the_tokens(cli):
    found = cli("syllabify", "--json", stdin=BEFORE).json["results"]
    assert [one["word"] for one in found] == ["Мајка", "s", "crno", "belim"]


@pytest.fixture
def spacy():
    """With the component that the package's entry point names."""
    spacy = pytest.importorskip("spacy")
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    resolve_name(project["project"]["entry-points"]["spacy_factories"]["srstylo_syllables"])
    return spacy


def divided(doc):
    return [(token._.syllables, token._.syllables_count) for token in doc]


def test_the_spacy_component(spacy):
    nlp = spacy.blank("sr")
    component = nlp.add_pipe("srstylo_syllables")
    doc = component(spacy.tokens.Doc(nlp.vocab, ["Мајка", "s", "crno-belim", "5", ",", "vr’jeme"]))
    assert divided(doc) == [
        (["мај", "ка"], 2),
        (["s"], 0),
        (["cr", "no", "be", "lim"], 4),
        (None, None),
        (None, None),
        (["vr’je", "me"], 2),
    ]
    assert divided(nlp("")) == []


def test_a_pipeline_keeps_its_strategy_and_a_document_its_syllables(spacy, tmp_path):
    nlp = spacy.blank("sr")
    component = nlp.add_pipe("srstylo_syllables", config={"strategy": "naive"})
    nlp.to_disk(tmp_path)
    doc = spacy.load(tmp_path)("majka")
    expected = [(["ma", "jka"], 2)]
    assert divided(doc) == divided(pickle.loads(pickle.dumps(doc))) == expected
    assert divided(pickle.loads(pickle.dumps(component))(nlp.make_doc("majka"))) == expected
