"""Jobs whose result is the text that they were given, changed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from srstylo.jobs.fields import Field, Passage, Values, each
from srstylo.jobs.job import Job
from srstylo.jobs.outputs import output_field
from srstylo.jobs.streams import convert, read_blocks, write_blocks
from srstylo.messages import tr
from srstylo.report.locales import Locale


class WrittenText(NamedTuple):
    """The files that were read, and the one that was written. None is standard output."""

    sources: list[str]
    path: str | None


def text_fields(**source: Any) -> list[Field]:
    """The `source` and `output` of a `TextJob`. Keywords change how the command takes the first."""
    return [
        Passage(
            "source",
            tr("Your text"),
            tr("A Word file, a web page or subtitles come back as the same kind of file."),
            metavar="FILE",
            positional=True,
            repeated=True,
            **source,
        ),
        output_field("Write to this file instead of standard output.", required=False),
    ]


def _output_name(values: Values) -> str:
    source: Path = values["source"]
    ending = ".txt" if source.suffix.lower() in (".pdf", ".rtf", ".doc") else source.suffix
    return f"{source.stem}-srstylo{ending}"


@dataclass(frozen=True, kw_only=True)
class TextJob(Job):
    """A job whose function takes a text and its options, and returns the text changed.

    Its fields include `text_fields()`, and may include `words` that stand in for a file. The
    function of a `Mode` takes all the blocks of text at once, and gives those to write. Of
    a file with an ending that it `annotates`, the function gets whole lines, and not their prose.
    One that `is_pure` keeps nothing between calls, so a long text is shared among the cores.
    """

    output: Callable[[Values], str] | None = field(default=_output_name)
    annotates: Sequence[str] = ()
    is_pure: bool = False
    has_tables: bool = False
    has_report: bool = False

    def call(self, values: Values, inputs: Sequence[str], locale: str) -> WrittenText:
        from srstylo.corpus.streams import PureChange

        options = self.passed(values)
        sources = list(map(str, each(options.pop("source", []))))
        output = str(options.pop("output")) if "output" in options else None
        words = [f"{word}\n" for word in options.pop("words", ())]
        change = (PureChange if self.is_pure else partial)(self.function_for(values), **options)
        if self._mode(values):
            blocks = change(words or read_blocks(sources))
            write_blocks(map(Locale(locale).text, blocks), output, inputs)
        elif words or (
            sources and {Path(it).suffix.lower() for it in sources} <= {*self.annotates}
        ):
            write_blocks(map(change, words or read_blocks(sources)), output, inputs)
        else:
            convert(sources, output, change, inputs)
        return WrittenText(sources, output)
