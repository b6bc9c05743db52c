"""What the page offers: topics on the first screen, each with its jobs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from flask import Blueprint

from srstylo.jobs import EXAMPLES, SAMPLE, Job, TextJob, Values, jobs
from srstylo.messages import tr
from srstylo.plugins import Registry
from srstylo.ui.written_text import keep_openings

__all__ = ["EXAMPLES", "SAMPLE", "Job", "Topic", "Values", "offered_topics", "topics"]


@dataclass(frozen=True, kw_only=True)
class Topic:
    """A question on the first screen. A package adds one as a `srstylo.topics` entry point.

    Args:
        title: The question.
        summary: A sentence under it.
        picture: A template that draws its picture.
        jobs: Its forms, after or in place of the registered jobs that name it as their `topic`.
        blueprint: Any screens and templates of its own.
        place: Topics are shown from the lowest place to the highest.
    """

    title: str
    summary: str
    picture: str = "pictures/text.html"
    jobs: Sequence[Job] = ()
    blueprint: Blueprint | None = None
    place: int = 100


topics: Registry[Topic] = Registry(
    tr("topic"),
    {
        "attribution": "srstylo.ui.topics:ATTRIBUTION",
        "verification": "srstylo.ui.topics:VERIFICATION",
        "exploration": "srstylo.ui.topics:EXPLORATION",
        "syllables": "srstylo.ui.topics:SYLLABLES",
        "text": "srstylo.ui.topics:TEXT",
    },
)


def offered_topics() -> list[Topic]:
    """The topics in their order, each with all its jobs. A job with no topic is one by itself."""
    named = topics.working()
    own_forms = {job.name for topic in named.values() for job in topic.jobs}
    # The command goes by the registered name, and so must the line that repeats a run.
    forms = [replace(job, name=name) for name, job in jobs.working().items() if job.title]
    offered = [
        Topic(title=job.title, summary=job.summary, jobs=[job])
        for job in forms
        if job.topic not in named and job.name not in own_forms
    ]
    for name, topic in named.items():
        tabs = {job.name: job for job in forms if job.topic == name}
        tabs |= {job.name: job for job in topic.jobs}
        offered.append(replace(topic, jobs=list(tabs.values())))
    offered = [replace(it, jobs=list(map(_with_panel, it.jobs))) for it in offered if it.jobs]
    return sorted(offered, key=lambda topic: topic.place)


def _with_panel(job: Job) -> Job:
    if isinstance(job, TextJob) and not job.panel:
        return replace(job, finish=job.finish or keep_openings, panel="parts/written_text.html")
    return job
