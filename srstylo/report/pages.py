"""A result as one self-contained HTML page, or as figures and tables for a paper."""

import re
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from jinja2 import Environment, PackageLoader, StrictUndefined

from srstylo.errors import SrstyloError
from srstylo.files import PathLike, whole_output
from srstylo.report.layout import Prose, Report, layout
from srstylo.report.plots import Plot
from srstylo.tables import Result, Table


def write_report(result: Result, path: PathLike, inputs: Iterable[PathLike] = ()) -> None:
    """Write a result as one HTML page that needs no other file and no network.

    Args:
        result: What a job such as `attribute`, `evaluate` or `compare` returned.
        path: The page's file, whose name ends in .html.
        inputs: Files that must not be overwritten.
    """
    templates = Environment(
        loader=PackageLoader("srstylo.report", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.tests["table"] = lambda item: isinstance(item, Table)
    templates.tests["prose"] = lambda item: isinstance(item, Prose)
    templates.filters["svg"] = _inline_svg
    with whole_output(path, inputs) as draft:
        check_page_name(path)
        html = templates.get_template("page.html").render(
            page=_report(result), signature=result.signature
        )
        draft.write_text(html, "utf-8", errors="backslashreplace")


def check_page_name(path: PathLike) -> None:
    """After a `--report` whose name was forgotten, the next argument must not be overwritten."""
    if Path(path).suffix.lower() not in (".html", ".htm"):
        raise SrstyloError(f"{path}: a report is a web page; give it a name that ends in .html")


def save_figures(result: Result, folder: PathLike, inputs: Iterable[PathLike] = ()) -> None:
    """Save every plot of a result as SVG and PDF, and every table as CSV.

    Args:
        result: What a job such as `attribute`, `evaluate` or `compare` returned.
        folder: A new or empty folder.
        inputs: Files that must not be overwritten.
    """
    items = [item for part in _report(result).sections for item in [*part.shown, *part.collapsed]]
    saved = [item for item in items if not isinstance(item, Prose)]
    with whole_output(folder, inputs) as draft:
        draft.mkdir()
        for number, item in enumerate(saved, 1):
            words = re.findall(r"[a-z0-9]+", item.title.lower().replace("'", ""))
            name = "-".join([f"{number:02}", *words])[:60]
            if isinstance(item, Table):
                item.to_csv(draft / f"{name}.csv")
            else:
                for kind, content in zip(["svg", "pdf"], item.render("svg", "pdf"), strict=True):
                    (draft / f"{name}.{kind}").write_bytes(content)
        (draft / "signature.txt").write_text(f"{result.signature}\n", "utf-8")


def _report(result: Result) -> Report:
    # Any module of this package may register a layout.
    for module in iter_modules([str(Path(__file__).parent)]):
        import_module(f"srstylo.report.{module.name}")
    return layout(result)


def _inline_svg(plot: Plot) -> str:
    """The drawing without its XML preamble, and without ids that a second plot would repeat."""
    [svg] = map(bytes.decode, plot.render("svg"))
    return re.sub(r'<g id="[^"]*"', "<g", svg[svg.index("<svg") :])
