"""The options that choose and set an attribution method."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from srstylo.cli.ruseti_options import ruseti_options

Command = Callable[..., None]

_MOST_VALUES = 1000


class Numbers(click.ParamType):  # type: ignore[type-arg]
    """Whole numbers as `5`, `20,100,500`, `1-10` or `100-1200:100`."""

    name = "numbers"

    def convert(self, value: str, param: click.Parameter | None, ctx: Any) -> list[int]:
        numbers: list[int] = []
        for part in value.split(","):
            found = re.fullmatch(r"\s*(\d{1,9})(?:[-–](\d{1,9})(?::([1-9]\d{0,8}))?)?\s*", part)
            run = found and range(int(found[1]), int(found[2] or found[1]) + 1, int(found[3] or 1))
            if not run:
                self.fail(f"'{part}' is not like 5, 20,100,500, 1-10 or 100-1200:100", param, ctx)
            if len(numbers) + len(run) > _MOST_VALUES:
                self.fail(f"more than {_MOST_VALUES} values; add a step, as in 100-5000:100")
            numbers += run
        return numbers


def names(_context: click.Context, _option: click.Option, given: tuple[str, ...]) -> Any:
    """The names in an option that may be repeated or hold a comma-separated list."""
    return [name.strip() for value in given for name in value.split(",") if name.strip()] or None


def gathered(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """Add these options to a command, and hand it those the user gave as one `options` dict."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def gather(**arguments: Any) -> None:
            given = {name: arguments.pop(name) for name in added}
            command(options={k: v for k, v in given.items() if v is not None}, **arguments)

        before = len(vars(gather).setdefault("__click_params__", []))
        for option in reversed(options):
            option(gather)
        added = [parameter.name for parameter in vars(gather)["__click_params__"][before:]]
        return gather

    return decorate


_features = click.option(
    "--features", metavar="NAME", help="bytes, chars, words, syllables or a plug-in."
)
_strategy = click.option("--strategy", metavar="NAME", help="The syllabifier (default naive).")
_fold = click.option(
    "--no-fold",
    "fold",
    flag_value=False,
    default=None,
    help="Compare texts that lost their diacritics as they are.",
)
_METHOD = "style (default), profile, delta, ruseti or a plug-in."
_MEASURE = "stamatatos, cng, scap or a plug-in."

ngram_options = [
    _features,
    click.option("--n", type=int, help="The length of the n-grams."),
    click.option("--size", type=int, help="How many of the commonest n-grams to keep."),
    _strategy,
    _fold,
]
_settings = [
    click.option("--open-set", is_flag=True, default=None, help='Allow "none of them".'),
    *ngram_options,
    click.option("--measure", metavar="NAME", help=f"{_MEASURE} For delta: burrows or cosine."),
    *ruseti_options,
]

method_options = gathered(click.option("--method", metavar="NAME", help=_METHOD), *_settings)
contest_options = (
    click.option(
        "--method",
        metavar="NAMES",
        multiple=True,
        callback=names,
        help=f"{_METHOD} Name several to compare them.",
    ),
    *_settings,
)
sweep_options = (
    _features,
    click.option("--n", type=Numbers(), help="N-gram lengths, as 1-10 (default: the paper's)."),
    click.option("--size", type=Numbers(), help="Profile sizes, as 20,100,500 or 100-1200:100."),
    click.option("--measure", metavar="NAMES", multiple=True, callback=names, help=_MEASURE),
    _strategy,
    _fold,
)
folds_option = click.option("--folds", type=int, help="Folds of cross-validation (default 5).")
