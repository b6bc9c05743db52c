"""`stats`: who wrote how much, when and where, and what would confound a study."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from textwrap import shorten
from typing import Any, NamedTuple

from corpus_tools.study.confounds import AuthorCounts, confounds
from srstylo.corpus.documents import Document, author_key, shown_names
from srstylo.corpus.loading import CorpusLike, documents_of
from srstylo.corpus.traits import section_name, section_of
from srstylo.errors import SrstyloError, note
from srstylo.files import PathLike
from srstylo.messages import joined, numeral, plural, tr
from srstylo.parallel import parallel_map
from srstylo.tables import Column, Result, Table, filled, keeps_notes
from srstylo.text.normalization.normalize import normalize
from srstylo.text.spelling.dictionary import UnknownWords, find_dictionary, unknown_among
from srstylo.text.words import WORD

_AUTHOR = Column("author", tr("Author"))
_UNKNOWN = Column("unknown_words", tr("Unknown words"), ".1%")
_MANY_UNKNOWN, _SHOWN = 0.1, 5
_NAMES_WIDTH = 80  # characters, in a terminal


class CheckedText(NamedTuple):
    """A text's words, and the share of them that the spelling dictionary lacks."""

    id: str
    author: str | None
    words: int
    unknown_words: float


@dataclass(repr=False)
class Statistics(Result):
    """`authors` has the most prolific first; `without_author` counts texts by kind of byline."""

    authors: dict[str, AuthorCounts]
    without_author: Counter[str] = field(default_factory=Counter)
    sections: dict[str, str] = field(default_factory=dict)  # how each one is spelled
    checked: list[CheckedText] = field(default_factory=list)

    @property
    def summary(self) -> str:
        size = tr(
            "{texts} by {authors}",
            texts=plural(
                "{n:,} text", "{n:,} texts", sum(it.texts for it in self.authors.values())
            ),
            authors=plural("{n:,} author", "{n:,} authors", len(self.authors)),
        )
        if kinds := dict.fromkeys(self.confound_table().column("kind")):
            return tr(
                "The corpus has {size}, whom something besides style may tell apart: {kinds}.",
                size=size,
                kinds=joined(kinds),
            )
        return tr(
            "The corpus has {size}, and nothing besides style was found to tell them apart.",
            size=size,
        )

    def tables(self) -> list[Table]:
        return [self.author_table(), *filled([self.confound_table(), self.text_table()])]

    def summary_tables(self) -> list[Table]:
        """The texts are shown only where some are plainly damaged."""
        is_damaged = any(it.unknown_words > _MANY_UNKNOWN for it in self.checked if it.words > 50)
        worst = [self.text_table().head(_SHOWN)] if is_damaged else []
        return [self.author_table(), *filled([self.confound_table(_NAMES_WIDTH), *worst])]

    def text_table(self) -> Table:
        columns = [Column("id", tr("Text")), _AUTHOR, Column("words", tr("Words")), _UNKNOWN]
        rows = sorted(self.checked, key=lambda it: -it.unknown_words)
        return Table(tr("Unknown words in each text"), columns, rows, name="unknown_words")

    def author_table(self) -> Table:
        columns = [
            *(_AUTHOR, Column("texts", tr("Texts")), Column("bytes", tr("Bytes"))),
            Column("period", tr("Period")),
            Column("section", tr("Section")),
            Column("script", tr("Script")),
            _UNKNOWN,
        ]
        kinds = [
            joined([tr(kind), numeral(n)], " ") for kind, n in self.without_author.most_common()
        ]
        caption = (
            ""
            if not kinds
            else tr(
                "Texts without a single named writer: {without_author}.",
                without_author=joined(kinds),
            )
        )
        rows = [*map(_cells, self._rows())]
        table = Table(tr("Authors"), columns, rows, caption=caption, name="authors")
        is_checked = any(counts.words for counts in self.authors.values())
        return table if is_checked else table.without("unknown_words")

    def confound_table(self, width: int = sys.maxsize) -> Table:
        columns = [_AUTHOR, Column("kind", tr("Confound")), Column("detail", tr("Detail"))]
        title = tr("What besides style sets an author apart")
        found = confounds(self.authors, self.sections)
        rows = [(shorten(names, width, placeholder=" …"), *rest) for names, *rest in found]
        return Table(title, columns, rows, name="confounds")

    def contents(self) -> dict[str, Any]:
        return {
            "texts": sum(counts.texts for counts in self.authors.values())
            + self.without_author.total(),
            "authors": self._rows(),
            "without_author": dict(self.without_author.most_common()),
            "confounds": self.confound_table().records(),
            "unknown_words": [it._asdict() for it in self.checked],
        }

    def _rows(self) -> list[dict[str, Any]]:
        return [
            {
                "author": author,
                "texts": counts.texts,
                "bytes": counts.size,
                "first_date": min(counts.dates, default=None),
                "last_date": max(counts.dates, default=None),
                "sections": {self.sections[key]: n for key, n in counts.of("section").items()},
                "scripts": counts.of("script"),
                "unknown_words": counts.unknown / counts.words if counts.words else None,
            }
            for author, counts in self.authors.items()
        ]


def _cells(row: dict[str, Any]) -> list[Any]:
    months = dict.fromkeys(date[:7] for date in (row["first_date"], row["last_date"]) if date)
    shares = (_commonest(row[trait], row["texts"]) for trait in ("sections", "scripts"))
    period = " – ".join(months) or None
    return [row["author"], row["texts"], row["bytes"], period, *shares, row["unknown_words"]]


def _commonest(counts: dict[str, int], texts: int) -> str | None:
    shown = (
        name if n == texts else joined([name, numeral(n / texts, ".0%")], " ")
        for name, n in counts.items()
    )
    return next(shown, None)


@keeps_notes
def stats(corpus: CorpusLike, *, dictionary: PathLike | None = None, **reading: Any) -> Statistics:
    """Count each author's texts, bytes, dates and sections, and list the confounds.

    Args:
        corpus: A path, several paths, or documents.
        dictionary: A Hunspell dictionary for counting unknown words. Needs the `spell` extra.
        **reading: The options of `srstylo.read_corpus`.
    """
    documents = documents_of(corpus, **reading)
    try:
        dictionary = find_dictionary(dictionary)
    except SrstyloError as error:
        if dictionary:
            raise
        note("unknown words are not counted: {error}", error=error)
    return count_by_author(documents, dictionary)


def count_by_author(
    documents: Iterable[Document], dictionary: PathLike | None = None
) -> Statistics:
    authors: dict[str, AuthorCounts] = defaultdict(AuthorCounts)
    names: Counter[str] = Counter()
    result = Statistics({})
    count = partial(_counted, bool(dictionary))
    for document, counts, words in parallel_map(count, documents, tr("Counting")):
        if dictionary:
            found = unknown_among(words.split(), dictionary)
            result.checked.append(_checked(document, counts, found))
        if not document.author:
            result.without_author[str(document.fields.get("byline_kind") or "none")] += 1
            continue
        names[document.author] += 1
        authors[author_key(document.author)].add(counts)
        if section := section_of(document):
            result.sections.setdefault(section, section_name(document))
    shown = {author_key(name): name for name in shown_names(names.elements()).values()}
    for key in sorted(authors, key=lambda key: (-authors[key].size, key)):
        result.authors[shown[key]] = authors[key]
    return result


def _counted(wants_words: bool, document: Document) -> tuple[Document, AuthorCounts, str]:
    """The document without its text, its counts, and its words with spaces between them.

    Spelling is checked by the caller, or each worker would look up every word anew.
    """
    text = normalize(document.text)
    counts = AuthorCounts.of_text(document, text) if document.author else AuthorCounts()
    return replace(document, text=""), counts, " ".join(WORD.findall(text) if wants_words else ())


def _checked(document: Document, counts: AuthorCounts, found: UnknownWords) -> CheckedText:
    """The text's `counts` gain its unknown words."""
    if found.words:
        small = sum(n for word, n in found.unknown.items() if not word[0].isupper())
        counts.misspelt.append(small / found.words)
        counts.words, counts.unknown = found.words, found.unknown.total()
    return CheckedText(document.id, document.author, found.words, found.share)
