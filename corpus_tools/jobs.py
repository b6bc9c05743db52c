"""The jobs of `srstylo corpus …`, in the order of their use."""

from dataclasses import replace
from pathlib import Path

from srstylo.jobs import (
    COLUMNS,
    CorpusChoice,
    Field,
    Files,
    Flag,
    Job,
    Number,
    Switch,
    Texts,
    Values,
    corpus_field,
    output_field,
    reading_fields,
)
from srstylo.jobs.shared import AUTHOR_COLUMN, TEXT_COLUMN
from srstylo.messages import tr

_FORMATS = {
    "xlsx": "Excel",
    "csv": "CSV",
    "jsonl": "JSON Lines",
    "tei": "TEI",
    "conllu": "CoNLL-U",
    "vertical": "Sketch Engine",
    "stylo": "stylo",
    "folders": tr("A folder for each author"),
}
_ENDINGS = {"tei": ".xml", "vertical": ".vert", "stylo": "", "folders": ""}
_SEED = Number("seed", tr("Seed of the random draw"), folded=True)


def _export_name(values: Values) -> str:
    to = values.get("to", "xlsx")
    return values["corpus"].stem + _ENDINGS.get(to, f".{to}")


FETCH = Job(
    name="fetch",
    command="corpus fetch",
    function="corpus_tools:fetch",
    help="""Save a site's article pages.

    URL is a site, its sitemap, feed or WordPress API, or a file with one address a line.
    Run the same command again to go on after an interruption.
    """,
    fields=[
        Field("url", positional=True, required=True),
        output_field("Where the pages are saved.", metavar="FOLDER"),
        Field("match", help="Only addresses with this in them, as /politika/."),
        Number("limit", help="Stop when this many pages are saved."),
        Number("delay", help="The pause between requests.", metavar="SECONDS", whole=False),
    ],
    has_report=False,
)

BUILD = Job(
    name="build",
    command="corpus build",
    function="corpus_tools:build",
    help="""Turn pages or whole issues into a clean corpus with bylines.

    A SOURCE is a saved page, a WARC file, WordPress JSON, a whole issue as text, TEI or PDF, any
    corpus, or a folder or ZIP of them.
    """,
    title=tr("From pages to a corpus"),
    summary=tr("Takes each article's text, byline and date, and leaves out copies and clutter."),
    button=tr("Build the corpus"),
    fields=[
        Files(
            "sources",
            tr("Saved pages or whole issues"),
            tr(
                "Pages saved from a browser, a web archive, a spreadsheet of articles, or scanned "
                "issues as text, TEI or PDF."
            ),
            metavar="SOURCE",
            positional=True,
            required=True,
            repeated=True,
            many=True,
        ),
        output_field("The corpus to write.", metavar="CORPUS.jsonl"),
        Flag("drop_quotes", tr("Take long quotations out of the texts"), folded=True),
        Flag(
            "issues",
            tr("Cut every file into articles, as a whole issue"),
            help="Cut every text, TEI or PDF file into articles, or none. By default, those that "
            "look like issues.",
            negatable=True,
            folded=True,
        ),
        Flag(
            "mend",
            tr("Mend a scanner's slips in every text, not only in issues"),
            help="Mend a scanner's slips in every text, or in none. By default, in whole issues.",
            negatable=True,
            folded=True,
        ),
        replace(AUTHOR_COLUMN, label=tr("Column with the author"), of="sources", folded=False),
        replace(TEXT_COLUMN, label=tr("Column with the text"), of="sources", folded=False),
        Files(
            "aliases",
            tr("Who is who"),
            tr("A file of lines such as M. I. = Marko Ilić."),
            folded=True,
        ),
        Files(
            "profile",
            tr("A site's own selectors"),
            tr("A TOML file."),
            repeated=True,
            folded=True,
        ),
    ],
    example={"sources": Path(__file__).parent / "ui" / "novine"},
    output=lambda values: f"{values['sources'].stem}.jsonl",
    is_parallel=True,
)

DOWNLOAD = Job(
    name="download",
    command="corpus download",
    function="corpus_tools:download",
    help="Fetch a public corpus: eltec-srp is 100 Serbian novels (51 MB).",
    title=tr("Get public texts"),
    summary=tr("srstylo can fetch 100 Serbian novels (51 MB) from the internet, to compare with."),
    fields=[
        Switch(
            "name", tr("Corpus"), choices={"eltec-srp": "ELTeC-srp"}, positional=True, required=True
        ),
        output_field("A new folder: by default NAME.", metavar="FOLDER", required=False),
        Field("mirror", help="Another copy of the corpus's repository.", metavar="URL"),
    ],
    output=lambda values: values["name"],
    is_remedy=True,
)

STATS = Job(
    name="stats",
    command="corpus stats",
    function="corpus_tools:stats",
    help="Count a corpus by author, and show what would confound a study.",
    title=tr("Count by author"),
    summary=tr("Shows how much each author has, and what besides style might tell them apart."),
    fields=[
        corpus_field(),
        Files("dictionary", help="A Hunspell dictionary for the unknown words.", metavar="PATH"),
        *reading_fields(),
    ],
    example={"corpus": COLUMNS},
)

SELECT = Job(
    name="select",
    command="corpus select",
    function="corpus_tools:select",
    help="""Choose writers with enough text in one section and year.

    The other writers go to STUDY.background.jsonl, for use as a background.
    """,
    title=tr("Select writers"),
    summary=tr("Chooses the writers who have enough text in one section and one period."),
    fields=[
        corpus_field(),
        output_field("The selection to write.", metavar="STUDY.jsonl"),
        Field(
            "size",
            tr("Text for each writer"),
            tr("A size, such as 20kB."),
            help="Training text for each; half as much more is kept.",
            metavar="SIZE",
        ),
        CorpusChoice(
            "section",
            tr("Section"),
            tr("By default, the one with the most writers."),
            help="A section, or 'any'. By default, the one with the most writers.",
            metavar="NAME",
            among="sections",
        ),
        Number(
            "days",
            tr("The longest period, in days"),
            help="The longest period for one author; 0 is no limit.",
            folded=True,
        ),
        Field("author", help="Only this author; may be repeated.", metavar="NAME", repeated=True),
        _SEED,
        *reading_fields(),
    ],
    example={"corpus": COLUMNS, "size": "1kB"},
    output=lambda values: f"{values['corpus'].stem}.jsonl",
)

SPLIT = Job(
    name="split",
    command="corpus split",
    function="corpus_tools:split",
    help="Divide a corpus into a training set and a test set.",
    fields=[
        corpus_field(),
        output_field("Where train.jsonl and test.jsonl are written.", metavar="FOLDER"),
        Switch(
            "by",
            help="Test on whole works drawn at random (an article is one), the latest texts, "
            "or any texts.",
            choices={name: name for name in ("work", "date", "random")},
        ),
        Number("test_share", help="Of each author's bytes.", whole=False),
        Field("slice", help="Cut the texts into pieces of about this size: 5kB.", metavar="SIZE"),
        Field("size", help="The most training text for each author: 100kB.", metavar="SIZE"),
        _SEED,
        *reading_fields(),
    ],
)

EXPORT = Job(
    name="export",
    command="corpus export",
    function="corpus_tools:export",
    help="""Write a corpus for stylo, Excel, Sketch Engine or a tagger, or as TEI.

    For stylo, CORPUS becomes primary_set and TEST secondary_set. The folder from `split` is both.
    """,
    title=tr("Export"),
    summary=tr("Writes a corpus in a form that other programs read."),
    fields=[
        corpus_field(),
        Texts("test", positional=True),
        output_field(
            "A new folder, or a .csv, .xlsx, .jsonl, .xml, .conllu or .vert.", metavar="PATH"
        ),
        Switch("to", tr("Format"), help="By default, as the output is named.", choices=_FORMATS),
        Field(
            "separator",
            help="For CSV: , or ; (by default, what your Excel expects).",
            metavar="CHAR",
        ),
        *reading_fields(),
    ],
    example={"corpus": COLUMNS, "to": "xlsx"},
    output=_export_name,
    has_report=False,
)

JOBS = [FETCH, BUILD, DOWNLOAD, STATS, SELECT, SPLIT, EXPORT]
