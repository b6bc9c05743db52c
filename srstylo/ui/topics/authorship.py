"""Who wrote this, did this author write it, and how often is the answer right?"""

from dataclasses import replace

from srstylo.ui.fields import Choice, Choices, CorpusChoice, Flag, Number, Texts
from srstylo.ui.jobs import EXAMPLES, SAMPLE, Job, Topic
from srstylo.ui.topics.shared import COLUMNS, WHERE, labelled


def _methods() -> dict[str, str]:
    from srstylo.attribution.contract import methods

    labels = {
        "": "Style (recommended)",
        "profile": "Profiles of n-grams (Zečević and Utvić)",
        "delta": "Burrows's Delta",
        "ruseti": "Linguistic features (Ruseti and Rebedea)",
    }
    return labelled((name for name in methods if name != "style"), labels)


_METHOD = Choice("method", "Method", choices=_methods, folded=True)
_IJEKAVIAN = Flag("fold_ijekavian", "Fold ekavian and ijekavian together", folded=True)
_WITHOUT = Choices(
    "without",
    "Linguistic features to leave out",
    "Only for that method. It can use these two only with texts in CoNLL-U.",
    choices=lambda: {"pos": "Parts of speech", "syntax": "Syntax"},
    folded=True,
)
_CANDIDATES = Texts(
    "known",
    "Texts by the possible authors",
    "Give each author a folder, or use a spreadsheet with an author column. "
    "The same genre and period as the disputed text is best.",
    positional=True,
    required=True,
    by_author=True,
)
_DISPUTED = Texts(
    "unknown",
    "The disputed text",
    "One text or several: Word, PDF, plain text or most other documents, in either script.",
    positional=True,
    required=True,
)

_BACKGROUND = Texts(
    "background",
    "Texts by other writers",
    "Texts of the same kind, with or without names. They show what a stranger's text looks like.",
    folded=True,
)

_ATTRIBUTE = Job(
    name="attribute",
    function="srstylo:attribute",
    title="Find the author",
    summary="Learns how each candidate writes, and shows whom the text is closest to and why.",
    button="Find the author",
    fields=[
        _CANDIDATES,
        _DISPUTED,
        Flag("open_set", "The author may be none of them"),
        _METHOD,
        Number(
            "outsider_rate",
            "Share of strangers that may pass",
            "With a lower share, fewer texts get an author.",
            whole=False,
            placeholder="0.2",
            folded=True,
        ),
        WHERE,
        _IJEKAVIAN,
        _BACKGROUND,
        _WITHOUT,
    ],
    example={"known": COLUMNS, "unknown": ("Example disputed texts", SAMPLE / "unknown")},
)

_EVALUATE = Job(
    name="evaluate",
    function="srstylo:evaluate",
    title="Check the accuracy",
    summary="Hides the authors of some texts in turn, and counts how often they are found again.",
    button="Measure the accuracy",
    fields=[
        _CANDIDATES,
        Texts(
            "test",
            "Separate texts to test on",
            "Without them, the texts above are cross-validated.",
            positional=True,
            folded=True,
            by_author=True,
        ),
        _METHOD,
        Number("folds", "Folds of cross-validation", placeholder="5", folded=True),
        CorpusChoice("as_author", "What to predict", of="known", placeholder="Author", folded=True),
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
    title="Test one author",
    summary="Tells how much likelier the text is from this author than from another writer.",
    button="Weigh the evidence",
    fields=[
        replace(
            _CANDIDATES,
            label="Texts by this author",
            hint="Or a corpus of several authors, if you choose one of them below.",
        ),
        _DISPUTED,
        replace(
            _BACKGROUND,
            hint="Ten writers or more, of the same genre and period. Names are optional.",
            folded=False,
        ),
        CorpusChoice(
            "author",
            "Which author, if there are several",
            of="known",
            among="authors",
            placeholder="–",
        ),
        replace(
            _METHOD, choices=lambda: {"": "Style (recommended)", "impostors": "General Impostors"}
        ),
        WHERE,
    ],
    example={
        "known": COLUMNS,
        "author": "Analyst",
        "unknown": ("Example disputed column", SAMPLE / "unknown" / "analyst.txt"),
        "background": ("Example of other writers", EXAMPLES / "other-writers"),
    },
)

ATTRIBUTION = Topic(
    title="Who wrote this?",
    summary="Compare a disputed text with several possible authors, and see the evidence.",
    picture="pictures/attribution.html",
    jobs=[_ATTRIBUTE, _EVALUATE],
    place=10,
)

VERIFICATION = Topic(
    title="Did this author write it?",
    summary="Weigh the evidence for and against one suspected author, beside other writers.",
    picture="pictures/verification.html",
    jobs=[_VERIFY],
    place=20,
)
