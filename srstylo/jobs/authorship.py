"""Who wrote this, did this author write it, and how often is the answer right?"""

from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import srstylo
from srstylo.jobs.fields import Choice, Choices, CorpusChoice, Flag, Mode, Number, Texts, Values
from srstylo.jobs.job import Ignored, Job
from srstylo.jobs.methods import MethodOptions
from srstylo.jobs.outputs import Output, output_field
from srstylo.jobs.shared import COLUMNS, EXAMPLES, FOLDS, SAMPLE, labelled, reading_fields
from srstylo.messages import joined, plural, tr

if TYPE_CHECKING:
    from srstylo.tables import Result

_STYLE = tr("Style (recommended)")
_LABELS = {
    "style": _STYLE,
    "profile": tr("Profiles of n-grams (Zečević and Utvić)"),
    "delta": tr("Burrows's Delta"),
    "ruseti": tr("Linguistic features (Ruseti and Rebedea)"),
}
_METHOD = Choice(
    "method",
    tr("Method"),
    help="style, profile, delta, ruseti or a plug-in.",
    choices=lambda: labelled(srstylo.methods, _LABELS),
    default_at="srstylo.attribution.contract:DEFAULT_METHOD",
    folded=True,
)
KNOWN = Texts(
    "known",
    tr("Texts by the possible authors"),
    tr(
        "Give each author a folder, or use a spreadsheet with an author column. "
        "The same genre and period as the disputed text is best."
    ),
    positional=True,
    required=True,
    by_author=True,
)
TEST = Texts(
    "test",
    tr("Separate texts to test on"),
    tr("Without them, the texts above are cross-validated."),
    positional=True,
    folded=True,
    by_author=True,
)
_UNKNOWN = Texts(
    "unknown",
    tr("The disputed text"),
    tr("One text or several: Word, PDF, plain text or most other documents, in either script."),
    positional=True,
    required=True,
    repeated=True,
    blamed=False,
)


def _lacking_annotation(values: Values) -> list[str] | None:
    """The page has no annotator, so tags and trees can come only with the texts."""
    from srstylo.corpus.loading import documents_of

    corpora = [path for path in values.values() if isinstance(path, Path)]
    firsts = (text for path in corpora for text in islice(documents_of(path), 1))
    return None if all(text.fields.get("conllu") for text in firsts) else ["pos", "syntax"]


# The methods' options that the page offers. The command has them all, with the methods' own help.
_BACKGROUND = Texts(
    "background",
    tr("Texts by other writers"),
    tr(
        "Optional, but with few candidates nobody else can be ruled out without them. "
        "Ten writers or more of the same kind are best, with or without names."
    ),
    of_method=True,
)
_METHOD_OPTIONS = [
    Flag("fold_ijekavian", tr("Fold ekavian and ijekavian together"), folded=True, of_method=True),
    Choices(
        "without",
        tr("Linguistic features to leave out"),
        tr("These two need tagged texts, in CoNLL-U. With any others, they are always left out."),
        choices={"pos": tr("Parts of speech"), "syntax": tr("Syntax")},
        only_with=("method", "ruseti"),
        implied=_lacking_annotation,
        of_method=True,
        folded=True,
    ),
    Choice(
        "language",
        tr("Language of the texts"),
        choices={"": tr("Serbian"), "en": tr("English")},
        only_with=("method", "ruseti"),
        of_method=True,
        folded=True,
    ),
]


def _demo(save: str | None = None) -> "Result | None":
    import shutil

    from srstylo.files import whole_output

    if not save:
        return srstylo.demo()
    with whole_output(save) as draft:
        shutil.copytree(SAMPLE, draft)
    return None


DEMO = Job(
    name="demo",
    function=_demo,
    help="Attribute four model-written sample columns.",
    fields=[Output("save", help="Copy the sample here instead.", metavar="FOLDER")],
    ignored=[Ignored(name, "save") for name in ("figures", "report", "tables", "json")],
    preface=joined(
        [
            tr("Four columnists' styles, model-written, in Cyrillic and Latin."),
            tr("Each unknown file is named for the style it was written in."),
        ],
        "\n",
    ),
)

ATTRIBUTE = Job(
    name="attribute",
    function="srstylo:attribute",
    help="""Say who wrote the UNKNOWN texts.

    KNOWN is a corpus of the candidates' texts, or a model saved by `train`.
    """,
    topic="attribution",
    title=tr("Find the author"),
    summary=tr("Learns how each candidate writes, and shows whom the text is closest to and why."),
    fields=[
        KNOWN,
        _UNKNOWN,
        _BACKGROUND,
        Flag("open_set", tr("The author may be none of them"), of_method=True),
        _METHOD,
        Number(
            "window",
            help="Score windows of this size, and show their scores.",
            metavar="BYTES",
            default_at="srstylo.attribution.windows:WINDOW_BYTES",
        ),
        Number("step", help="From one window to the next: by default the window.", metavar="BYTES"),
        Number(
            "outsider_rate",
            tr("Share of strangers that may pass"),
            tr("With a lower share, fewer texts get an author."),
            whole=False,
            default_at="srstylo.calibration.calibration:OUTSIDER_RATE",
            of_method=True,
            folded=True,
        ),
        *reading_fields(),
        *_METHOD_OPTIONS,
    ],
    methods=MethodOptions(),
    example={"known": COLUMNS, "unknown": (tr("Example disputed texts"), SAMPLE / "unknown")},
    is_parallel=True,
)

VERIFY = Job(
    name="verify",
    function="srstylo:verify",
    help="""Say whether one author wrote the UNKNOWN texts.

    KNOWN is that author's file or folder. It may also be a corpus of several authors: name one
    with --author, and the others serve as the background.
    """,
    topic="verification",
    title=tr("Test one author"),
    summary=tr("Tells how much likelier the text is from this author than from another writer."),
    button=tr("Weigh the evidence"),
    fields=[
        replace(
            KNOWN,
            label=tr("Texts by this author"),
            hint=tr("Or a corpus of several authors, if you choose one of them below."),
        ),
        _UNKNOWN,
        replace(
            _BACKGROUND,
            hint=tr("Ten writers or more, of the same genre and period. Names are optional."),
            metavar="CORPUS",
            of_method=False,
        ),
        CorpusChoice(
            "author",
            tr("Which author, if there are several"),
            metavar="NAME",
            of="known",
            among="authors",
        ),
        replace(
            _METHOD,
            help="style or impostors.",
            choices={"style": _STYLE, "impostors": tr("General Impostors")},
        ),
        *reading_fields(),
    ],
    example={
        "known": COLUMNS,
        "author": "Analyst",
        "unknown": (tr("Example disputed column"), SAMPLE / "unknown" / "analyst.txt"),
        "background": (tr("Example of other writers"), EXAMPLES / "other-writers"),
    },
    is_parallel=True,
)

EVALUATE = Job(
    name="evaluate",
    function="srstylo:evaluate",
    help="""Measure how often a method is right.

    Trains on KNOWN and tests on TEST, or without TEST cross-validates on KNOWN.
    """,
    topic="attribution",
    title=tr("Check the accuracy"),
    summary=tr(
        "Hides the authors of some texts in turn, and counts how often they are found again."
    ),
    button=tr("Measure the accuracy"),
    fields=[
        KNOWN,
        TEST,
        Mode(
            "verification",
            help="Measure `verify` instead: each author in turn is the one in question.",
            function="srstylo:evaluate_verification",
        ),
        replace(
            _METHOD,
            help=f"{_METHOD.help} Name several to compare them.",
            metavar="NAMES",
            repeated=True,
            commas=True,
            bare_if_one=True,
        ),
        FOLDS,
        replace(_BACKGROUND, folded=True),
        *reading_fields(
            CorpusChoice(
                "as_author",
                tr("What to predict"),
                help="Let this field, such as gender, be the author.",
                of="known",
                placeholder=tr("Author"),
            )
        ),
        *_METHOD_OPTIONS,
    ],
    methods=MethodOptions(),
    example={"known": COLUMNS},
    is_parallel=True,
)

SWEEP = Job(
    name="sweep",
    function="srstylo:sweep",
    help="""Evaluate a method with every combination of some settings.

    Give an option several values, as in 20,100,500, 1-10 or 100-1200:100.
    Trains on KNOWN and tests on TEST, or without TEST cross-validates on KNOWN.
    """,
    fields=[KNOWN, TEST, replace(_METHOD, default_at=""), FOLDS, *reading_fields()],
    methods=MethodOptions(grid=True),
    is_parallel=True,
)

TRAIN = Job(
    name="train",
    function="srstylo:train",
    help="Learn the authors in KNOWN and save the model.",
    fields=[
        KNOWN,
        output_field(
            "The model file to write.", save=lambda model, to: srstylo.save_model(model, to.path)
        ),
        _METHOD,
        *reading_fields(),
    ],
    methods=MethodOptions(),
    has_tables=False,
    is_parallel=True,
    closing=lambda model, values: joined(
        [
            plural(
                "Saved {n:,} author to {path}",
                "Saved {n:,} authors to {path}",
                len(model.classes_),
                path=values["output"],
            ),
            model.signature,
        ],
        "\n",
    ),
)
