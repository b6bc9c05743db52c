"""Dividing into syllables, counting them, and comparing strategies."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import srstylo
from srstylo.messages import tr
from srstylo.ui.fields import Choice, Choices, CorpusChoice, Field, Files, Flag, Number, Texts
from srstylo.ui.jobs import EXAMPLES, Job, Topic
from srstylo.ui.topics.shared import COLUMNS, WHERE, corpus_field, labelled
from srstylo.ui.topics.written import WrittenFile, converted, passage_field, text_job
from srstylo.ui.views import gold

if TYPE_CHECKING:
    from srstylo.syllable_studies.sampling import WordSample

_LABELS = {
    "sonorant": tr("School rules (sonorant)"),
    "morphemic": tr("School rules with prefixes (morphemic)"),
    "max-onset": tr("Maximal onset (max-onset)"),
    "sonority": tr("Sonority scale (sonority)"),
    "naive": tr("After every vowel (naive)"),
    "naive-syllabic-r": tr("After every vowel or syllabic r (naive-syllabic-r)"),
    "pyphen": tr("Hyphenation patterns (pyphen)"),
}


def _strategies() -> dict[str, str]:
    """Registered names only: written freely, a strategy may name a file of code to run."""
    from srstylo.syllables.selection import LEARNT

    return labelled((name for name in srstylo.syllabifiers if name != LEARNT), _LABELS)


def syllabify(source: Path, *, output: Path, strategy: str, separator: str = "-") -> WrittenFile:
    chosen = srstylo.Strategy(strategy)
    divide = partial(srstylo.syllabify_text, strategy=chosen, separator=separator)
    return converted(source, output, divide)


def sample_words(corpus: Path, *, output: Path, **options: Any) -> "WordSample":
    sample = srstylo.sample_words(corpus, **options)
    sample.save(output)
    return sample


def _strategies_field(hint: str) -> Choices:
    return Choices("strategy", tr("Strategies"), hint, choices=_strategies, folded=True)


_SCHOOL_RULES_BY_DEFAULT = _strategies_field(tr("If none is ticked, the school rules are used."))

_SYLLABIFY = text_job(
    name="syllabify",
    function=f"{__name__}:syllabify",
    title=tr("Divide into syllables"),
    summary=tr("Divides every word, and leaves the script, capitals and punctuation as they are."),
    button=tr("Divide into syllables"),
    fields=[
        passage_field(flag="--input"),
        Choice("strategy", tr("Strategy"), choices=_strategies, required=True),
        Field("separator", tr("Mark between syllables"), placeholder="-", folded=True),
    ],
    example={"source": EXAMPLES / "verse.txt", "strategy": "sonorant"},
)

_INVENTORY = Job(
    name="inventory",
    function="srstylo:inventory",
    title=tr("Count syllables"),
    summary=tr("Counts syllables, their onsets, codas and shapes, and the lengths of words."),
    button=tr("Count syllables"),
    fields=[
        corpus_field(tr("Any texts, in either script.")),
        CorpusChoice("by", tr("Also count by"), placeholder="–", or_author=True, folded=True),
        Flag("types", tr("Count each distinct word once"), folded=True),
        WHERE,
        _SCHOOL_RULES_BY_DEFAULT,
    ],
    example={"corpus": COLUMNS},
)

_COMPARE = Job(
    name="compare",
    function="srstylo:compare",
    title=tr("Compare strategies"),
    summary=tr(
        "Shows where the ways of dividing differ, and which comes closest to your own list."
    ),
    button=tr("Compare strategies"),
    fields=[
        Texts(
            "corpus",
            tr("Texts"),
            tr("With authors, you also learn whether the strategy matters for finding an author."),
            positional=True,
        ),
        Files(
            "gold",
            tr("A gold list, if you have one"),
            tr(
                "A spreadsheet of words and their right divisions, such as maj-ka. It needs no "
                "texts."
            ),
        ),
        _strategies_field(tr("If none is ticked, all are compared.")),
        Flag("authorship", tr("Leave out the part on authorship"), ticked=False, folded=True),
        Field("gold_column", tr("Column with the divisions"), folded=True),
        WHERE,
    ],
    example={"corpus": COLUMNS},
)

_SAMPLE_WORDS = Job(
    name="sample-words",
    function=f"{__name__}:sample_words",
    title=tr("Make a gold list"),
    summary=tr(
        "Draws words from your texts. You mark their syllables, and the strategies are scored."
    ),
    button=tr("Draw the words"),
    fields=[
        corpus_field(tr("The texts to draw the words from.")),
        Number("size", tr("How many words"), placeholder="200"),
        Flag(
            "disagreements",
            tr("Mostly words on which the strategies disagree"),
            tr("Fewer words then tell the strategies apart."),
        ),
        Flag("types", tr("Count each distinct word once"), folded=True),
        Number("seed", tr("Seed of the random draw"), placeholder="0", folded=True),
        WHERE,
    ],
    example={"corpus": COLUMNS, "size": 12, "disagreements": "on"},
    output=lambda _: "words.xlsx",
    finish=gold.keep_words,
    panel="parts/gold_panel.html",
    has_report=False,
)

_METRE = Job(
    name="metre",
    function="srstylo:metre",
    title=tr("Find the metre"),
    summary=tr("Finds a poem's metre and caesura, and the lines that depart from them."),
    button=tr("Find the metre"),
    fields=[
        Texts(
            "poems",
            tr("Poems"),
            tr("One line of verse on each line."),
            positional=True,
            required=True,
        ),
        _SCHOOL_RULES_BY_DEFAULT,
    ],
    example={"poems": (tr("Example poem"), EXAMPLES / "verse.txt")},
)

SYLLABLES = Topic(
    title=tr("How does it divide into syllables?"),
    summary=tr("Divide a text, count its syllables, compare strategies, or find a poem's metre."),
    picture="pictures/syllables.html",
    jobs=[_SYLLABIFY, _INVENTORY, _COMPARE, _SAMPLE_WORDS, _METRE],
    blueprint=gold.screens,
    place=40,
)
