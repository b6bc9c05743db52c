"""`srstylo corpus …`."""

from corpus_tools.jobs import JOBS
from srstylo.cli.job_commands import command_group

corpus = command_group("corpus", "Gather newspaper articles and prepare a corpus from them.", JOBS)
