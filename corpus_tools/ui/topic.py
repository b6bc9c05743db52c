"""Preparing a newspaper corpus, as a topic of the page."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from corpus_tools import jobs
from corpus_tools.ui import bylines
from corpus_tools.ui.made_corpora import keep_build, keep_corpus
from srstylo.messages import tr
from srstylo.ui.jobs import Topic
from srstylo.ui.runs import Run
from srstylo.ui.workspace import Workspace

if TYPE_CHECKING:
    from corpus_tools.build.result import BuildResult

_PANEL = "newspapers/panel.html"


def _keep_corpus(run: Run, _result: Any, workspace: Workspace) -> None:
    keep_corpus(run, workspace)


def _keep_build(run: Run, result: "BuildResult", workspace: Workspace) -> None:
    earlier = workspace.runs.find(run.earlier)
    keep_build(run, earlier, workspace)
    bylines.keep_suggestions(run, result, earlier)


NEWSPAPERS = Topic(
    title=tr("Prepare a newspaper corpus"),
    summary=tr("Turn saved pages into clean articles with authors, and settle who is who."),
    picture="newspapers/picture.html",
    jobs=[
        replace(jobs.BUILD, finish=_keep_build, panel=_PANEL),
        jobs.STATS,
        replace(jobs.SELECT, finish=_keep_corpus, panel=_PANEL),
        replace(jobs.EXPORT, panel="newspapers/exported.html"),
        replace(jobs.DOWNLOAD, finish=_keep_corpus, panel=_PANEL),
    ],
    blueprint=bylines.screens,
    place=50,
)
