"""The description of a job, and what follows from it for any front end."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from inspect import Parameter, signature
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

from srstylo.errors import SrstyloError, about
from srstylo.files import check_output
from srstylo.jobs.fields import Field, Files, Flag, Mode, Texts, Values, each
from srstylo.jobs.methods import MethodOptions
from srstylo.jobs.outputs import REPORT_FIELDS, TABLE_FIELDS, Destination, Output, output_field
from srstylo.messages import option
from srstylo.report.locales import in_locale
from srstylo.tables import keeps_notes


class Ignored(NamedTuple):
    """An option that does nothing when `other` is given, or is given as `value`."""

    name: str
    other: str
    value: Any = None


@dataclass(frozen=True, kw_only=True)
class Job:
    """One function of the library, as a command and as a form.

    Args:
        name: Its name on the command line, in addresses and in the folders of results.
        command: What follows `srstylo` on the command line, if that is not the name.
        function: The function, or "module:name" so that it loads only when it is needed. It takes
            the fields by their names, holds their defaults, and returns a `Result`.
        fields: Its arguments and options.
        methods: Which attribution methods' options it takes besides.
        ignored: The options to refuse, because another would leave them without effect.
        also_reads: From the values, any inputs that they do not name. No output may replace one.
        help: What `--help` says, where the summary would not do.
        title: A few words for its tab. Without them, it is only on the command line.
        summary: A sentence or two on what it tells.
        button: The words that start it, if not the title.
        topic: The question of the page that it is a tab of: attribution, verification,
            exploration, syllables, text or a plug-in.
        example: A value for each field that the page's example fills.
        output: From the values, the name that the page gives to the job's `output`.
        has_tables: False if what the function returns is not to be shown as a `Result`.
        has_report: False if its result is not worth a page of its own.
        is_parallel: True if it can share its work with a Dask cluster.
        preface: What the command prints above the tables.
        closing: From the result and the values, what the command prints in place of tables.
        finish: The page calls it with the run, the result and the workspace, for `panel`'s sake.
        panel: A template that the page shows above the report.
        is_remedy: True if it has no tab, and is offered by errors that name its command.
    """

    name: str
    command: str = ""
    function: str | Callable[..., Any]
    fields: Sequence[Field] = ()
    methods: MethodOptions | None = None
    ignored: Sequence[Ignored] = ()
    also_reads: Callable[[Values], Iterable[str]] | None = None
    help: str = ""
    title: str = ""
    summary: str = ""
    button: str = ""
    topic: str = ""
    example: Mapping[str, Any] = field(default_factory=dict)
    output: Callable[[Values], str] | None = None
    has_tables: bool = True
    has_report: bool = True
    is_parallel: bool = False
    preface: str = ""
    closing: Callable[[Any, Values], str] | None = None
    finish: Callable[[Any, Any, Any], None] | None = None
    panel: str | None = None
    is_remedy: bool = False

    @cached_property
    def form(self) -> list[Field]:
        """The fields that the page shows."""
        return [one for one in self.fields if one.label]

    @cached_property
    def all_fields(self) -> dict[str, Field]:
        """Its own fields, and those that say how its result is saved."""
        fields = {one.name: one for one in self.fields}
        shared: list[Field] = [output_field("The file to write.")] if self.output else []
        if self.has_tables:
            shared += [*REPORT_FIELDS * self.has_report, *TABLE_FIELDS]
        return fields | {one.name: one for one in shared if one.name not in fields}

    def default(self, one: Field) -> Any:
        """What the library does without this option. None if that depends on the texts."""
        try:
            if one.default_at:
                found = resolve_name(one.default_at)
                return found[one.name] if isinstance(found, Mapping) else found
            parameter = signature(self.function_for({})).parameters.get(one.name)
        except SrstyloError:  # an extra is missing, as running the job will say
            return None
        return None if not parameter or parameter.default is Parameter.empty else parameter.default

    def function_for(self, values: Values) -> Callable[..., Any]:
        function = self._mode(values) or self.function
        return resolve_name(function) if isinstance(function, str) else function

    def _mode(self, values: Values) -> str | Callable[..., Any] | None:
        modes = (one for one in self.fields if isinstance(one, Mode) and one.name in values)
        return next((one.function for one in modes if one.function), None)

    def refuse_ignored(self, values: Values) -> None:
        """Raise an error for an option that would have no effect."""
        for name, other, value in self.ignored:
            if name in values and other in values and value in (None, values[other]):
                raise SrstyloError(
                    "{option} has no effect with {other}; leave it out",
                    option=option(name),
                    other=option(other) if value is None else option(other, value),
                )
        sources = self._files(values, lambda one: isinstance(one, Files) and one.positional)
        for name, value in values.items():
            if one := self.all_fields.get(name):
                one.check(value, sources)

    def run(self, values: Values, locale: str = "en") -> Any:
        """Check the outputs, call the function, save what was asked for, and return the result."""
        inputs = self.inputs(values)
        outputs = [
            (one, os.fspath(path))
            for one in self.all_fields.values()
            if isinstance(one, Output)
            for path in each(values.get(one.name, []))
        ]
        _check_outputs(outputs, inputs)
        blamed = self._files(
            values, lambda it: isinstance(it, Texts) and it.positional and it.blamed
        )
        with about(*blamed), in_locale(locale):
            result = keeps_notes(self.call)(values, inputs, locale)
            for one, path in outputs:
                if one.save:
                    one.save(result, Destination(path, inputs, locale))
        return result

    def call(self, values: Values, inputs: Sequence[str], locale: str) -> Any:
        function, options = self.function_for(values), self.passed(values)
        given = [one for one in self.fields if one.positional and one.name in options]
        arguments = [options.pop(one.name) for one in given]
        kinds = [one.kind for one in signature(function).parameters.values()]
        if given and given[-1].repeated and Parameter.VAR_POSITIONAL in kinds:
            arguments += each(arguments.pop())
        return function(*arguments, **options)

    def passed(self, values: Values) -> Values:
        """What the function gets of the values."""
        return {
            name: one.load(value) if one.load else value
            for name, value in values.items()
            if (one := self.all_fields.get(name) or Field(name)).is_passed
        }

    def inputs(self, values: Values) -> list[str]:
        """Every file and folder that the job reads."""
        # A method's option may be a path, as its background is.
        others = [it for name in values.keys() - self.all_fields for it in each(values[name])]
        paths = [it for it in others if isinstance(it, str) and os.path.isdir(it)]  # noqa: PTH112
        unnamed = self.also_reads(values) if self.also_reads else ()
        return [*self._files(values, lambda _: True), *Field("").files(others), *paths, *unnamed]

    def _files(self, values: Values, is_wanted: Callable[[Field], bool]) -> list[str]:
        given = [one for one in self.fields if one.name in values and is_wanted(one)]
        return [path for one in given for path in one.files(values[one.name])]

    def spelling(self, name: str, value: str = "") -> str:
        """An option of the library as it is typed, with its value if there is one."""
        one = self.all_fields.get(name) or Field(name)
        if value in ("True", "False"):
            return Flag(name, flag=one.flag).words(value == "True")[0]
        return f"{one.spelling} {value}".strip()

    def words(self, values: Values) -> list[str]:
        """The command that runs the job with these values."""
        arguments, options = list[str](), list[str]()
        for one in self.all_fields.values():
            if one.name in values:
                (arguments if one.is_argument else options).extend(one.words(values[one.name]))
        start = ["srstylo", *(self.command or self.name).split()]
        if any(word.startswith("-") for word in arguments):
            return [*start, *options, "--", *arguments]
        return [*start, *arguments, *options]


def _check_outputs(outputs: Sequence[tuple[Output, str]], inputs: Sequence[str]) -> None:
    taken = set()
    for one, path in outputs:
        if one.save:  # a function that writes has rules of its own: `fetch` goes on in its folder
            check_output(path, inputs)
        if one.check_name:
            one.check_name(path)
        if (target := Path(path).resolve()) in taken:
            raise SrstyloError("{path}: this name is given twice; choose another", path=path)
        taken.add(target)
