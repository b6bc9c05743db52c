"""The sub-commands by name: one for each job, and those that are written in Click."""

from functools import cached_property

import click

from srstylo.cli.job_commands import JobCommand
from srstylo.jobs import Job, jobs
from srstylo.messages import tr
from srstylo.plugins import Offer, Registry


def _command(job: Offer[Job]) -> Offer[click.Command]:
    return Offer(job.name, job.package, job.module, lambda: JobCommand(job.load()))


class _Commands(Registry[click.Command]):
    """Jobs and commands share their names, so neither kind of plug-in displaces a built-in."""

    def __init__(self) -> None:
        super().__init__(
            tr("command"), {"ui": "srstylo.cli.ui:ui", "plugins": "srstylo.cli.plugins:plugins"}
        )
        ui, plugins = self._own.values()
        self._own = {one.name: one for one in [ui, *map(_command, jobs._own.values()), plugins]}

    @cached_property
    def _installed(self) -> list[Offer[click.Command]]:
        return [*super()._installed, *map(_command, jobs._installed)]


commands = _Commands()
