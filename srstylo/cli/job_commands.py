"""A job's description as a Click command."""

import os
import re
from collections.abc import Iterable
from functools import cached_property
from typing import Any

import click

from srstylo.cli import output
from srstylo.cli.wildcards import expanded
from srstylo.errors import SrstyloError, collected_notes
from srstylo.jobs import Field, Files, Flag, Job, Number, Output, Switch, Values
from srstylo.jobs.fields import each
from srstylo.report.locales import options_spelt


class JobCommand(click.Command):
    """Its options are made only when it is named, since a method's need the method imported."""

    def __init__(self, job: Job) -> None:
        super().__init__(job.name, help=job.help or job.summary)
        output.locale_option(self)
        if job.is_parallel:
            output.scheduler_option(self)
        self.job, self._words = job, list[str]()

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        self._words = [word for arg in args for word in re.split("[=,]", arg)]
        for made in ("_fields", "_parameters"):
            vars(self).pop(made, None)
        output.spell_as(self.job)
        return super().parse_args(ctx, args)

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        return [*self._parameters, *super().get_params(ctx)]

    def values(self, ctx: click.Context) -> Values:
        """What was typed, as the job takes it."""
        values: Values = {}
        for field in self._fields.values():
            if (given := ctx.params[field.name]) in (None, ()):
                continue
            if os.name == "nt":
                given = expanded(field, given)
            if isinstance(field, Flag):
                values[field.name] = given if field.negatable else field.ticked
            elif (value := field.read(each(given))) is not None:
                values[field.name] = value
        return values

    def invoke(self, ctx: click.Context) -> None:
        job, locale = self.job, output.chosen_locale()
        try:
            job.refuse_ignored(values := self.values(ctx))
        except SrstyloError as error:
            raise click.UsageError(str(error)) from error
        with options_spelt(output.as_flag), collected_notes() as told:
            result = job.run(values, locale.name)
            if job.closing:
                print(locale.text(job.closing(result, values)))
            elif job.has_tables and result is not None:
                if job.preface and "json" not in values:
                    print(locale.text(job.preface), end="\n\n")
                output.show(result, "json" in values, told)

    @cached_property
    def _fields(self) -> dict[str, Field]:
        if not (methods := self.job.methods):
            return self.job.all_fields
        fields = self._with(methods.fields(self._words))
        flags = {flag for one in self.params for flag in one.opts}
        flags |= {one.spelling for one in fields.values()}
        # An option that is none of these asks for help, or may belong to a saved model's method.
        typed = {word.replace("--no-", "--") for word in self._words if word.startswith("--")}
        if typed - flags or "-h" in self._words:
            return self._with(methods.fields(self._words, every=True))
        return fields

    def _with(self, options: list[Field]) -> dict[str, Field]:
        """A method's option replaces only a field that stands for it on the page."""
        own = {name: one for name, one in self.job.all_fields.items() if not one.of_method}
        return own | {one.name: one for one in options if one.name not in own}

    @cached_property
    def _parameters(self) -> list[click.Parameter]:
        return [_parameter(one, self.job) for one in self._fields.values()]


def command_group(name: str, help: str, jobs: Iterable[Job]) -> click.Group:
    """A command with these jobs as its own commands, in this order."""
    return _OrderedGroup(name, [JobCommand(job) for job in jobs], help=help)


class _OrderedGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


class _Option(click.Option):
    """It asks the library for its default only when the help is shown."""

    job: Job
    field: Field

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        one = self.field
        self.help = one.help or f"{one.label}. {one.hint}".strip(". ") + "." * bool(one.label)
        if default := _as_typed(one, self.job.default(one)):
            self.help += f"  [default: {default}]"
        return super().get_help_record(ctx)


def _as_typed(field: Field, default: Any) -> str:
    if isinstance(field, Flag):
        return field.words(default)[0] if field.negatable and default is not None else ""
    if isinstance(default, range):
        return f"{default[0]}-{default[-1]}:{default.step}"
    values = [] if default is None else each(default)
    return ",".join(f"{one:.3g}" if isinstance(one, float) else str(one) for one in values)


def _parameter(field: Field, job: Job) -> click.Parameter:
    settings: dict[str, Any] = {"type": _type(field), "required": field.required}
    if field.is_argument:
        name = field.spelling if field.required else f"[{field.spelling}]"
        nargs, metavar = (-1, f"{name}...") if field.repeated else (1, name)
        return click.Argument([field.name], nargs=nargs, metavar=metavar, **settings)
    spelling = field.spelling
    if isinstance(field, Flag):
        spelling += f"/{field.words(False)[0]}" * field.negatable
        settings = {"is_flag": True, "default": None}
    else:
        settings |= {"multiple": field.repeated, "metavar": field.metavar or _metavar(field)}
    option = _Option([*filter(None, [field.short]), spelling, field.name], **settings)
    option.job, option.field = job, field
    return option


def _type(field: Field) -> Any:
    """Numbers and lists stay text, for the field to read as it reads the page's."""
    if isinstance(field, Switch):
        return click.Choice(list(field.offered), case_sensitive=False)
    return click.Path(readable=False) if isinstance(field, Files | Output) else str


def _metavar(field: Field) -> str | None:
    if isinstance(field, Number):
        return "INTEGER" if field.whole else "NUMBER"
    return "FILE" if isinstance(field, Files) else None
