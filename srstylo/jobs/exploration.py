"""Which texts are alike, and what sets groups apart?"""

from dataclasses import replace
from pathlib import Path
from typing import Any

from srstylo.errors import SrstyloError
from srstylo.jobs.fields import Choice, CorpusChoice, Field, Flag, Number, Numbers, Texts
from srstylo.jobs.job import Job
from srstylo.jobs.outputs import Destination, Output, output_field, save_matrix
from srstylo.jobs.shared import COLUMNS, EXAMPLES, corpus_field, reading_fields
from srstylo.messages import tr

_WORD_UNITS = {
    "words": tr("Words"),
    "lemmas": tr("Lemmas"),
    "stems": tr("Stems"),
    "syllables": tr("Syllables"),
}
_FEATURES = Choice(
    "features",
    tr("What to count"),
    help="words, lemmas, stems, pos, syllables, chars, plain (characters without typography), "
    "bytes or a plug-in.",
    choices=_WORD_UNITS,
    folded=True,
)
_N = Number("n", tr("Length of the n-grams"), folded=True)
_STRATEGY = Choice("strategy", help="The syllabifier, as for `syllabify`.")
_MEASURE = Choice(
    "measure",
    tr("Distance"),
    help="burrows, cosine, eder, minmax or a plug-in.",
    choices={
        "cosine": tr("Cosine Delta"),
        "burrows": tr("Burrows's Delta"),
        "eder": tr("Eder's Delta"),
        "minmax": tr("Min-max"),
    },
    folded=True,
)
_CULLING = Number(
    "culling",
    help="Keep only the features that this percentage of the texts have.",
    metavar="PERCENT",
    whole=False,
)
_SLICE_SIZE = Field(
    "slice_size",
    tr("Cut the texts into slices"),
    tr("A size, such as 20kB."),
    metavar="SIZE",
    folded=True,
)
_FOLD = Flag(
    "fold",
    tr("Ignore diacritics"),
    folded=True,
    help="Ignore diacritics in all texts if some have lost theirs.",
    negatable=True,
)


def _check_network_name(path: str) -> None:
    if Path(path).suffix.lower() != ".gexf":
        raise SrstyloError("{path}: for Gephi, give a name that ends in .gexf", path=path)


def _check_table_name(path: str) -> None:
    if Path(path).suffix.lower() == ".xls":
        raise SrstyloError("{output}: for Excel, give a name that ends in .xlsx", output=path)


def _save_table(table: Any, to: Destination) -> None:
    save_matrix(table, to, table.to_csv if to.path.lower().endswith(".csv") else table.to_stylo)


EXPLORE = Job(
    name="explore",
    function="srstylo:explore",
    help="""Show which texts resemble each other: neighbours, trees and maps.

    Authors are optional. Add --report explore.html to see the figures.
    """,
    topic="exploration",
    title=tr("Trees and maps"),
    summary=tr(
        "Draws which texts resemble each other, and says how far the picture can be trusted."
    ),
    button=tr("Draw the picture"),
    fields=[
        corpus_field(
            tr("Authors are optional. Where they are known, they give the colours."), repeated=True
        ),
        CorpusChoice("by", tr("Colour by"), help="The field to colour by."),
        replace(_FEATURES, choices={"plain": tr("Groups of letters"), **_WORD_UNITS}),
        replace(_N, help="Length of the n-grams: by default 4 for characters, otherwise 1."),
        _STRATEGY,
        Numbers(
            "size",
            tr("How many of the commonest features"),
            help="How many of the commonest features to use, or a number for each tree of the "
            "consensus, as in 100-1000:100.",
            folded=True,
        ),
        _MEASURE,
        _CULLING,
        _SLICE_SIZE,
        Choice("linkage", help="average, ward, complete or single."),
        _FOLD,
        Output(
            "newick",
            help="Also save the dendrogram as Newick.",
            save=lambda result, to: result.to_newick(to.path),
        ),
        Output(
            "consensus",
            help="Also save the consensus tree as Newick.",
            save=lambda result, to: result.to_newick(to.path, consensus=True),
        ),
        Output(
            "network",
            help="Also save the network for Gephi.",
            metavar="FILE.gexf",
            save=lambda result, to: result.to_gexf(to.path),
            check_name=_check_network_name,
        ),
        *reading_fields(),
    ],
    example={"corpus": COLUMNS},
    is_parallel=True,
)

CONTRAST = Job(
    name="contrast",
    function="srstylo:contrast",
    help="""List the words that each side prefers and avoids.

    The sides are the corpora A and B, or the groups that a field makes in A.
    """,
    topic="exploration",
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
            "sides",
            tr("One author"),
            against=tr("Against another, or else the rest"),
            help="A value of the field to set against the rest. Give it twice to compare two.",
            metavar="VALUE",
            repeated=True,
            of="a",
            among="authors",
            only_with=("b", ""),
        ),
        CorpusChoice(
            "by",
            tr("Or divide by a column"),
            help="The field that divides A, if not the author.",
            of="a",
            only_with=("b", ""),
        ),
        _FEATURES,
        _N,
        _STRATEGY,
        Number(
            "segment",
            tr("Words in a segment"),
            folded=True,
            help="Words in a segment for Zeta: by default up to 2000.",
        ),
        Number("top", tr("Words in each list"), folded=True),
        Flag(
            "keep_all", tr("Also list names, and words from too few authors or works"), folded=True
        ),
        _FOLD,
        *reading_fields(),
    ],
    example={"a": COLUMNS, "sides": "Satirist"},
)

CONCORDANCE = Job(
    name="concordance",
    function="srstylo:concordance",
    help="""Show a word or a phrase in its contexts, with rates by author.

    WORD is found in both scripts and in any case. In it, * stands for any letters and | for "or".
    """,
    topic="exploration",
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
            metavar="WORD",
            positional=True,
            required=True,
        ),
        Flag("regex", help="WORD is a regular expression."),
        CorpusChoice("by", tr("Count by"), help="The field to give rates by."),
        Number("context", tr("Characters on each side"), folded=True),
        Number(
            "limit",
            tr("The most lines to show"),
            help="The most lines to show; 0 shows all.",
            folded=True,
        ),
        Choice(
            "sort",
            tr("Order of the lines"),
            help="text, left, match or right.",
            metavar="ORDER",
            choices={
                "text": tr("As in the texts"),
                "left": tr("By the words before"),
                "match": tr("By the word found"),
                "right": tr("By the words after"),
            },
        ),
        Flag("fold", tr("Match with or without diacritics"), folded=True),
        *reading_fields(),
    ],
    example={"corpus": COLUMNS, "query": "cen*"},
)

REUSE = Job(
    name="reuse",
    function="srstylo:reuse",
    help="""Find the passages that come from another text.

    They are looked for in SOURCES, or else in the other texts of CORPUS. Where dates are known, the
    earlier text is the source. Add --report reuse.html to see the two side by side.
    """,
    topic="exploration",
    title=tr("Who copied from whom"),
    summary=tr("Finds the passages that texts share, and shows them side by side."),
    button=tr("Find the passages"),
    fields=[
        corpus_field(tr("With dates, the earlier text is taken for the source.")),
        Texts(
            "sources",
            tr("Possible sources"),
            tr("Leave it empty to compare the texts with each other."),
            positional=True,
        ),
        Number(
            "shortest",
            tr("Fewest words in common"),
            help="About the fewest words that a passage has in common with its source.",
            metavar="WORDS",
            folded=True,
        ),
        *reading_fields(),
    ],
    example={"corpus": (tr("Example news"), EXAMPLES / "news.jsonl")},
)

_TABLE_FIELDS = [
    corpus_field(),
    output_field(
        "The file to write: .csv, .xlsx, .docx or .tex, or any other name for stylo's format.",
        save=_save_table,
        check_name=_check_table_name,
    ),
    _FEATURES,
    _N,
    _STRATEGY,
    Number("size", help="How many of the commonest to keep."),
    _CULLING,
    _SLICE_SIZE,
    _FOLD,
]

FREQUENCIES = Job(
    name="frequencies",
    function="srstylo:frequencies",
    help="Export each text's commonest words or n-grams.",
    fields=[*_TABLE_FIELDS, *reading_fields()],
    has_tables=False,
)

DISTANCES = Job(
    name="distances",
    function="srstylo:distances",
    help="Export Delta between every two texts.",
    fields=[*_TABLE_FIELDS, _MEASURE, *reading_fields()],
    has_tables=False,
)
