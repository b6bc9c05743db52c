"""Preparing a newspaper corpus, as a topic of the page."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from corpus_tools.ui import bylines
from srstylo.corpus.loading import read_corpus
from srstylo.messages import tr
from srstylo.ui.fields import Field, Files, Flag, Number, Switch, Texts
from srstylo.ui.jobs import SAMPLE, Job, Topic, Values
from srstylo.ui.runs import Run
from srstylo.ui.workspace import Workspace

if TYPE_CHECKING:
    from corpus_tools.build.result import BuildResult

_CORPUS = Texts("corpus", tr("Texts"), positional=True, required=True)
_COLUMNS = (tr("Example columns"), SAMPLE / "known")
_EXPORT_FORMATS = {
    "xlsx": "Excel",
    "csv": "CSV",
    "tei": "TEI",
    "conllu": "CoNLL-U",
    "vertical": tr("Sketch Engine"),
    "folders": tr("A folder for each author"),
}
_EXPORT_ENDINGS = {"tei": ".xml", "vertical": ".vert", "folders": ""}


def _keep_corpus(run: Run, _result: Any, workspace: Workspace) -> None:
    written = run.files / str(run.output)
    run.kept["corpus"] = workspace.corpora.adopt(written.stem, written)


def _keep_build(run: Run, result: "BuildResult", workspace: Workspace) -> None:
    _keep_corpus(run, result, workspace)
    bylines.keep_suggestions(run, result)


def _keep_novels(run: Run, _result: Any, workspace: Workspace) -> None:
    novels = read_corpus(run.files / str(run.output))
    run.kept["corpus"] = workspace.corpora.holding(tr("ELTeC-srp"), novels)


def _export_name(values: Values) -> str:
    return values["corpus"].stem + _EXPORT_ENDINGS.get(values["to"], f".{values['to']}")


_BUILD = Job(
    name="build",
    command="corpus build",
    function="corpus_tools:build",
    title=tr("From pages to a corpus"),
    summary=tr("Takes each article's text, byline and date, and leaves out copies and clutter."),
    button=tr("Build the corpus"),
    fields=[
        Files(
            "sources",
            tr("Saved pages"),
            tr("Pages saved from a browser, a web archive, or a spreadsheet of articles."),
            positional=True,
            required=True,
            many=True,
        ),
        Flag("drop_quotes", tr("Take long quotations out of the texts"), folded=True),
        Field("author_column", tr("Column with the author"), folded=True),
        Field("text_column", tr("Column with the text"), folded=True),
        Files(
            "aliases",
            tr("Who is who"),
            tr("A file of lines such as M. I. = Marko Ilić."),
            folded=True,
        ),
        Files("profile", tr("A site's own selectors"), tr("A TOML file."), folded=True),
    ],
    example={"sources": Path(__file__).parent / "novine"},
    output=lambda values: f"{values['sources'].stem}.jsonl",
    finish=_keep_build,
    panel="newspapers/panel.html",
)

_STATS = Job(
    name="stats",
    command="corpus stats",
    function="corpus_tools:stats",
    title=tr("Count by author"),
    summary=tr("Shows how much each author has, and what besides style might tell them apart."),
    button=tr("Count by author"),
    fields=[_CORPUS],
    example={"corpus": _COLUMNS},
)

_SELECT = Job(
    name="select",
    command="corpus select",
    function="corpus_tools:select",
    title=tr("Select writers"),
    summary=tr("Chooses the writers who have enough text in one section and one period."),
    button=tr("Select writers"),
    fields=[
        _CORPUS,
        Field("size", tr("Text for each writer"), tr("A size, such as 20kB."), placeholder="100kB"),
        Field(
            "section", tr("Section"), tr("By default, the one with the most writers."), folded=True
        ),
        Number("days", tr("The longest period, in days"), placeholder="365", folded=True),
        Number("seed", tr("Seed of the random draw"), placeholder="0", folded=True),
    ],
    example={"corpus": _COLUMNS, "size": "1kB"},
    output=lambda values: f"{values['corpus'].stem}.jsonl",
    finish=_keep_corpus,
    panel="newspapers/panel.html",
)

_EXPORT = Job(
    name="export",
    command="corpus export",
    function="corpus_tools:export",
    title=tr("Export"),
    summary=tr("Writes a corpus in a form that other programs read."),
    button=tr("Export"),
    fields=[_CORPUS, Switch("to", tr("Format"), choices=lambda: _EXPORT_FORMATS, required=True)],
    example={"corpus": _COLUMNS, "to": "xlsx"},
    output=_export_name,
    panel="newspapers/exported.html",
    has_report=False,
)

_DOWNLOAD = Job(
    name="download",
    command="corpus download",
    function="corpus_tools:download",
    title=tr("Get public texts"),
    summary=tr("srstylo can fetch 100 Serbian novels (51 MB) from the internet, to compare with."),
    button=tr("Get public texts"),
    fields=[
        Switch(
            "name",
            tr("Corpus"),
            choices=lambda: {"eltec-srp": tr("ELTeC-srp")},
            positional=True,
            required=True,
        )
    ],
    output=lambda values: values["name"],
    finish=_keep_novels,
    panel="newspapers/panel.html",
    is_remedy=True,
)

NEWSPAPERS = Topic(
    title=tr("Prepare a newspaper corpus"),
    summary=tr("Turn saved pages into clean articles with authors, and settle who is who."),
    picture="newspapers/picture.html",
    jobs=[_BUILD, _STATS, _SELECT, _EXPORT, _DOWNLOAD],
    blueprint=bylines.screens,
    place=50,
)
