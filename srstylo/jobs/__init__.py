"""Each job described once. The command line and the page are both drawn from these."""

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
    Passage,
    Switch,
    Texts,
    Values,
)
from srstylo.jobs.job import Ignored, Job
from srstylo.jobs.methods import MethodOptions
from srstylo.jobs.outputs import Destination, Output, output_field
from srstylo.jobs.registry import jobs
from srstylo.jobs.shared import COLUMNS, EXAMPLES, SAMPLE, corpus_field, reading_fields
from srstylo.jobs.text_job import TextJob, text_fields

__all__ = [
    "COLUMNS",
    "EXAMPLES",
    "SAMPLE",
    "Choice",
    "Choices",
    "CorpusChoice",
    "Destination",
    "Field",
    "Files",
    "Flag",
    "Ignored",
    "Job",
    "MethodOptions",
    "Mode",
    "Number",
    "Numbers",
    "Output",
    "Passage",
    "Switch",
    "TextJob",
    "Texts",
    "Values",
    "corpus_field",
    "jobs",
    "output_field",
    "reading_fields",
    "text_fields",
]
