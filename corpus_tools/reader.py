"""The reader plug-in by which any command finds the article on a saved page of a site."""

from collections.abc import Iterator
from functools import cache

from corpus_tools.articles import Article, Page
from corpus_tools.build.clean_article import clean_article
from corpus_tools.extract.site_profiles import BUILT_IN, SiteProfile, read_site_profiles
from srstylo.corpus.documents import Document
from srstylo.corpus.readers.sources import Source


def read_article(file: Source) -> Iterator[Document]:
    """The text that `corpus build` would keep, if the page has an article."""
    page = Page(file.name, file.id, file.read_bytes())
    if isinstance(article := clean_article(page, _profiles(), keep_quotes=True), Article):
        yield Document(file.id, "\n".join(it.text for it in article.paragraphs if not it.cut))


@cache
def _profiles() -> list[SiteProfile]:
    return read_site_profiles([BUILT_IN])
