"""One input into one cleaned article: the part of a build that workers do."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from corpus_tools.articles import Article, Input, LeftOut, Page
from corpus_tools.build.cleaning import clean_paragraphs, plain_paragraphs
from corpus_tools.bylines.classification import classify_byline
from corpus_tools.extract.metadata import host_of, section_in_url
from corpus_tools.extract.pages import read_page
from corpus_tools.extract.paragraphs import fragment_paragraphs
from corpus_tools.extract.site_profiles import SiteProfile
from corpus_tools.mending import mended
from srstylo.corpus.readers.sources import cause_of
from srstylo.corpus.readers.webpages import is_harmless
from srstylo.corpus.watchdog import within_limits
from srstylo.errors import SrstyloError
from srstylo.messages import tr
from srstylo.text.spelling.slips import Mender
from srstylo.text.transliteration.latin import script_of


def clean_article(
    item: Input,
    profiles: Sequence[SiteProfile],
    keep_quotes: bool,
    usual_path: str = "",
    mend: bool = False,
) -> Article | LeftOut:
    """An article whose text is now its paragraphs. It has yet to be compared with the others."""
    try:
        if isinstance(item, Page):
            read = partial(read_page, item, profiles, keep_quotes, usual_path)
            is_safe = is_harmless(item.content)
            item = read() if is_safe else within_limits(read, item.source, len(item.content))
        if isinstance(item, LeftOut):
            return item
        article = _cleaned(item, keep_quotes)
        if mend and article.mended is None:
            return mended(article, Mender("\n".join(it.text for it in article.kept)))
        return article
    except SrstyloError as error:
        if isinstance(error.__cause__, ImportError):
            raise
        return LeftOut(item.source, tr("unreadable"), cause_of(error, item.source))
    except Exception as error:  # whatever is wrong with one page, the others are worth having
        return LeftOut(item.source, tr("unreadable"), repr(error)[:200])


def _cleaned(article: Article, keep_quotes: bool) -> Article:
    if article.is_html:
        paragraphs = fragment_paragraphs(article.text, keep_quotes)
    else:
        paragraphs = article.paragraphs or plain_paragraphs(article.text)
    given = article.fields
    byline, title = article.byline or article.author or "", str(given.get("title") or "")
    paragraphs, sign_offs = clean_paragraphs(paragraphs, byline, title, keep_quotes)
    if article.is_cut_out:  # the cutter has weighed each name, and these are of other people
        sign_offs = [it for it in sign_offs if classify_byline(it).kind == "agency"]
    url = str(given.get("url") or "")
    fields = {
        "date": str(given.get("date") or ""),
        "title": given.get("title"),
        "section": given.get("section") or section_in_url(url),
        "url": url or None,
        "script": script_of(" ".join(it.text for it in paragraphs if not it.cut)),
    }
    if sign_offs:
        fields["signature"] = " / ".join(sign_offs)
    fields |= {key: value for key, value in given.items() if key not in (*fields, "byline_kind")}
    if not (byline or sign_offs) and "author_id" in given:  # all that WordPress has said
        article = replace(article, byline=f"user {given['author_id']}")
    site = article.site or host_of(url)
    return replace(article, text="", site=site, fields=fields, paragraphs=paragraphs)
