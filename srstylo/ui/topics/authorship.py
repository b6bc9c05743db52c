"""Who wrote this, did this author write it, and how often is the answer right?"""

from dataclasses import replace

from srstylo.messages import tr
from srstylo.ui.fields import Choice, Choices, CorpusChoice, Flag, Number, Texts
from srstylo.ui.jobs import EXAMPLES, SAMPLE, Job, Topic
from srstylo.ui.topics.shared import COLUMNS, WHERE, labelled


def _methods() -> dict[str, str]:
    from srstylo.attribution.contract import methods

    labels = {
        "": tr("Style (recommended)"),
        "profile": tr("Profiles of n-grams (Zečević and Utvić)"),
        "delta": tr("Burrows's Delta"),
        "ruseti": tr("Linguistic features (Ruseti and Rebedea)"),
    }
    return labelled((name for name in methods if name != "style"), labels)


_METHOD = Choice("method", tr("Method"), choices=_methods, folded=True)
_IJEKAVIAN = Flag("fold_ijekavian", tr("Fold ekavian and ijekavian together"), folded=True)
_WITHOUT = Choices(
    "without",
    tr("Linguistic features to leave out"),
    tr("Only for that method. It can use these two only with texts in CoNLL-U."),
    choices=lambda: {"pos": tr("Parts of speech"), "syntax": tr("Syntax")},
    folded=True,
)
_CANDIDATES = Texts(
    "known",
    tr("Texts by the possible authors"),
    tr(
        "Give each author a folder, or use a spreadsheet with an author column. The same genre "
        "and period as the disputed text is best."
    ),
    positional=True,
    required=True,
    by_author=True,
)
_DISPUTED = Texts(
    "unknown",
    tr("The disputed text"),
    tr("One text or several: Word, PDF, plain text or most other documents, in either script."),
    positional=True,
    required=True,
)

_BACKGROUND = Texts(
    "background",
    tr("Texts by other writers"),
    tr(
        "Texts of the same kind, with or without names. They show what a stranger's text looks "
        "like."
    ),
    folded=True,
)

_ATTRIBUTE = Job(
    name="attribute",
    function="srstylo:attribute",
    title=tr("Find the author"),
    summary=tr("Learns how each candidate writes, and shows whom the text is closest to and why."),
    button=tr("Find the author"),
    fields=[
        _CANDIDATES,
        _DISPUTED,
        Flag("open_set", tr("The author may be none of them")),
        _METHOD,
        Number(
            "outsider_rate",
            tr("Share of strangers that may pass"),
            tr("With a lower share, fewer texts get an author."),
            whole=False,
            placeholder="0.2",
            folded=True,
        ),
        WHERE,
        _IJEKAVIAN,
        _BACKGROUND,
        _WITHOUT,
    ],
    example={"known": COLUMNS, "unknown": (tr("Example disputed texts"), SAMPLE / "unknown")},
)

_EVALUATE = Job(
    name="evaluate",
    function="srstylo:evaluate",
    title=tr("Check the accuracy"),
    summary=tr(
        "Hides the authors of some texts in turn, and counts how often they are found again."
    ),
    button=tr("Measure the accuracy"),
    fields=[
        _CANDIDATES,
        Texts(
            "test",
            tr("Separate texts to test on"),
            tr("Without them, the texts above are cross-validated."),
            positional=True,
            folded=True,
            by_author=True,
        ),
        _METHOD,
        Number("folds", tr("Folds of cross-validation"), placeholder="5", folded=True),
        CorpusChoice(
            "as_author", tr("What to predict"), of="known", placeholder=tr("Author"), folded=True
        ),
        WHERE,
        _IJEKAVIAN,
        _BACKGROUND,
        _WITHOUT,
    ],
    example={"known": COLUMNS},
)

_VERIFY = Job(
    name="verify",
    function="srstylo:verify",
    title=tr("Test one author"),
    summary=tr("Tells how much likelier the text is from this author than from another writer."),
    button=tr("Weigh the evidence"),
    fields=[
        replace(
            _CANDIDATES,
            label=tr("Texts by this author"),
            hint=tr("Or a corpus of several authors, if you choose one of them below."),
        ),
        _DISPUTED,
        replace(
            _BACKGROUND,
            hint=tr("Ten writers or more, of the same genre and period. Names are optional."),
            folded=False,
        ),
        CorpusChoice(
            "author",
            tr("Which author, if there are several"),
            of="known",
            among="authors",
            placeholder="–",
        ),
        replace(
            _METHOD,
            choices=lambda: {"": tr("Style (recommended)"), "impostors": tr("General Impostors")},
        ),
        WHERE,
    ],
    example={
        "known": COLUMNS,
        "author": "Analyst",
        "unknown": (tr("Example disputed column"), SAMPLE / "unknown" / "analyst.txt"),
        "background": (tr("Example of other writers"), EXAMPLES / "other-writers"),
    },
)

ATTRIBUTION = Topic(
    title=tr("Who wrote this?"),
    summary=tr("Compare a disputed text with several possible authors, and see the evidence."),
    picture="pictures/attribution.html",
    jobs=[_ATTRIBUTE, _EVALUATE],
    place=10,
)

VERIFICATION = Topic(
    title=tr("Did this author write it?"),
    summary=tr("Weigh the evidence for and against one suspected author, beside other writers."),
    picture="pictures/verification.html",
    jobs=[_VERIFY],
    place=20,
)
