from corpus_tools.reader import read_article
from srstylo import read_corpus
from srstylo.corpus.readers import webpages

PARAGRAPH = "Gradska biblioteka otvorila je u ponedeljak novu čitaonicu, prvu posle {} godina."


def test_a_saved_page_of_a_site_gives_its_article(tmp_path, monkeypatch):
    monkeypatch.setattr(webpages, "readers", {"article": read_article})
    body = [PARAGRAPH.format(years) for years in range(20, 25)]
    teaser = '<div><h3><a href="/{0}">Naslov druge vesti {0}</a></h3><p>Najava broj {0}.</p></div>'
    article = f'<article><h1>Čitaonica</h1><div class="entry-content"><p>{"<p>".join(body)}</div>'
    page = f"{article}</article><div>{''.join(map(teaser.format, range(30)))}</div>"
    (tmp_path / "a.html").write_text(f'<meta charset="utf-8">{page}', "utf-8")
    assert read_corpus(tmp_path / "a.html").texts == ["\n".join(body)]
