"""One input into one cleaned article: the part of a build that workers do."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from corpus_tools.articles import Article, Input, LeftOut, Page
from corpus_tools.build.cleaning import Paragraph, clean_text
from corpus_tools.extract.metadata import host_of, section_in_url
from corpus_tools.extract.pages import body_text, read_page
from corpus_tools.extract.site_profiles import SiteProfile
from srstylo.corpus.readers.sources import cause_of
from srstylo.errors import SrstyloError
from srstylo.text.transliteration.latin import script_of


class CleanedArticle(NamedTuple):
    """An article whose text is now its paragraphs. It has yet to be compared with the others."""

    article: Article
    paragraphs: list[Paragraph]
    full_byline: str  # with what the sign-offs in the text add to it


def clean_article(
    item: Input, profiles: Sequence[SiteProfile], keep_quotes: bool
) -> CleanedArticle | LeftOut:
    try:
        article = read_page(item, profiles, keep_quotes) if isinstance(item, Page) else item
        return article if isinstance(article, LeftOut) else _cleaned(article, keep_quotes)
    except SrstyloError as error:
        if isinstance(error.__cause__, ImportError):
            raise
        return LeftOut(item.source, "unreadable", cause_of(error, item.source))
    except Exception as error:  # whatever is wrong with one page, the others are worth having
        return LeftOut(item.source, "unreadable", repr(error)[:200])


def _cleaned(article: Article, keep_quotes: bool) -> CleanedArticle | LeftOut:
    text = body_text(article.text, keep_quotes) if article.is_html else article.text
    given = article.fields
    byline, title = article.byline or article.author or "", str(given.get("title") or "")
    paragraphs, sign_offs = clean_text(text, byline, title, keep_quotes)
    if not paragraphs:
        return LeftOut(article.source, "no text", "nothing in it is running text")
    url = str(given.get("url") or "")
    fields = {
        "date": str(given.get("date") or ""),
        "title": given.get("title"),
        "section": given.get("section") or section_in_url(url),
        "url": url or None,
        "script": script_of("".join(paragraph.text for paragraph in paragraphs)),
    }
    if sign_offs:
        fields["signature"] = " / ".join(sign_offs)
    fields |= {key: value for key, value in given.items() if key not in (*fields, "byline_kind")}
    site = article.site or host_of(url)
    credits = " / ".join(str(it) for it in (article.byline, fields.get("signature")) if it)
    return CleanedArticle(replace(article, text="", site=site, fields=fields), paragraphs, credits)
