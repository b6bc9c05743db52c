from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from corpus_tools import export
from srstylo import Corpus, Document, read_corpus

ARTICLE = Document(
    "a",
    "Наслов\nДр. Јовић је 5. маја рекао: „2,5 < 3!“ Види\nwww.primer.rs/a.\n\n- Да...",
    'Ана "А"',
    {"date": "2020-05-05", "Врста дела": "R&B", "tags": ["x"]},
)
TAGGED = (
    "# newdoc id = t\n# author = Ana\n# sent_id = t1\n# text = Ptice lete.\n"
    "1\tPtice\tptica\tNOUN\tNcfpn\t_\t2\tnsubj\t_\t_\n"
    "2\tlete\tleteti\tVERB\t_\t_\t0\troot\t_\tSpaceAfter=No\n"
    "3\t.\t.\tPUNCT\tZ\t_\t2\tpunct\t_\t_\n\n"
)

texts = st.text('aAЂ1 .!#_=<&]>|\\"\t\n\r\x0c\xa0\x85\u2028😀', min_size=1, max_size=30)
values = texts | st.none() | st.integers() | st.lists(texts, max_size=2)
names = st.sampled_from(["title", "date", "a b", "a=b", "srstylo", "newpar", "Autor", "<", "Пол"])
documents = st.builds(
    Document,
    texts,
    texts.map(str.strip).filter(bool),
    st.none() | texts,
    st.dictionaries(names, values, max_size=3),
)
corpora = st.lists(documents, min_size=1, max_size=3, unique_by=lambda it: it.id)


def exported(folder, name, corpus):
    export(corpus, output=folder / name)
    return (folder / name).read_bytes().decode()


@pytest.mark.parametrize("name", ["a.xml", "a.conllu"])
@settings(max_examples=60)
@given(corpora)
def test_spacing_and_fields_of_any_type_read_back(tmp_path_factory, name, corpus):
    exported(folder := tmp_path_factory.mktemp("export"), name, corpus)
    assert list(read_corpus(folder / name)) == list(Corpus(corpus))


@settings(max_examples=30)
@given(corpora)
def test_tei_is_valid(tmp_path_factory, corpus):
    schemas = Path(pytest.importorskip("trafilatura").__file__).with_name("data")
    written = exported(tmp_path_factory.mktemp("export"), "a.xml", [ARTICLE, *corpus])
    dtd = etree.DTD(schemas / "tei_corpus.dtd")
    assert dtd.validate(etree.fromstring(written.encode())), dtd.error_log


def test_tei_that_was_edited_is_read_as_it_now_is(tmp_path):
    written = exported(tmp_path, "a.xml", [Document("1", "Prvi.\nDrugi.", "Ana", {"year": 1900})])
    edited = written.replace("Prvi.", "Prvi.<note>urednik</note>").replace("Ana", "Vera")
    (tmp_path / "a.xml").write_text(edited, "utf-8")
    assert [*read_corpus(tmp_path / "a.xml")] == [
        Document("1", "Prvi.\nDrugi.", "Vera", {"year": 1900})
    ]


@settings(max_examples=30)
@given(corpora)
def test_conllu_parses_into_the_same_sentences_and_words(tmp_path_factory, corpus):
    conllu = pytest.importorskip("conllu")
    parsed = conllu.parse(exported(tmp_path_factory.mktemp("export"), "a.conllu", corpus))
    forms = "".join(token["form"] for sentence in parsed for token in sentence)
    assert forms == "".join("".join(it.text.split()) for it in corpus)
    assert len({sentence.metadata["sent_id"] for sentence in parsed}) == len(parsed)


def test_conllu_has_serbian_sentences_and_tokens_in_cyrillic_too(tmp_path):
    parsed = pytest.importorskip("conllu").parse(exported(tmp_path, "a.conllu", [ARTICLE]))
    assert [" ".join(token["form"] for token in sentence) for sentence in parsed] == [
        "Наслов",
        "Др. Јовић је 5. маја рекао : „ 2,5 < 3 ! “",
        "Види www.primer.rs/a .",
        "- Да ...",
    ]
    assert ["newpar" in sentence.metadata for sentence in parsed] == [True, True, False, True]
    assert parsed[0].metadata["meta::date"] == "2020-05-05"


def test_annotation_is_written_as_it_came(tmp_path):
    (tmp_path / "in.conllu").write_text(TAGGED, "utf-8")
    written = exported(tmp_path, "a.conllu", tmp_path / "in.conllu")
    assert written.replace("# srstylo = {}\n", "") == TAGGED
    [again] = read_corpus(tmp_path / "a.conllu")
    assert (again.id, again.text, again.fields) == ("t", "Ptice lete.", {"conllu": written})
    vertical = exported(tmp_path, "a.vert", [again, Document("u", "Da")])
    assert "<s>\nPtice\tNcfpn\tptica\nlete\tVERB\tleteti\n<g/>\n.\tZ\t.\n</s>" in vertical
    assert "<s>\nDa\t_\t_\n</s>" in vertical


def test_vertical_text_has_a_token_on_each_line_and_escapes_the_rest(tmp_path):
    written = exported(tmp_path, "a.vert", [ARTICLE])
    assert written.startswith(
        '<doc id="a" author="Ана &quot;А&quot;" date="2020-05-05" vrsta_dela="R&amp;B" tags="x">\n'
        "<p>\n<s>\nНаслов\n</s>\n</p>\n<p>\n<s>\nДр.\nЈовић\n"
    )
    assert "\n„\n<g/>\n2,5\n&lt;\n3\n<g/>\n!\n" in written
    assert len(etree.fromstring(written).findall("p/s")) == 4


def test_conllu_has_composed_letters():
    from corpus_tools.study.linguistic_formats import as_conllu
    from srstylo.corpus.documents import Document

    written = "".join(as_conllu([Document("c\u030cas", "Puna c\u030cas\u030ca.")]))
    assert "\u030c" not in written
    assert "2\tčaša\t" in written
