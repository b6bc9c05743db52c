"""Mending a scanner's slips in an article, with a record of them."""

from collections import Counter
from dataclasses import replace

from corpus_tools.articles import Article
from srstylo.text.spelling.slips import Mender
from srstylo.text.wording import wording


def mended(article: Article, mender: Mender) -> Article:
    """What was cut from the article stays as it was read."""
    words: Counter[tuple[str, str]] = Counter()
    paragraphs = []
    for paragraph in article.paragraphs:
        if not paragraph.cut and (found := mender.mend(paragraph.text)).words:
            words += found.words
            paragraph = paragraph._replace(text=found.text, wording=wording(found.text))
        paragraphs.append(paragraph)
    fields = {**article.fields, "mended": words.total()}
    return replace(article, paragraphs=paragraphs, fields=fields, mended=words)
