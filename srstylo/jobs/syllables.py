"""Dividing into syllables, counting them, and comparing strategies."""

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import srstylo
from srstylo.errors import SrstyloError
from srstylo.jobs.fields import (
    Choice,
    Choices,
    CorpusChoice,
    Field,
    Files,
    Flag,
    Mode,
    Number,
    Numbers,
    Texts,
)
from srstylo.jobs.job import Ignored, Job
from srstylo.jobs.outputs import output_field
from srstylo.jobs.shared import COLUMNS, EXAMPLES, FOLDS, corpus_field, labelled, reading_fields
from srstylo.jobs.text_job import TextJob, text_fields
from srstylo.messages import tr
from srstylo.report.locales import Locale

_STRATEGY_HELP = (
    "sonorant, morphemic, max-onset, sonority, naive, naive-syllabic-r, pyphen, learnt:gold=FILE, "
    "a plug-in, FILE.py:function or a file of hyphenation patterns. A label and parameters are "
    "written as in strict=sonority:distance=2."
)
_GRID = "srstylo.syllable_studies.attribution_accuracy:GRID"
_LABELS = {
    "sonorant": tr("School rules (sonorant)"),
    "morphemic": tr("School rules with prefixes (morphemic)"),
    "max-onset": tr("Maximal onset (max-onset)"),
    "sonority": tr("Sonority scale (sonority)"),
    "naive": tr("After every vowel and every r (naive)"),
    "naive-syllabic-r": tr("After every vowel or syllabic r (naive-syllabic-r)"),
    "pyphen": tr("Hyphenation patterns (pyphen)"),
}


def _strategies() -> dict[str, str]:
    """Registered names only: written freely, a strategy may name a file of code to run."""
    from srstylo.syllables.selection import LEARNT

    return labelled((name for name in srstylo.syllabifiers if name != LEARNT), _LABELS)


STRATEGY = Choice(
    "strategy",
    tr("Strategy"),
    help=_STRATEGY_HELP,
    choices=_strategies,
    load=lambda name: srstylo.Strategy(name),
)
_STRATEGIES = Choices(
    "strategy",
    tr("Strategies"),
    tr("If none is ticked, the school rules are used."),
    help=f"{_STRATEGY_HELP} Repeat it or use commas.",
    choices=_strategies,
    folded=True,
)
_ALL_STRATEGIES = replace(
    _STRATEGIES,
    hint=tr("If none is ticked, all are compared."),
    help=f"{_STRATEGIES.help} By default, all that are installed.",
)
_TYPES = Flag("types", tr("Count each distinct word once"), folded=True)


@dataclass(frozen=True)
class _Words(Field):
    def check(self, value: Any, sources: Sequence[str]) -> None:
        for word in value:
            if "." in word and os.path.isfile(word):  # noqa: PTH113 (Path fails on a long word)
                raise SrstyloError(
                    "{word} is a file; to divide its text, use --input {word}", word=word
                )


def _as_json(blocks: Iterable[str], strategy: "srstylo.Strategy | None" = None) -> Iterator[str]:
    """One JSON object, written a word to a line as the text comes in."""
    from srstylo.signature import signature
    from srstylo.syllables.cache import BoundedCache
    from srstylo.syllables.tokens import forms_in, is_conllu
    from srstylo.text.markup import prose_of
    from srstylo.text.words import WORD

    chosen = strategy or srstylo.Strategy(SYLLABIFY.default(STRATEGY))

    def entry(word: str) -> str:
        syllables = [syllable._asdict() for syllable in srstylo.syllable_parts(word, chosen)]
        return json.dumps({"word": word, "syllables": syllables}, ensure_ascii=False)

    entries = BoundedCache(entry)
    opening = f'{{"signature": {json.dumps(signature({"strategy": chosen}))}, "results": ['
    comma = "\n"
    for block in blocks:
        if found := WORD.findall(forms_in(block) if is_conllu(block) else prose_of(block)):
            yield opening + comma + ",\n".join(map(entries.__getitem__, found))
            opening, comma = "", ",\n"
    yield f"{opening}\n]}}\n"


def _check_sheet(path: str) -> None:
    from srstylo.syllable_studies.sampling import check_sheet

    check_sheet(path)


SYLLABIFY: TextJob = TextJob(
    name="syllabify",
    function="srstylo:syllabify_text",
    is_pure=True,
    help="""Divide words, or running text, into syllables.

    Without words it reads --input, or else standard input. Script, case, accents,
    punctuation and tags stay as they are. In CoNLL-U, the divisions go into the MISC column.
    """,
    topic="syllables",
    title=tr("Divide into syllables"),
    summary=tr("Divides every word, and leaves the script, capitals and punctuation as they are."),
    fields=[
        _Words("words", metavar="WORD", positional=True, repeated=True),
        *text_fields(flag="--input", short="-i", help="Read this file."),
        STRATEGY,
        Field("separator", tr("Mark between syllables"), verbatim=True, folded=True),
        Mode("json", help="Give each onset, nucleus and coda as JSON.", function=_as_json),
    ],
    ignored=[Ignored("source", "words"), Ignored("separator", "json")],
    example={"source": EXAMPLES / "verse.txt"},
    annotates=[".conllu"],
)

HYPHENATE = TextJob(
    name="hyphenate",
    function="srstylo:hyphenate",
    is_pure=True,
    help="""Put soft hyphens where a line may break.

    Reads standard input when given no FILE. A Word, OpenDocument or EPUB file keeps its formatting
    if -o has the same ending. Acronyms, abbreviations, numbers and addresses stay whole.
    """,
    topic="syllables",
    title=tr("Hyphenate"),
    summary=tr(
        "Marks where a word may be divided at the end of a line. The hyphens show only there."
    ),
    fields=[
        *text_fields(),
        Field(
            "separator",
            tr("A visible mark instead"),
            tr("Write one, such as |, to see every place."),
            help="A mark to put in place of the soft hyphen.",
            metavar="MARK",
        ),
        Number("left", tr("Fewest letters before a break"), folded=True),
        Number("right", tr("Fewest letters after a break"), folded=True),
        replace(STRATEGY, folded=True),
    ],
    example={"source": EXAMPLES / "latin.txt", "separator": "|"},
)

INVENTORY = Job(
    name="inventory",
    function="srstylo:inventory",
    help="""Count a corpus's syllables, their parts and shapes.

    Gives syllables, onsets, nuclei, codas, shapes by position in the word, word lengths and
    syllabic consonants. Abbreviations and foreign words are counted apart.
    """,
    topic="syllables",
    title=tr("Count syllables"),
    summary=tr("Counts syllables, their onsets, codas and shapes, and the lengths of words."),
    fields=[
        corpus_field(tr("Any texts, in either script."), repeated=True),
        CorpusChoice(
            "by",
            tr("Also count by"),
            help="Also count by author, text or any field.",
            or_author=True,
        ),
        replace(
            _TYPES, help="Count each distinct word once, in tables that do not give both counts."
        ),
        *reading_fields(),
        _STRATEGIES,
    ],
    example={"corpus": COLUMNS},
    is_parallel=True,
)

READABILITY = Job(
    name="readability",
    function="srstylo:readability",
    help="""Measure the lengths of words and sentences, LIX and MATTR.

    With dates, it tests whether each author has changed, and --report plots each measure over time.
    """,
    topic="syllables",
    title=tr("Readability"),
    summary=tr("Measures the lengths of words and sentences, and how they change over time."),
    button=tr("Measure the texts"),
    fields=[
        corpus_field(tr("With dates, you also learn whether a writer has changed."), repeated=True),
        CorpusChoice(
            "by",
            tr("Count by"),
            tr("Leave it empty to measure each text."),
            help="A row for each text, author or value of any field.",
            or_author=True,
        ),
        Number("window", tr("Words in the window of MATTR"), metavar="WORDS", folded=True),
        replace(STRATEGY, folded=True),
        *reading_fields(),
    ],
    example={"corpus": COLUMNS},
)

COMPARE = Job(
    name="compare",
    function="srstylo:compare",
    help="""Compare syllabification strategies.

    Shows how they differ on CORPUS and, with --gold, how right they are. If CORPUS has authors, it
    also shows whether the strategy matters for attributing TEST, or without TEST in
    cross-validation. --gold needs no corpus.
    """,
    topic="syllables",
    title=tr("Compare strategies"),
    summary=tr(
        "Shows where the ways of dividing differ, and which comes closest to your own list."
    ),
    fields=[
        Texts(
            "corpus",
            tr("Texts"),
            tr("With authors, you also learn whether the strategy matters for finding an author."),
            positional=True,
        ),
        Texts("test", positional=True),
        Files(
            "gold",
            tr("A gold list, if you have one"),
            tr(
                "A spreadsheet of words and their right divisions, such as maj-ka. "
                "It needs no texts."
            ),
            help="Words with their right divisions or counts.",
            repeated=True,
        ),
        _ALL_STRATEGIES,
        Flag("authorship", tr("Leave out the part on authorship"), ticked=False, folded=True),
        CorpusChoice(
            "gold_column",
            tr("Column with the divisions"),
            against=tr("A second annotator's column"),
            of="gold",
            help="The gold's column of divisions, or each annotator's.",
            metavar="NAMES",
            repeated=True,
            commas=True,
            folded=True,
        ),
        Numbers("n", help="Syllable n-gram lengths.", default_at=_GRID),
        Numbers("size", help="Profile sizes.", default_at=_GRID),
        Choices("measure", help="The measures.", default_at=_GRID),
        replace(FOLDS, label="", help="Folds of cross-validation."),
        *reading_fields(),
    ],
    example={"corpus": COLUMNS},
    is_parallel=True,
)

SAMPLE_WORDS = Job(
    name="sample-words",
    function="srstylo:sample_words",
    help="""Draw words for annotators to divide.

    The sheet, once filled in, is the --gold of `compare`. Its weights make the scores estimate
    those on the whole corpus.
    """,
    topic="syllables",
    title=tr("Make a gold list"),
    summary=tr(
        "Draws words from your texts. You mark their syllables, and the strategies are scored."
    ),
    button=tr("Draw the words"),
    fields=[
        corpus_field(tr("The texts to draw the words from."), repeated=True),
        output_field(
            "The sheet: .xlsx or .csv.",
            save=lambda sample, to: sample.save(to.path, None, to.inputs, Locale(to.locale)),
            check_name=_check_sheet,
        ),
        Number("size", tr("How many words")),
        Flag(
            "disagreements",
            tr("Mostly words on which the strategies disagree"),
            tr("Fewer words then tell the strategies apart."),
        ),
        replace(_ALL_STRATEGIES, label=""),
        replace(_TYPES, help="Stand for the distinct words, not for the running words."),
        Choices("annotators", help="A column for each."),
        Number("seed", tr("Seed of the random draw"), folded=True),
        *reading_fields(),
    ],
    example={"corpus": COLUMNS, "size": 12, "disagreements": "on"},
    output=lambda _: "words.xlsx",
    has_report=False,
)

METRE = Job(
    name="metre",
    function="srstylo:metre",
    help="""Find the metre and caesura of verse.

    Counts the syllables of every line, with ije as two syllables and as one, and lists the lines
    that depart from each poem's prevailing metre.
    """,
    topic="syllables",
    title=tr("Find the metre"),
    summary=tr("Finds a poem's metre and caesura, and the lines that depart from them."),
    fields=[
        replace(
            corpus_field(tr("One line of verse on each line."), "poems", repeated=True),
            label=tr("Poems"),
        ),
        _STRATEGIES,
        *reading_fields(),
    ],
    example={"poems": (tr("Example poem"), EXAMPLES / "verse.txt")},
)
