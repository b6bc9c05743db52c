"""The questions of the first screen. A job is listed here only if the page does more for it."""

from dataclasses import replace
from typing import TYPE_CHECKING

from srstylo.jobs import jobs
from srstylo.messages import tr
from srstylo.ui.gold_lists import keep_words
from srstylo.ui.jobs import Topic
from srstylo.ui.runs import Run
from srstylo.ui.views import gold
from srstylo.ui.workspace import Workspace
from srstylo.ui.written_text import keep_repairs, keep_respellings

if TYPE_CHECKING:
    from srstylo.exploration.results import Exploration


def _save_for_other_programs(run: Run, result: "Exploration", _workspace: Workspace) -> None:
    run.files.mkdir()
    result.to_newick(run.files / "tree.newick")
    result.to_gexf(run.files / "network.gexf")


ATTRIBUTION = Topic(
    title=tr("Who wrote this?"),
    summary=tr("Compare a disputed text with several possible authors, and see the evidence."),
    picture="pictures/attribution.html",
    place=10,
)

VERIFICATION = Topic(
    title=tr("Did this author write it?"),
    summary=tr("Weigh the evidence for and against one suspected author, beside other writers."),
    picture="pictures/verification.html",
    place=20,
)

EXPLORATION = Topic(
    title=tr("Which texts are alike?"),
    summary=tr("Draw a tree and a map of a corpus, and find the words that set groups apart."),
    picture="pictures/exploration.html",
    jobs=[replace(jobs["explore"], finish=_save_for_other_programs)],
    place=30,
)

SYLLABLES = Topic(
    title=tr("How does it divide into syllables?"),
    summary=tr("Divide a text, count its syllables, compare strategies, or find a poem's metre."),
    picture="pictures/syllables.html",
    jobs=[replace(jobs["sample-words"], finish=keep_words, panel="parts/gold_panel.html")],
    blueprint=gold.screens,
    place=40,
)

TEXT = Topic(
    title=tr("Change the script or mend a text"),
    summary=tr("Go between Cyrillic and Latin, restore diacritics, or repair garbled letters."),
    picture="pictures/text.html",
    jobs=[
        replace(jobs["restore"], finish=keep_respellings),
        replace(jobs["normalize"], finish=keep_repairs),
        replace(
            jobs["dictionary"],
            command="dictionary --download",
            function="srstylo:download_dictionary",
            panel="parts/dictionary_panel.html",
        ),
    ],
    place=60,
)
