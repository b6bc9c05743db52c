"""The jobs around linguistic features: their table, their worth, and their annotator."""

import signal
from typing import Any

import srstylo
from srstylo.jobs.authorship import KNOWN, TEST
from srstylo.jobs.fields import Files, Values
from srstylo.jobs.job import Job
from srstylo.jobs.methods import MethodOptions
from srstylo.jobs.outputs import Destination, output_field, save_matrix
from srstylo.jobs.shared import FOLDS, corpus_field, reading_fields
from srstylo.messages import joined, tr


def _save_features(result: Any, to: Destination) -> None:
    save_matrix(result, to, result.to_csv)


def _features_saved(result: Any, values: Values) -> str:
    rows, columns = result.values.shape
    saved = tr(
        "Saved {columns:,} features of {rows:,} slices to {path}",
        columns=columns,
        rows=rows,
        path=values["output"],
    )
    return joined([saved, result.signature], "\n")


def _train_annotator(*treebank: str, output: str) -> None:
    # Python would hear Ctrl-C only when UDPipe had finished, minutes later.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    srstylo.train_annotator(*treebank, output=output)


FEATURES = Job(
    name="features",
    function="srstylo:feature_table",
    help="Export the ruseti features of each slice.",
    fields=[
        corpus_field(repeated=True),
        output_field("The file to write: CSV, or .xlsx, .docx or .tex.", save=_save_features),
        *reading_fields(),
    ],
    methods=MethodOptions("ruseti", ("classifier", "open_set", "outsider_rate", "background")),
    has_tables=False,
    is_parallel=True,
    closing=_features_saved,
)

ABLATE = Job(
    name="ablate",
    function="srstylo:ablate",
    help="""Show what each feature group adds to the ruseti method.

    Trains on KNOWN and tests on TEST, or without TEST cross-validates on KNOWN.
    """,
    fields=[KNOWN, TEST, FOLDS, *reading_fields()],
    methods=MethodOptions("ruseti"),
    is_parallel=True,
)

TRAIN_ANNOTATOR = Job(
    name="train-annotator",
    function=_train_annotator,
    help="""Train a UDPipe tagger and parser on a CoNLL-U treebank.

    \b
    A Serbian treebank, under CC BY-SA:
      https://github.com/UniversalDependencies/UD_Serbian-SET
    Or take a ready model, serbian-set-ud-2.5-191206.udpipe, under CC BY-NC-SA:
      https://hdl.handle.net/11234/1-3131
    For English:
      python -m spacy download en_core_web_sm
    """,
    fields=[
        Files("treebank", positional=True, required=True, repeated=True),
        output_field("The model file to write."),
    ],
    has_tables=False,
    closing=lambda _, values: tr(
        "Saved the model. Use it with --annotator udpipe:{output}", output=values["output"]
    ),
)
