"""`build`: from pages, scraped tables and whole issues to one clean, bylined corpus."""

import csv
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

import corpus_tools.build.report  # noqa: F401 (it registers the result's page)
from corpus_tools.articles import Article, Input, LeftOut
from corpus_tools.build.clean_article import clean_article
from corpus_tools.build.collection import ArticleCollection
from corpus_tools.build.result import BuildResult
from corpus_tools.bylines.aliases import write_suggestions
from corpus_tools.bylines.authors import BylineResolver
from corpus_tools.extract.inputs import inputs_at
from corpus_tools.extract.site_profiles import BUILT_IN, SiteProfile, read_site_profiles
from corpus_tools.extract.wordpress import HIDDEN_AUTHORS
from corpus_tools.issues.reading import IssueReader
from corpus_tools.records import check_jsonl, write_jsonl
from srstylo.corpus.documents import Document
from srstylo.corpus.loading import sources_at
from srstylo.errors import SrstyloError, listed, note
from srstylo.files import PathLike, check_output, whole_output
from srstylo.messages import joined, tr
from srstylo.parallel import parallel_map
from srstylo.report.locales import running_locale
from srstylo.tables import escape_formula, keeps_notes
from srstylo.text.spelling.dictionary import find_dictionary

Cleaner = Callable[..., Article | LeftOut]


@keeps_notes
def build(
    *sources: PathLike,
    output: PathLike,
    profile: PathLike | Sequence[PathLike] = (),
    aliases: PathLike | Mapping[str, str] | None = None,
    drop_quotes: bool = False,
    issues: bool | None = None,
    mend: bool | None = None,
    **reading: Any,
) -> BuildResult:
    """Write a clean, bylined corpus, and return what was kept and what was left out.

    Args:
        *sources: Pages, WARC files, WordPress JSON, whole issues, any corpus, or folders and ZIPs
            of them.
        output: A .jsonl file. Beside it, `NAME.left-out.csv` lists the inputs that are not in it,
            `NAME.removed.csv` the paragraphs, and `NAME.suggested-aliases.txt` the open bylines.
        profile: TOML files with a site's own selectors.
        aliases: Whom each byline stands for, as a mapping or a file of `M. I. = Marko Ilić` lines.
        drop_quotes: Take long quotations out of the texts.
        issues: Whether each text, TEI or PDF file is a whole issue, to be cut into articles. By
            default its headlines and signatures decide.
        mend: Whether to mend a scanner's slips in every text, or in none. By default they are
            mended in whole issues.
        **reading: `author_column` and `text_column`, as in `srstylo.read_corpus`.
    """
    profile_files = [profile] if isinstance(profile, str | os.PathLike) else list(profile)
    own_profiles = read_site_profiles(profile_files)
    profiles = own_profiles + read_site_profiles([BUILT_IN])
    clean = partial(clean_article, profiles=profiles, keep_quotes=not drop_quotes, mend=bool(mend))
    if mend:
        find_dictionary()
    bylines = BylineResolver(aliases or {})
    result = BuildResult(Path(output))
    read = [
        *sources,
        *profile_files,
        *([aliases] if isinstance(aliases, str | os.PathLike) else []),
    ]
    check_jsonl(output)
    check_output(result.left_out_path, read)
    with (
        whole_output(output, read) as draft,
        _csv_rows(result.removed_path, read) as write_row,
        TemporaryFile(dir=draft.parent) as file,
        TemporaryFile(dir=draft.parent) as waiting_room,
    ):
        articles = ArticleCollection(file, bylines)
        as_issue = IssueReader(waiting_room, issues, mend)
        as_issue.cut_ahead(sources_at(sources, **reading))
        _read(articles, partial(inputs_at, sources, as_issue, **reading), clean, result)
        _check_profiles_matched(own_profiles, result)
        write_jsonl(_documents(articles, result, write_row), draft)
        if not result.kinds:
            causes = [joined([it.source, it.detail], ": ") for it in result.left_out] or [
                tr("it is empty")
            ]
            raise SrstyloError(
                "no article in {names}; {causes}",
                names=listed(list(map(str, sources)), 3),
                causes=causes[0],
            )
        locale = running_locale()
        left_out = locale.table(result.left_out_table())
        left_out.to_csv(result.left_out_path, read, locale.list_separator)
        suggested = result.output.with_suffix(".suggested-aliases.txt")
        result.aliases_path = write_suggestions(
            result.suggested_aliases, bylines.aliases, suggested, read
        )
    bylines.note_unused_aliases()
    return result


def _read(
    articles: ArticleCollection,
    inputs: Callable[[], Iterable[Input]],
    clean: Cleaner,
    result: BuildResult,
) -> None:
    has_nameless_authors = False
    for number, item in enumerate(parallel_map(clean, inputs(), tr("Reading"))):
        if isinstance(item, LeftOut):
            result.left_out.append(item)
            continue
        articles.add(number, item)
        has_nameless_authors |= item.is_html and "author_id" in item.fields
        if item.placement and item.placement.profile:
            result.profile_pages[item.placement.profile] += 1
    if has_nameless_authors:
        note(HIDDEN_AUTHORS)
    # Pages are too large to keep, so the few that need a second look are read again.
    paths = articles.misplaced()
    for number, page in zip(range(max(paths, default=-1) + 1), inputs(), strict=False):
        again = clean(page, usual_path=paths[number]) if number in paths else None
        if isinstance(again, Article) and again.kept:
            articles.replace(number, again)
    result.learn_sites(articles.templates)


def _check_profiles_matched(profiles: list[SiteProfile], result: BuildResult) -> None:
    if profiles and not any(result.profile_pages[profile.name] for profile in profiles):
        first = profiles[0]
        raise SrstyloError(
            "{name}: the profile matched no page; check its body ({body}), and its sign and hosts "
            "if it has them",
            name=first.name,
            body=first.body,
        )


def _documents(
    articles: ArticleCollection, result: BuildResult, write_row: Callable[[Iterable[str]], None]
) -> Iterator[Document]:
    """The articles that stay. Meanwhile all that goes is put on record."""
    write_row([tr("Article"), tr("Reason"), tr("Paragraph")])
    for article, outcome in articles.outcomes():
        if isinstance(outcome, Document):
            result.count(outcome, article)
            yield outcome
        else:
            result.left_out.append(outcome)
        if isinstance(outcome, Document) or not article.kept:
            name = outcome.id if isinstance(outcome, Document) else article.id
            for paragraph in article.paragraphs:
                if paragraph.cut:
                    write_row([name, tr(paragraph.cut), paragraph.text])


@contextmanager
def _csv_rows(path: Path, inputs: list[PathLike]) -> Iterator[Callable[[Iterable[str]], None]]:
    """A CSV for Excel, written a row at a time, since it may be as large as the corpus."""
    with (
        whole_output(path, inputs) as draft,
        draft.open("w", encoding="utf-8-sig", errors="replace", newline="") as file,
    ):
        writer = csv.writer(file, delimiter=(locale := running_locale()).list_separator)
        yield lambda row: writer.writerow(escape_formula(locale.text(cell)) for cell in row)
