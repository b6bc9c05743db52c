"""Which texts are alike, and what sets groups apart?"""

from typing import TYPE_CHECKING

from srstylo.messages import tr
from srstylo.ui.fields import Choice, CorpusChoice, Field, Flag, Number, Texts
from srstylo.ui.jobs import Job, Topic
from srstylo.ui.runs import Run
from srstylo.ui.topics.shared import COLUMNS, WHERE, by_field, corpus_field
from srstylo.ui.workspace import Workspace

if TYPE_CHECKING:
    from srstylo.exploration.results import Exploration

_WORD_FEATURES = {"lemmas": tr("Lemmas"), "stems": tr("Stems"), "syllables": tr("Syllables")}
_MEASURES = {
    "": tr("Cosine Delta"),
    "burrows": tr("Burrows's Delta"),
    "eder": tr("Eder's Delta"),
    "minmax": tr("Min-max"),
}
_N = Number("n", tr("Length of the n-grams"), folded=True)


def _save_for_other_programs(run: Run, result: "Exploration", _workspace: Workspace) -> None:
    run.files.mkdir()
    result.to_newick(run.files / "tree.newick")
    result.to_gexf(run.files / "network.gexf")


_EXPLORE = Job(
    name="explore",
    function="srstylo:explore",
    title=tr("Trees and maps"),
    summary=tr(
        "Draws which texts resemble each other, and says how far the picture can be trusted."
    ),
    button=tr("Draw the picture"),
    fields=[
        corpus_field(tr("Authors are optional. Where they are known, they give the colours.")),
        by_field(tr("Colour by")),
        Choice(
            "features",
            tr("What to count"),
            choices=lambda: {"": tr("Groups of letters"), "words": tr("Words"), **_WORD_FEATURES},
            folded=True,
        ),
        _N,
        Number("size", tr("How many of the commonest features"), placeholder="5000", folded=True),
        Choice("measure", tr("Distance"), choices=lambda: _MEASURES, folded=True),
        Field(
            "slice_size", tr("Cut the texts into slices"), tr("A size, such as 20kB."), folded=True
        ),
        WHERE,
    ],
    example={"corpus": COLUMNS},
    finish=_save_for_other_programs,
)

_CONTRAST = Job(
    name="contrast",
    function="srstylo:contrast",
    title=tr("What sets groups apart"),
    summary=tr("Lists the words that each side prefers and avoids."),
    button=tr("Compare the sides"),
    fields=[
        corpus_field(tr("One side, or both if an author or a column divides them."), "a"),
        Texts(
            "b",
            tr("The other side"),
            tr("Leave it empty to divide the first corpus."),
            positional=True,
        ),
        CorpusChoice(
            "sides", tr("One author against the rest"), of="a", among="authors", placeholder="–"
        ),
        CorpusChoice("by", tr("Or divide by a column"), of="a", placeholder="–"),
        Choice(
            "features",
            tr("What to count"),
            choices=lambda: {"": tr("Words"), **_WORD_FEATURES},
            folded=True,
        ),
        _N,
        Number("top", tr("Words in each list"), placeholder="25", folded=True),
        Flag(
            "keep_all", tr("Also list names, and words from too few authors or works"), folded=True
        ),
        WHERE,
    ],
    example={"a": COLUMNS, "sides": "Satirist"},
)

_CONCORDANCE = Job(
    name="concordance",
    function="srstylo:concordance",
    title=tr("A word in its contexts"),
    summary=tr(
        "Finds a word or a phrase in both scripts, and shows how often each author uses it."
    ),
    button=tr("Find the word"),
    fields=[
        corpus_field(tr("The texts to search.")),
        Field(
            "query",
            tr("Word or phrase"),
            tr("A star stands for any letters: kuć* finds kuća and kućni."),
            positional=True,
            required=True,
        ),
        by_field(tr("Count by")),
        Number("context", tr("Characters on each side"), placeholder="50", folded=True),
        Number("limit", tr("The most lines to show"), placeholder="200", folded=True),
        Flag("fold", tr("Match with or without diacritics"), folded=True),
        WHERE,
    ],
    example={"corpus": COLUMNS, "query": "cen*"},
)

EXPLORATION = Topic(
    title=tr("Which texts are alike?"),
    summary=tr("Draw a tree and a map of a corpus, and find the words that set groups apart."),
    picture="pictures/exploration.html",
    jobs=[_EXPLORE, _CONTRAST, _CONCORDANCE],
    place=30,
)
