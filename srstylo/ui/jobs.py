"""What the page offers: topics on the first screen, each with the library's jobs as forms."""

import os
import re
import shlex
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from flask import Blueprint

from srstylo.messages import tr
from srstylo.plugins import Registry
from srstylo.signature import signature
from srstylo.ui.fields import Entry, Field

if TYPE_CHECKING:
    from srstylo.ui.runs import Run
    from srstylo.ui.workspace import Workspace

EXAMPLES = Path(__file__).parent / "examples"
SAMPLE = Path(__file__).parents[1] / "sample"

Values = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Job:
    """One command as a form.

    Args:
        name: Its name in addresses and in the folders of results.
        command: What follows `srstylo` on the command line, if that is not the name.
        function: The library's function, as "module:name". It takes the fields as the command does.
        title: A few words for its tab.
        summary: A sentence or two on what it tells.
        button: The words that start it.
        fields: Its arguments and options.
        example: A value for each field that the example fills.
        output: From the values, the name of the file that it writes, if it takes `output`.
        finish: Called with the run, its result and the workspace, to keep what `panel` needs.
        panel: A template that is shown above the report.
        has_report: False if the panel and the file that it writes say it all.
        is_remedy: True if it has no tab, and is offered by errors that name its command.
    """

    name: str
    command: str = ""
    function: str
    title: str
    summary: str
    button: str
    fields: Sequence[Field]
    example: Mapping[str, Any] = field(default_factory=dict)
    output: Callable[[Values], str] | None = None
    finish: Callable[["Run", Any, "Workspace"], None] | None = None
    panel: str | None = None
    has_report: bool = True
    is_remedy: bool = False

    def is_named_in(self, message: str) -> bool:
        return bool(re.search(rf"`(?:srstylo )?{self.command or self.name}[` ]", message))

    def example_entries(self, workspace: "Workspace") -> dict[str, Entry]:
        given = [one for one in self.fields if one.name in self.example]
        return {one.name: one.example(self.example[one.name], workspace) for one in given}

    def values(self, entries: Mapping[str, Entry], workspace: "Workspace", inputs: Path) -> Values:
        """What the library is given for what was entered. An empty field leaves its default."""
        values = {}
        for one in self.fields:
            if any(map(str.strip, entry := entries.get(one.name, []))):
                values[one.name] = one.value(entry, workspace, inputs)
            elif one.required:
                raise one.refusal(tr("this is needed; fill it in and try again"))
        return values

    def call(self, values: Values) -> Any:
        options = dict(values)
        given = [one.name for one in self.fields if one.positional and one.name in values]
        arguments = [options.pop(name) for name in given]
        return resolve_name(self.function)(*arguments, **options)

    def signature(self, values: Values) -> str:
        """For a result that has none of its own: the version and the options."""
        options = {name: value for name, value in values.items() if not isinstance(value, Path)}
        return signature({"command": self.name, **options})

    def words(self, values: Values, folder: Path) -> list[str]:
        """The command that does the same from within `folder`."""
        arguments, options = list[str](), list[str]()
        for one in self.fields:
            if (value := values.get(one.name)) is None:
                continue
            words = [_word(each, folder) for each in (value if type(value) is list else [value])]
            if one.positional and not one.flag:
                arguments += words
            else:
                options += _option(one, value, words)
        if self.output:
            options += ["--output", _not_an_option(self.output(values))]
        start = ["srstylo", *(self.command or self.name).split()]
        if any(word.startswith("-") for word in arguments):
            return [*start, *options, "--", *arguments]
        return [*start, *arguments, *options]


@dataclass(frozen=True, kw_only=True)
class Topic:
    """A question on the first screen. A package adds one as a `srstylo.topics` entry point.

    Args:
        title: The question.
        summary: A sentence under it.
        picture: A template that draws its picture.
        jobs: Its forms, the main one first.
        blueprint: Any screens and templates of its own.
        place: Topics are shown from the lowest place to the highest.
    """

    title: str
    summary: str
    picture: str
    jobs: Sequence[Job]
    blueprint: Blueprint | None = None
    place: int = 100


topics: Registry[Topic] = Registry(
    tr("topic"),
    {
        "attribution": "srstylo.ui.topics.authorship:ATTRIBUTION",
        "verification": "srstylo.ui.topics.authorship:VERIFICATION",
        "exploration": "srstylo.ui.topics.exploration:EXPLORATION",
        "syllables": "srstylo.ui.topics.syllables:SYLLABLES",
        "text": "srstylo.ui.topics.text:TEXT",
    },
)


def shell_line(words: Sequence[str], windows: bool = os.name == "nt") -> str:
    """The words as one line for this system's terminal, in which each stays text."""
    return " ".join(map(_for_command_prompt, words)) if windows else shlex.join(words)


def _for_command_prompt(word: str) -> str:
    if re.fullmatch(r"[\w./:\\-]+", word):
        return word
    # A doubled quotation mark keeps the quotes open. Only outside them can % be escaped.
    quoted = re.sub(r'(\\*)("|%|$)', lambda it: it[1] * 2 + _ESCAPES[it[2]], word)
    return f'"{quoted}"'


_ESCAPES = {'"': '""', "%": '"^%"', "": ""}


def _word(value: Any, folder: Path) -> str:
    return value.relative_to(folder).as_posix() if isinstance(value, Path) else str(value)


def _not_an_option(name: str) -> str:
    return f"./{name}" if name.startswith("-") else name


def _option(one: Field, value: Any, words: list[str]) -> Iterator[str]:
    name = one.name.replace("_", "-")
    if isinstance(value, bool):
        yield one.flag or (f"--{name}" if value else f"--no-{name}")
        return
    for word in words:
        yield from [one.flag or f"--{name}", word]
