"""Checking how documents are read."""

from srstylo.jobs.fields import Files
from srstylo.jobs.job import Job
from srstylo.jobs.shared import EXAMPLES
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
    fields=[
        # As files, since a corpus of the page holds only what was read from them.
        Files(
            "corpus",
            tr("Files"),
            tr("Word, PDF or other documents."),
            positional=True,
            required=True,
            repeated=True,
            bare_if_one=True,
            many=True,
        )
    ],
    example={"corpus": EXAMPLES / "footnotes.rtf"},
)
