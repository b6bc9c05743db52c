"""A result as one self-contained HTML page, or as figures and tables for a paper."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from srstylo.errors import SrstyloError
from srstylo.files import PathLike, whole_output
from srstylo.messages import joined, tr
from srstylo.progress import track
from srstylo.report.layout import Highlight, Prose, Report, Section, SideBySide, report_of
from srstylo.report.locales import Locale
from srstylo.report.panels import panels
from srstylo.report.plots import Plot
from srstylo.report.saving import PICTURES, file_stem, fill_folder
from srstylo.tables import Result, Table

_ROOM = 100  # characters of a table across the page


def write_report(
    result: Result, path: PathLike, inputs: Iterable[PathLike] = (), *, locale: str = "en"
) -> None:
    """Write a result as one HTML page that needs no other file and no network.

    Args:
        result: What a job such as `attribute`, `evaluate` or `compare` returned.
        path: The page's file, whose name ends in .html.
        inputs: Files that must not be overwritten.
        locale: "en", or "sr-Latn" or "sr-Cyrl" for Serbian with decimal commas.
    """
    with whole_output(path, inputs) as draft:
        check_page_name(path)
        draft.write_text(render_report(result, locale), "utf-8", errors="backslashreplace")


def render_report(result: Result, locale: str = "en") -> str:
    """The HTML of the page that `write_report` writes."""
    wording = Locale(locale)
    page = localised(report_of(result), wording)
    plots = [item for part in page.sections for item in part.shown if isinstance(item, Plot)]
    drawings = {id(plot): _inline_svg(plot, wording) for plot in track(plots, tr("Drawing"))}
    templates = Environment(
        loader=PackageLoader("srstylo.report", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        extensions=["jinja2.ext.i18n"],
    )
    templates.tests["table"] = lambda item: isinstance(item, Table)
    templates.tests["prose"] = lambda item: isinstance(item, Prose)
    templates.tests["side_by_side"] = lambda item: isinstance(item, SideBySide)
    templates.filters["svg"] = lambda plot: drawings[id(plot)]
    templates.filters["panels"] = partial(panels, room=_ROOM)
    templates.globals["gettext"] = lambda english: wording.text(tr(english))
    return templates.get_template("page.html").render(
        page=page, signature=result.signature, locale=locale
    )


def check_page_name(path: PathLike) -> None:
    """After a `--report` whose name was forgotten, the next argument must not be overwritten."""
    if Path(path).suffix.lower() not in (".html", ".htm"):
        raise SrstyloError(
            "{path}: a report is a web page; give it a name that ends in .html", path=path
        )


def save_figures(
    result: Result, folder: PathLike, inputs: Iterable[PathLike] = (), *, locale: str = "en"
) -> dict[str, str]:
    """Save every plot of a result as PNG, SVG and PDF, and its tables as CSV, LaTeX, Word and XLSX.

    Args:
        result: What a job such as `attribute`, `evaluate` or `compare` returned.
        folder: A new or empty folder.
        inputs: Files that must not be overwritten.
        locale: "en", or "sr-Latn" or "sr-Cyrl" for Serbian with decimal commas.

    Returns:
        The title of each plot, by the name of its files without their ending.
    """
    wording, report = Locale(locale), report_of(result)
    placed = [(item, part) for part in report.sections for item in [*part.shown, *part.collapsed]]
    saved = [item for item, _ in placed if isinstance(item, Plot | Table)]
    own = result.tables()
    saved += [table for table in own if table not in saved]
    # A table that is cut only to fit the report is saved once, whole.
    saved = [item for item in saved if item in own or not _is_cut(item, saved)]
    named = {
        file_stem(number, f"{item.title} first rows" if _is_cut(item, saved) else item.title): item
        for number, item in enumerate(saved, 1)
    }
    plots = {stem: item for stem, item in named.items() if isinstance(item, Plot)}
    with whole_output(folder, inputs) as draft:
        draft.mkdir()
        for stem, plot in track(plots.items(), tr("Drawing")):
            for kind, content in zip(PICTURES, plot.render(*PICTURES, locale=wording), strict=True):
                (draft / f"{stem}.{kind}").write_bytes(content)
        tables = {stem: item for stem, item in named.items() if isinstance(item, Table)}
        fill_folder(draft, tables, result, wording, report.summary)
    # A plot that comes again for each text is told apart by its section.
    uses, sections = Counter(plot.title for plot in plots.values()), {id(a): b for a, b in placed}
    return {
        stem: wording.text(
            joined([sections[id(plot)].title, plot.title], " – ")
            if uses[plot.title] > 1
            else plot.title
        )
        for stem, plot in plots.items()
    }


def _is_cut(item: object, among: Iterable[object]) -> bool:
    return isinstance(item, Table) and item.is_head_of(among)


def localised(report: Report, locale: Locale) -> Report:
    """The report in a locale, but for what is inside its plots, which `Plot.render` translates."""

    def shown(item: Any) -> Any:
        if isinstance(item, Table):
            return locale.table(item)
        if isinstance(item, SideBySide):
            item = replace(item, sides=[*map(shown, item.sides)])
        if isinstance(item, Prose):
            passages = [(locale.text(text), strength) for text, strength in item.passages]
            item = replace(item, passages=passages)
        return replace(item, title=locale.text(item.title), caption=locale.text(item.caption))

    def folded(table: Table, section: Section) -> Table:
        if any(_is_cut(item, [table]) for item in section.shown):
            table = replace(table, title=tr("{title}: the whole table", title=table.title))
        return locale.table(table)

    sections = [
        Section(
            locale.text(section.title),
            locale.text(section.text),
            [shown(item) for item in section.shown],
            [folded(table, section) for table in section.collapsed],
        )
        for section in report.sections
    ]
    return Report(
        locale.text(report.title),
        sections,
        locale.text(report.summary),
        [Highlight(*map(locale.text, one)) for one in report.highlights],
        [locale.text(note) for note in report.notes],
    )


def _inline_svg(plot: Plot, locale: Locale) -> str:
    """The drawing without its XML preamble, and without ids that a second plot would repeat."""
    [svg] = map(bytes.decode, plot.render("svg", locale=locale))
    return re.sub(r'<g id="[^"]*"', "<g", svg[svg.index("<svg") :])
