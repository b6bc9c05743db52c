"""`--report` and `--figures`, for every command whose result is worth a page."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from srstylo.cli.output import as_flag, chosen_locale
from srstylo.messages import tr
from srstylo.report.locales import options_spelt

if TYPE_CHECKING:
    from srstylo.tables import Result


@dataclass
class Reports:
    """The files that the user asked for. Call `check` before the work and `write` after it."""

    page: str | None
    figures: str | None
    inputs: list[str] = field(default_factory=list)

    def check(self, *inputs: str | None) -> None:
        from srstylo.files import check_output

        self.inputs = [path for path in inputs if path]
        for output in filter(None, [self.page, self.figures]):
            check_output(output, self.inputs)
        if self.page:
            from srstylo.report.pages import check_page_name

            check_page_name(self.page)
        if self.figures and Path(self.figures).is_file():
            raise click.UsageError(
                tr("{figures} is a file; give --figures a new folder", figures=self.figures)
            )
        if self.page and self.figures and Path(self.page).resolve() == Path(self.figures).resolve():
            raise click.UsageError(tr("--report and --figures need different names"))

    @options_spelt(as_flag)
    def write(self, result: "Result") -> None:
        if not (self.page or self.figures):
            return
        from srstylo.report.pages import save_figures, write_report

        # The folder first, while it is empty: the page may be meant to go into it.
        if self.figures:
            save_figures(result, self.figures, self.inputs, locale=chosen_locale().name)
        if self.page:
            write_report(result, self.page, self.inputs, locale=chosen_locale().name)


def report_options(command: Callable[..., None]) -> Callable[..., None]:
    """Hand the command one `reports` argument."""

    @click.option("--report", metavar="FILE.html", help="Also write one page with plots.")
    @click.option(
        "--figures", metavar="FOLDER", help="Also save plots (SVG, PDF) and all the tables."
    )
    @wraps(command)
    def with_reports(*context: Any, report: str | None, figures: str | None, **rest: Any) -> None:
        command(*context, reports=Reports(report, figures), **rest)

    return with_reports
