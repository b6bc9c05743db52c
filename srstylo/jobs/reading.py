"""Checking how documents are read."""

from srstylo.jobs.job import Job
from srstylo.jobs.shared import EXAMPLES, corpus_field
from srstylo.messages import tr

OMISSIONS = Job(
    name="omissions",
    function="srstylo:omissions",
    help="""List what is left out when documents are read.

    Shows each footnote, running head, page number, comment and hidden passage, with its file.
    """,
    topic="text",
    title=tr("See what was left out"),
    summary=tr("Lists the footnotes, headers and page numbers that are not read as the text."),
    fields=[corpus_field(tr("Word, PDF or other documents."), repeated=True)],
    example={"corpus": (tr("Example document"), EXAMPLES / "footnotes.rtf")},
)
