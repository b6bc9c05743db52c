import pickle
import shutil
from itertools import product

import numpy as np
import pytest

import srstylo
from srstylo import Document, RusetiAttributor, SrstyloError, SrstyloNote
from srstylo.attribution.known import prepare
from srstylo.features.annotated import Token, annotated, excerpts
from srstylo.features.linguistic.annotation import annotate
from srstylo.features.linguistic.annotators import Annotator, annotators

SUBJECTS, VERBS, OBJECTS = ["ribar", "đak", "čovek"], ["vidi", "nosi", "traži"], ["mrežu", "kuću"]
CLAUSES = list(product(SUBJECTS, VERBS, OBJECTS))
SYNTACTIC = {"method": "ruseti", "feature_groups": "pos,syntax"}


def subject_first(subject, verb, thing):
    return [("Stari", "A", 2, "amod"), (subject, "N", 3, "nsubj"), (verb, "V", 0, "root"),
            (thing, "N", 3, "obj"), (".", "Z", 3, "punct")]  # fmt: skip


def verb_first(subject, verb, _thing):
    return [("Sada", "R", 2, "advmod"), (verb, "V", 0, "root"), (subject, "N", 2, "nsubj"),
            (".", "Z", 2, "punct")]  # fmt: skip


def conllu(order, clauses):
    """A model-written treebank in one word order."""
    return "".join(
        "".join(
            f"{at}\t{form}\t_\t{tag}\t{tag}\t_\t{head}\t{relation}\t_\t_\n"
            for at, (form, tag, head, relation) in enumerate(order(*clause), 1)
        )
        + "\n"
        for clause in clauses
    )


def prose(order, clauses):
    return " ".join(" ".join(word[0] for word in order(*one)[:-1]) + "." for one in clauses)


ORDERS = {"Subject": subject_first, "Verb": verb_first}
KNOWN = [
    Document(f"{name}{at}", prose(order, CLAUSES[at : at + 3]), name)
    for name, order in ORDERS.items()
    for at in (0, 3, 6)
]
UNKNOWN = [Document(name, prose(order, CLAUSES[-4:])) for name, order in ORDERS.items()]


def answers(result):
    return [verdict.author for verdict in result.results]


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SRSTYLO_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture(scope="module")
def model_file(tmp_path_factory, cli):
    """A real UDPipe model, trained by the command from a treebank in Cyrillic."""
    pytest.importorskip("ufal.udpipe")
    folder = tmp_path_factory.mktemp("модел")
    treebank = "".join(conllu(order, CLAUSES) for order in ORDERS.values()) * 3
    for word in [*SUBJECTS, *VERBS, *OBJECTS]:
        treebank = treebank.replace(word, srstylo.to_cyrillic(word))
    (folder / "tiny.conllu").write_text(treebank.replace("\n\n", "\n \n"), "utf-8")
    run = cli("train-annotator", folder / "tiny.conllu", "-o", folder / "tiny.udpipe")
    assert run.status == 0, run.err
    return folder / "tiny.udpipe"


class Counting:
    """An annotator of flat trees that remembers what it was asked."""

    def __init__(self, digest):
        self.asked = []
        self.annotator = Annotator(digest, lambda: self.parse)

    def parse(self, sentences):
        self.asked += sentences
        return [[Token("X", "_", 0, "root")] * len(one.split()) for one in sentences]


@annotators.register("test-flat")
def flat(model):
    return Counting(model).annotator


def test_udpipe_learns_the_treebank(model_file):
    [parse] = annotate(
        ["Stari đak nosi\nkuću. Sada vidi čovek."], annotators["udpipe"](model_file), "sr"
    )
    assert "".join(parse.tags) == "ANVNZRVNZ"
    assert parse.depths.tolist() == [2, 1, 0, 1, 1, 1, 0, 1, 1]
    assert parse.relation_names[parse.relations[:4]].tolist() == ["amod", "nsubj", "root", "obj"]


def test_syntax_alone_tells_the_authors_apart(model_file):
    result = srstylo.attribute(KNOWN, UNKNOWN, annotator=f"udpipe:{model_file}", **SYNTACTIC)
    assert answers(result) == ["Subject", "Verb"]


def test_a_worker_needs_neither_the_model_file_nor_the_cache(model_file, tmp_path, monkeypatch):
    own = shutil.copy(model_file, tmp_path / "own.udpipe")
    model = RusetiAttributor(annotator=f"udpipe:{own}")
    model = model.for_workers([*map(prepare, KNOWN)])
    sent = pickle.dumps(model)
    own.unlink()
    monkeypatch.setenv("SRSTYLO_CACHE", str(tmp_path / "worker"))
    monkeypatch.setattr("srstylo.features.linguistic.annotation._loaded", {})
    fitted = pickle.loads(sent).fit([one.text for one in KNOWN], [one.author for one in KNOWN])
    assert not (tmp_path / "worker").exists()
    assert answers(fitted.attribute(UNKNOWN)) == ["Subject", "Verb"]


def test_a_saved_model_knows_its_annotator(model_file, tmp_path):
    own, saved = shutil.copy(model_file, tmp_path / "own.udpipe"), tmp_path / "model.srstylo"
    srstylo.save_model(srstylo.train(KNOWN, annotator=f"udpipe:{own}", **SYNTACTIC), saved)
    own.unlink()
    with pytest.raises(SrstyloError, match=r"no UDPipe model file .*own\.udpipe.*annotator="):
        srstylo.attribute(saved, UNKNOWN)
    with pytest.raises(SrstyloError, match="test-flat:other is another"):
        srstylo.attribute(saved, UNKNOWN, annotator="test-flat:other")
    moved = srstylo.attribute(saved, UNKNOWN, annotator=f"udpipe:{model_file}")
    assert answers(moved) == ["Subject", "Verb"]


def test_a_file_that_is_no_model_or_no_treebank_is_named(model_file, tmp_path):
    from srstylo.features.linguistic.udpipe_annotator import train_annotator

    (cut := tmp_path / "cut.udpipe").write_bytes(model_file.read_bytes()[:1000])
    with pytest.raises(SrstyloError, match=r"cut\.udpipe: this is not a whole UDPipe 1 model"):
        srstylo.train(KNOWN, annotator=f"udpipe:{cut}", **SYNTACTIC)
    (story := tmp_path / "story.txt").write_text("Bio jednom jedan car.\n", "utf-8")
    with pytest.raises(SrstyloError, match=r"story\.txt: a treebank must be in CoNLL-U"):
        train_annotator(story, output=tmp_path / "new.udpipe")
    assert not (tmp_path / "new.udpipe").exists()


def test_the_users_own_conllu_needs_no_annotator(tmp_path):
    for name, order in ORDERS.items():
        (tmp_path / "known" / name).mkdir(parents=True)
        for at in (0, 3):
            path = tmp_path / "known" / name / f"{at}.conllu"
            path.write_text(conllu(order, CLAUSES[at : at + 3]), "utf-8")
    (unknown := tmp_path / "unknown.conllu").write_text(conllu(verb_first, CLAUSES[-2:]), "utf-8")
    assert srstylo.evaluate(tmp_path / "known", **SYNTACTIC).accuracy == 1
    srstylo.save_model(srstylo.train(tmp_path / "known", **SYNTACTIC), saved := tmp_path / "model")
    assert answers(srstylo.attribute(saved, unknown)) == ["Verb"]
    with pytest.raises(SrstyloError, match="give every text as CoNLL-U"):
        srstylo.attribute(saved, UNKNOWN)


def test_an_excerpt_takes_its_trees_from_the_conllu_of_the_whole():
    clauses = CLAUSES[-12:]
    known = [
        Document(name, prose(order, clauses), name, {"conllu": conllu(order, clauses)})
        for name, order in ORDERS.items()
    ]
    model = srstylo.train(known, slice_size=100, **SYNTACTIC)
    whole = annotated(known[0].text, known[0].fields["conllu"])
    first, rest = excerpts(whole, [whole[:25], whole[25:]])
    assert [token.form for tokens in first.sentences() for token in tokens] == [
        word[0] for word in subject_first(*clauses[0])
    ]
    assert len(rest.sentences()) == 11
    long = Document(
        "long", " ".join([known[1].text] * 80), None, {"conllu": known[1].fields["conllu"] * 80}
    )
    shares = model.attribute([long]).window_scores().column("Verb")
    assert len(shares) > 3 and min(shares) > 0.5


def test_a_text_is_annotated_once_for_each_model():
    first, second = Counting("first"), Counting("second")
    [fresh, _] = annotate(["Ko je? Ja.", "Ko je? Ja."], first.annotator, "sr")
    [_, cached] = annotate(["Uđi.", "Ko je? Ja."], first.annotator, "sr")
    annotate(["Uđi."], second.annotator, "sr")
    assert (first.asked, second.asked) == (["Ko je?", "Ja.", "Uđi."], ["Uđi."])
    assert all(map(np.array_equal, fresh, cached))


def test_a_damaged_cache_is_made_again(cache):
    counting = Counting("damaged")
    annotate(["Ko je?"], counting.annotator, "sr")
    [entry] = cache.rglob("*.npz")
    entry.write_bytes(entry.read_bytes()[:100])
    assert annotate(["Ko je?"], counting.annotator, "sr")[0].lengths.tolist() == [2]


def test_a_cache_that_cannot_be_written_stops_nothing(cache):
    cache.write_text("a file where the folder should be")
    with pytest.warns(SrstyloNote, match="SRSTYLO_CACHE"):
        assert annotate(["Ko je?"], flat("unwritten"), "sr")[0].lengths.tolist() == [2]


def test_spacy_tags_and_parses_english():
    pytest.importorskip("en_core_web_sm")
    [parse] = annotate(["The old man\nsaw a boat."], annotators["spacy"]("en_core_web_sm"), "en")
    assert "".join(parse.tags) == "DJNVDN."
    assert parse.depths.tolist() == [2, 2, 1, 0, 2, 1, 1]


def test_an_english_pipeline_is_not_let_loose_on_serbian():
    pytest.importorskip("en_core_web_sm")
    with pytest.raises(SrstyloError, match="is for 'en' and the texts in sr"):
        srstylo.train(KNOWN, annotator="spacy:en_core_web_sm", **SYNTACTIC)


def test_a_missing_spacy_pipeline_says_how_to_get_one():
    with pytest.raises(SrstyloError, match="python -m spacy download"):
        annotators["spacy"]("sr_no_such_pipeline")
