"""TEI, Word and CoNLL-U."""

from zipfile import ZipFile

import pytest

from srstylo import SrstyloError, read_corpus

HEADER = """<teiHeader><fileDesc><titleStmt><title>Пауци : ELTeC издање</title>
<author> Ћипико, Иво (1869–1923)</author></titleStmt></fileDesc></teiHeader>"""


def tei(body, namespace=' xmlns="http://www.tei-c.org/ns/1.0"'):
    text = f"<front><p>Naslov</p></front><body>{body}</body><back><p>Kraj</p></back>"
    return f"<TEI{namespace}>{HEADER}<text>{text}</text></TEI>"


def read(tmp_path, name, content, encoding="utf-8"):
    (tmp_path / name).write_bytes(content.encode(encoding))
    return read_corpus(tmp_path / name)


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("<div><head>I</head><p>Jedan\n   dva.</p><p>Tri.</p></div>", "Jedan dva.\nTri."),
        ("<p>a<note><p>napomena</p></note>, b<ref target='#n'>1)</ref> c</p>", "a, b c"),
        ("<p>ku<hi>ća</hi> <pb n='2'/> i <!-- x -->dom</p>", "kuća i dom"),
        ("<p>ku\n<lb break='no'/>ća<lb/>dom</p>", "kuća dom"),
        ("<lg><l>prvi</l><l>drugi</l></lg><trailer>KRAJ</trailer>", "prvi\ndrugi"),
        ("<p><choice><sic>kuča</sic><corr>kuća</corr></choice> <sic>vako</sic></p>", "kuća vako"),
        ("<p><choice><orig>'leb</orig><reg>hleb</reg></choice><del>x</del></p>", "'leb"),
        ("<p><w join='right'>Da</w>\n<pc>,</pc>\n<w>ne</w></p>", "Da, ne"),
        ("<p>a</p><floatingText><body><p>pismo</p></body></floatingText>", "a\npismo"),
        ("<p>ne<choice>\n <sic>c</sic>\n <corr>ć</corr>\n</choice>e, da</p>", "neće, da"),
        ("<p><subst>\n <del>a</del>\n <add>o</add>\n</subst>n</p>", "on"),
        ("<p>je <app><rdg>star</rdg><lem>mlad</lem></app>.</p>", "je mlad."),
        ("<p><app>\n<rdgGrp><rdg>a</rdg><rdg>b</rdg></rdgGrp>\n<rdg>c</rdg></app></p>", "a"),
        ("<p>ru-\n<lb break='no'/>ku no<pc force='weak'>-</pc><lb break='no'/>gu</p>", "ruku nogu"),
        ("<p>ru-<lb/>ku, crno<pc force='strong'>-</pc><lb break='no'/>beli</p>", "ruku, crno-beli"),
    ],
)
def test_tei_gives_what_the_author_wrote(tmp_path, body, text):
    [document] = read(tmp_path, "a.xml", tei(body))
    assert (document.text, document.author, document.work) == (text, "Ћипико, Иво", "Пауци")


def test_tei_saved_in_another_encoding_than_it_declares(tmp_path):
    xml = '<?xml version="1.0" encoding="UTF-8"?>' + tei("<p>Чаша је на столу.</p>", "")
    assert read(tmp_path, "a.xml", xml, "cp1251").texts == ["Чаша је на столу."]


def test_a_tei_corpus_has_many_texts(tmp_path):
    corpus = read(tmp_path, "a.xml", f"<teiCorpus>{tei('<p>a</p>')}{tei('<p>b</p>')}</teiCorpus>")
    assert (corpus.ids, corpus.texts) == (["a.xml:1", "a.xml:2"], ["a", "b"])


def header(*authors, rest=""):
    names = "".join(f"<author>{name}</author>" for name in authors)
    return f"<teiHeader><fileDesc><titleStmt>{names}</titleStmt>{rest}</fileDesc></teiHeader>"


def edition(*authors, rest="", body="<p>a</p>"):
    return f"<TEI>{header(*authors, rest=rest)}<text><body>{body}</body></text></TEI>"


def test_whose_a_tei_text_is(tmp_path):
    texts = edition() + edition("Ana Anić", "Pera") + edition("Иво", "Ivo")
    corpus = read(tmp_path, "a.xml", f"<teiCorpus>{header('Mira')}{texts}</teiCorpus>")
    assert corpus.authors == ["Mira", None, "Иво"]
    assert corpus[1].fields["coauthors"] == "Ana Anić; Pera"


def test_eltec_gives_gender_year_and_period(tmp_path):
    rest = """<sourceDesc><bibl type="printSource"><date>1990</date></bibl>
    <bibl type="firstEdition"><date> 1884. </date></bibl></sourceDesc>
    <authorGender key="F"/><timeSlot key="T3"/>"""
    fields = read(tmp_path, "a.xml", edition("A", rest=rest))[0].fields
    assert (fields["gender"], fields["year"], fields["period"]) == ("F", "1884", "T3")
    assert "conllu" not in fields


def test_annotated_tei_gives_conllu(tmp_path):
    body = """<head><w pos="NUM">I</w></head><p><s><rs>
      <w pos="PROPN" lemma="Ана" join="right">Ано</w>
    </rs> <pc>,</pc> <w pos="Vmm2s" lemma="доћи">дођи</w></s>
    <s><w msd="UPosTag=PART|Polarity=Neg" lemma="не">Не</w><pc>!</pc></s></p>"""
    [document] = read(tmp_path, "a.xml", edition(body=body))
    assert document.text == "Ано, дођи Не!"
    assert document.fields["conllu"].replace("\t", " ").splitlines() == [
        "# newpar",
        "# text = Ано, дођи",
        "1 Ано Ана PROPN _ _ _ _ _ SpaceAfter=No",
        "2 , , PUNCT _ _ _ _ _ _",
        "3 дођи доћи _ Vmm2s _ _ _ _ _",
        "",
        "# text = Не!",
        "1 Не не PART _ Polarity=Neg _ _ _ SpaceAfter=No",
        "2 ! ! PUNCT _ _ _ _ _ _",
        "",
    ]


def test_text_from_other_files_is_not_lost_in_silence(tmp_path):
    include = '<include xmlns="http://www.w3.org/2001/XInclude" href="b.xml"/>'
    with pytest.raises(SrstyloError, match="xi:include"):
        read(tmp_path, "a.xml", edition(body=f"<p>a</p>{include}"))


def test_only_the_files_own_entities_are_read(tmp_path):
    (tmp_path / "other.txt").write_text("tuđe", "utf-8")
    own, external = '"svoje"', f'SYSTEM "{(tmp_path / "other.txt").as_uri()}"'
    xml = "<!DOCTYPE TEI [<!ENTITY e {}>]>" + tei("<p>&e;</p>")
    assert read(tmp_path, "a.xml", xml.format(own)).texts == ["svoje"]
    with pytest.raises(SrstyloError, match="never loaded"):
        read(tmp_path, "a.xml", xml.format(external))


def test_entities_that_multiply_are_refused(tmp_path):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    xml = f'<!DOCTYPE TEI [<!ENTITY e0 "ha">{entities}]>' + tei("<p>&e9;</p>")
    with pytest.raises(SrstyloError, match=r"a\.xml"):
        read(tmp_path, "a.xml", xml)


def test_eltec_agrees_with_the_passages_cut_from_it(data):
    [novel] = read_corpus(data / "eltec-srp/SRP18520_BogobojA_DvaIdola.xml")
    passages = read_corpus(data / "tasks/novels-a/outsiders.jsonl")
    lines = {line for it in passages if it.work == "SRP18520" for line in it.text.split("\n")}
    assert lines and lines <= set(novel.text.split("\n"))
    assert (novel.author, novel.work) == ("Атанацковић, Богобој", "Два идола")


def test_word_as_it_reads_with_changes_accepted(tmp_path):
    docx = pytest.importorskip("docx")
    document = docx.Document()
    document.sections[0].header.add_paragraph("zaglavlje")
    document.core_properties.author = "Vlasnik računara"
    paragraph = document.add_paragraph("Ку")
    paragraph.add_run("ћа\tи\nдом").bold = True
    paragraph.paragraph_format.tab_stops.add_tab_stop(1000)
    for change, tag in [("del", "delText"), ("ins", "t"), ("moveFrom", "t")]:
        run = f"<w:r><w:{tag}>-{change}</w:{tag}></w:r>"
        xml = f"<w:{change} {docx.oxml.ns.nsdecls('w')}>{run}</w:{change}>"
        paragraph._p.append(docx.oxml.parse_xml(xml))
    document.add_table(1, 1).cell(0, 0).text = "ćelija"
    document.save(tmp_path / "a.docx")
    [read] = read_corpus(tmp_path / "a.docx")
    assert (read.text, read.author) == ("Кућа\tи\nдом-ins\nćelija", None)


def run(text, style=""):
    return f"<r><rPr>{style}</rPr><t>{text}</t></r>"


BOX = f"<txbxContent><p>{run('okvir')}</p></txbxContent>"


def alternatives(new, old):
    both = f"<Choice>{new}</Choice><Fallback>{old}</Fallback>"
    return f"<r><AlternateContent>{both}</AlternateContent></r>"


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (f"<p>{run('Pa')}{alternatives(BOX, BOX)}{run('sus')}</p>", "Pasus\nokvir"),
        (f"<p>{run('Hvala ')}{alternatives('<symEx/>', '<t>😊</t>')}</p>", "Hvala 😊"),
        (f"<p><pPr><rPr><del/></rPr></pPr>{run('a ')}</p><p>{run('b')}</p>", "a b"),
        (f"<p>{run('a')}{run('b', '<vanish/>')}" + run("c", "<vanish val='0'/>") + "</p>", "ac"),
        (f"<p>{run('a')}" + run("b", "<rStyle val='Skriven'/>") + "</p>", "a"),
        (f"<tr><trPr><del/></trPr><p>{run('a')}</p></tr><p>{run('b')}</p>", "b"),
    ],
)
def test_word_gives_what_is_seen(tmp_path, body, text):
    with ZipFile(tmp_path / "a.docx", "w") as archive:
        archive.writestr("word/document.xml", f"<document><body>{body}</body></document>")
        style = "<style styleId='Skriven'><rPr><vanish/></rPr></style>"
        archive.writestr("word/styles.xml", f"<styles>{style}</styles>")
    assert read_corpus(tmp_path / "a.docx").texts == [text]


def word(number, form, misc="_"):
    return "\t".join([number, form, *"_______", misc]) + "\n"


def test_conllu_documents_keep_their_annotation(tmp_path):
    first = f"# newdoc id = d1\n# author = A\n# text = Da!\n{word('1', 'Da')}\n"
    first += f"# newpar\n{word('1', 'Ne', 'SpaceAfter=No')}{word('2', '.')}\n"
    words = [("1-2", "Radiću"), ("1", "Radi"), ("2", "ću"), ("2.1", "ja"), ("3", "sad")]
    second = f"# newdoc\n# meta::autor = B\n{''.join(word(*it) for it in words)}\n"
    corpus = read(tmp_path, "a.conllu", (first + second).replace("\n", "\r\n").rstrip())
    assert (corpus.ids, corpus.authors) == (["d1", "a.conllu:2"], ["A", "B"])
    assert corpus.texts == ["Da!\nNe.", "Radiću sad"]
    assert [document.fields["conllu"] for document in corpus] == [first, second]


def test_conllu_with_spaces_for_tabs_is_refused(tmp_path):
    with pytest.raises(SrstyloError, match="line 4 is not CoNLL-U"):
        read(tmp_path, "a.conllu", word("1", "Da") + "\n# text = Ne\n1 Ne _ _\n")
