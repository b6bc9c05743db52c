"""The kinds of argument and option that a job can have."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, ClassVar

from srstylo.errors import SrstyloError
from srstylo.messages import option, tr

# What the user gave, by the names of the fields. What is left out keeps the library's default.
Values = dict[str, Any]

_MOST_VALUES = 1000
_GROUPED = r"(?<![\d.])[1-9]\d{{0,2}}(?:[{marks}]\d{{3}})+(?![\d.])"
_THOUSANDS = re.compile(_GROUPED.format(marks="., \xa0"))
_THOUSANDS_BUT_COMMAS = re.compile(_GROUPED.format(marks="."))


@dataclass(frozen=True)
class Field:
    """A line of text, which the library's function takes under the same name.

    Args:
        name: Its name in Python. The command line spells it `--with-hyphens`.
        label: Its name on the page. Without one, it is only on the command line.
        hint: A sentence under the label.
        help: What `--help` says, where the label and the hint would not do.
        metavar: What `--help` calls the value.
        positional: Whether it is an argument, to the function and to the command.
        required: Whether the job cannot do without it.
        repeated: Whether the command takes several. The function then gets a list.
        commas: Whether commas part the several too.
        bare_if_one: Whether the function gets a lone value as itself, and not in a list.
        folded: Whether it waits under "More options" on the page.
        flag: Its spelling on the command line, if that does not follow from the name.
        short: A second spelling, such as "-o".
        placeholder: What the empty field shows, if not the default.
        default_at: The library's constant, as "module:NAME", that a default of None stands for.
            A mapping holds it under the field's name.
        of_method: Whether it only puts an attribution method's own option on the page.
        only_with: The name of another field, and the value that it must have for the page to
            show this one. A value of "" means that the other is left empty.
        implied: From the other values, what the page gives it whatever was entered, if anything.
        verbatim: Whether spaces in what is typed are part of the value.
        load: Makes what the function gets from what the user gave, once for a run.
    """

    widget: ClassVar[str] = "line"

    name: str
    label: str = ""
    hint: str = ""
    _: KW_ONLY
    help: str = ""
    metavar: str = ""
    positional: bool = False
    required: bool = False
    repeated: bool = False
    commas: bool = False
    bare_if_one: bool = False
    folded: bool = False
    flag: str | None = None
    short: str | None = None
    placeholder: str = ""
    default_at: str = ""
    of_method: bool = False
    only_with: tuple[str, str] | None = None
    implied: Callable[[Values], Any] | None = None
    verbatim: bool = False
    load: Callable[[Any], Any] | None = None

    @property
    def is_argument(self) -> bool:
        """Whether the command takes it without a flag."""
        return self.positional and not self.flag

    @property
    def is_passed(self) -> bool:
        """Whether the library's function gets it."""
        return True

    @property
    def spelling(self) -> str:
        """Its name on the command line."""
        if self.is_argument:
            return self.metavar or self.name.upper()
        return self.flag or f"--{self.name.replace('_', '-')}"

    def read(self, words: Sequence[str]) -> Any:
        """The value of what was typed, in a terminal or in a form. None if that is nothing."""
        if self.commas:
            words = [part.strip() for word in words for part in word.split(",") if part.strip()]
        if not (values := list(map(self.parse, words))):
            return None
        return values if self.repeated and (values[1:] or not self.bare_if_one) else values[-1]

    def parse(self, word: str) -> Any:
        return word

    def words(self, value: Any) -> list[str]:
        """What to type on the command line for this value: the inverse of `read`."""
        words = list(map(str, each(value)))
        return words if self.is_argument else [it for one in words for it in (self.spelling, one)]

    def files(self, value: Any) -> list[str]:
        """The inputs that the value names, as learnt:gold=gold.xlsx does."""
        texts = [one for one in each(value) if isinstance(one, str)]
        parts = [
            part for text in texts for cut in ("[=,]", "[=,:]") for part in re.split(cut, text)
        ]
        # The name before the last colon may have a drive's colon in it, as in C:\rules.py:mine.
        ends = [end for part in parts for end in (part.rpartition(":")[0], part.partition(":")[2])]
        return list(filter(os.path.isfile, [*texts, *parts, *ends]))

    def check(self, value: Any, sources: Sequence[str]) -> None:
        """Refuse a value that would do nothing for the `sources` that the job reads."""

    def refusal(self, problem: str) -> SrstyloError:
        return SrstyloError("{option}: {problem}", option=option(self.name), problem=problem)


def _digits(number: re.Match[str]) -> str:
    return re.sub(r"\D", "", number[0])


def each(value: Any) -> list[Any]:
    """The values of a field, whether it holds one or several."""
    return list(value) if isinstance(value, list | tuple) else [value]


@dataclass(frozen=True, kw_only=True)
class Number(Field):
    """A number. One that need not be `whole` may have a decimal comma, and a whole one
    may have its thousands apart, as in 5.000.
    """

    widget = "number"
    whole: bool = True

    def parse(self, word: str) -> int | float:
        try:
            return (
                int(_THOUSANDS.sub(_digits, word)) if self.whole else float(word.replace(",", "."))
            )
        except ValueError:
            problem = (
                tr("write a whole number") if self.whole else tr("write a number, such as 0.2")
            )
            raise self.refusal(problem) from None


@dataclass(frozen=True, kw_only=True)
class Numbers(Field):
    """Whole numbers as `5`, `20,100,500`, `1-10` or `100-1200:100`."""

    metavar: str = "NUMBERS"

    def parse(self, word: str) -> list[int]:
        numbers: list[int] = []
        for part in _THOUSANDS_BUT_COMMAS.sub(_digits, word).split(","):
            found = re.fullmatch(r"\s*(\d{1,9})(?:[-–](\d{1,9})(?::([1-9]\d{0,8}))?)?\s*", part)
            run = found and range(int(found[1]), int(found[2] or found[1]) + 1, int(found[3] or 1))
            if not run:
                problem = tr("'{part}' is not like 5, 20,100,500, 1-10 or 100-1200:100", part=part)
                raise self.refusal(problem)
            if len(numbers) + len(run) > _MOST_VALUES:
                problem = tr("more than {n} values; add a step, as in 100-5000:100", n=_MOST_VALUES)
                raise self.refusal(problem)
            numbers += run
        return numbers

    def words(self, value: Any) -> list[str]:
        return super().words(",".join(map(str, each(value))))


@dataclass(frozen=True, kw_only=True)
class Flag(Field):
    """A box to tick. `ticked` is what the function then gets. A `negatable` one has a --no-."""

    widget = "flag"
    ticked: bool = True
    negatable: bool = False

    @property
    def spelling(self) -> str:
        return self.flag or self.words(self.ticked)[0]

    def read(self, words: Sequence[str]) -> bool:
        return self.ticked

    def words(self, value: Any) -> list[str]:
        return [self.flag or f"--{'no-' * (not value)}{self.name.replace('_', '-')}"]


@dataclass(frozen=True, kw_only=True)
class Mode(Flag):
    """A flag that the function does not get. It may have the job call another `function`."""

    function: str | Callable[..., Any] | None = None

    @property
    def is_passed(self) -> bool:
        return False


@dataclass(frozen=True, kw_only=True)
class Choice(Field):
    """A name. The page offers only `choices`, a label for each; the command takes any plug-in."""

    widget = "choice"
    metavar: str = "NAME"
    choices: Mapping[str, str] | Callable[[], Mapping[str, str]] = field(default_factory=dict)

    @property
    def offered(self) -> Mapping[str, str]:
        return self.choices() if callable(self.choices) else self.choices


@dataclass(frozen=True, kw_only=True)
class Switch(Choice):
    """A choice among a few, all in view. The command takes no others either."""

    widget = "switch"
    metavar: str = ""


@dataclass(frozen=True, kw_only=True)
class Choices(Choice):
    """Any number of names."""

    widget = "choices"
    metavar: str = "NAMES"
    repeated: bool = True
    commas: bool = True


@dataclass(frozen=True, kw_only=True)
class CorpusChoice(Field):
    """One of the `authors`, `fields` or `sections` of the texts in the field named `of`.

    The page hides it while there is nothing to choose.
    With `or_author`, the page offers the author beside the fields. With `against`, it has a
    second list under that label.
    """

    widget = "corpus_choice"
    metavar: str = "FIELD"
    of: str = "corpus"
    among: str = "fields"
    or_author: bool = False
    against: str = ""


@dataclass(frozen=True, kw_only=True)
class Condition(Field):
    """A column and its value. The page lists those of the texts in the field named `of`."""

    widget = "condition"
    of: str = ""


@dataclass(frozen=True, kw_only=True)
class Files(Field):
    """Files that the function is handed as they are. The page takes one, or a folder of `many`."""

    widget = "files"
    many: bool = False

    def files(self, value: Any) -> list[str]:
        return list(map(os.fspath, each(value)))


@dataclass(frozen=True, kw_only=True)
class Texts(Files):
    """A corpus.

    If it is `by_author`, a lone folder dropped on the page names the author of its texts. If it
    is `blamed`, an error about a corpus that cannot do the job begins with its name.
    """

    widget = "texts"
    bare_if_one: bool = True
    by_author: bool = False
    blamed: bool = True


@dataclass(frozen=True, kw_only=True)
class Passage(Files):
    """A file, or else text that is pasted into the page or piped into the command."""

    widget = "passage"
