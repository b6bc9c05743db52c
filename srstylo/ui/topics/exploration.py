"""Which texts are alike, and what sets groups apart?"""

from typing import TYPE_CHECKING

from srstylo.ui.fields import Choice, CorpusChoice, Field, Flag, Number, Texts
from srstylo.ui.jobs import Job, Topic
from srstylo.ui.runs import Run
from srstylo.ui.topics.shared import COLUMNS, WHERE, by_field, corpus_field
from srstylo.ui.workspace import Workspace

if TYPE_CHECKING:
    from srstylo.exploration.results import Exploration

_WORD_FEATURES = {"lemmas": "Lemmas", "stems": "Stems", "syllables": "Syllables"}
_MEASURES = {
    "": "Cosine Delta",
    "burrows": "Burrows's Delta",
    "eder": "Eder's Delta",
    "minmax": "Min-max",
}
_N = Number("n", "Length of the n-grams", folded=True)


def _save_for_other_programs(run: Run, result: "Exploration", _workspace: Workspace) -> None:
    run.files.mkdir()
    result.to_newick(run.files / "tree.newick")
    result.to_gexf(run.files / "network.gexf")


_EXPLORE = Job(
    name="explore",
    function="srstylo:explore",
    title="Trees and maps",
    summary="Draws which texts resemble each other, and says how far the picture can be trusted.",
    button="Draw the picture",
    fields=[
        corpus_field("Authors are optional. Where they are known, they give the colours."),
        by_field("Colour by"),
        Choice(
            "features",
            "What to count",
            choices=lambda: {"": "Groups of letters", "words": "Words", **_WORD_FEATURES},
            folded=True,
        ),
        _N,
        Number("size", "How many of the commonest features", placeholder="5000", folded=True),
        Choice("measure", "Distance", choices=lambda: _MEASURES, folded=True),
        Field("slice_size", "Cut the texts into slices", "A size, such as 20kB.", folded=True),
        WHERE,
    ],
    example={"corpus": COLUMNS},
    finish=_save_for_other_programs,
)

_CONTRAST = Job(
    name="contrast",
    function="srstylo:contrast",
    title="What sets groups apart",
    summary="Lists the words that each side prefers and avoids.",
    button="Compare the sides",
    fields=[
        corpus_field("One side, or both if an author or a column divides them.", "a"),
        Texts("b", "The other side", "Leave it empty to divide the first corpus.", positional=True),
        CorpusChoice(
            "sides", "One author against the rest", of="a", among="authors", placeholder="–"
        ),
        CorpusChoice("by", "Or divide by a column", of="a", placeholder="–"),
        Choice(
            "features",
            "What to count",
            choices=lambda: {"": "Words", **_WORD_FEATURES},
            folded=True,
        ),
        _N,
        Number("top", "Words in each list", placeholder="25", folded=True),
        Flag("keep_all", "Also list names, and words from too few authors or works", folded=True),
        WHERE,
    ],
    example={"a": COLUMNS, "sides": "Satirist"},
)

_CONCORDANCE = Job(
    name="concordance",
    function="srstylo:concordance",
    title="A word in its contexts",
    summary="Finds a word or a phrase in both scripts, and shows how often each author uses it.",
    button="Find the word",
    fields=[
        corpus_field("The texts to search."),
        Field(
            "query",
            "Word or phrase",
            "A star stands for any letters: kuć* finds kuća and kućni.",
            positional=True,
            required=True,
        ),
        by_field("Count by"),
        Number("context", "Characters on each side", placeholder="50", folded=True),
        Number("limit", "The most lines to show", placeholder="200", folded=True),
        Flag("fold", "Match with or without diacritics", folded=True),
        WHERE,
    ],
    example={"corpus": COLUMNS, "query": "cen*"},
)

EXPLORATION = Topic(
    title="Which texts are alike?",
    summary="Draw a tree and a map of a corpus, and find the words that set groups apart.",
    picture="pictures/exploration.html",
    jobs=[_EXPLORE, _CONTRAST, _CONCORDANCE],
    place=30,
)
