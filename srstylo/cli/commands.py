"""The sub-commands by name: one for each job, and those that are written in Click."""

from functools import cached_property

import click

from srstylo.cli.job_commands import JobCommand
from srstylo.jobs import Job, jobs
from srstylo.messages import tr
from srstylo.plugins import Offer, Registry


def _own_command(name: str) -> Offer[click.Command]:
    return Offer(name, "srstylo", __name__, lambda: JobCommand(jobs[name]))


def _installed_command(job: Offer[Job]) -> Offer[click.Command]:
    return Offer(job.name, job.package, job.module, lambda: JobCommand(job.load()))


class _Commands(Registry[click.Command]):
    """Jobs and commands share their names, so neither kind of plug-in displaces a built-in."""

    def __init__(self) -> None:
        written = {"ui": "srstylo.cli.ui:ui", "plugins": "srstylo.cli.plugins:plugins"}
        super().__init__(tr("command"), written)
        ui, plugins = self._own.values()
        self._own = {one.name: one for one in [ui, *map(_own_command, jobs.built_in), plugins]}

    @cached_property
    def _installed(self) -> list[Offer[click.Command]]:
        others = jobs.offers()[len(jobs.built_in) :]
        return [*super()._installed, *map(_installed_command, others)]


commands = _Commands()
