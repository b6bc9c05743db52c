"""The options that choose an attribution method, and those that its dataclass fields become."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields
from functools import cached_property, wraps
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

import click

from srstylo.messages import tr

Command = Callable[..., None]

_MOST_VALUES = 1000
_METHOD = "style (default), profile, delta, ruseti or a plug-in."


class Numbers(click.ParamType):  # type: ignore[type-arg]
    """Whole numbers as `5`, `20,100,500`, `1-10` or `100-1200:100`."""

    name = "numbers"

    def convert(self, value: str, param: click.Parameter | None, ctx: Any) -> list[int]:
        numbers: list[int] = []
        for part in value.split(","):
            found = re.fullmatch(r"\s*(\d{1,9})(?:[-–](\d{1,9})(?::([1-9]\d{0,8}))?)?\s*", part)
            run = found and range(int(found[1]), int(found[2] or found[1]) + 1, int(found[3] or 1))
            if not run:
                self.fail(
                    tr("'{part}' is not like 5, 20,100,500, 1-10 or 100-1200:100", part=part),
                    param,
                    ctx,
                )
            if len(numbers) + len(run) > _MOST_VALUES:
                self.fail(
                    tr(
                        "more than {most_values} values; add a step, as in 100-5000:100",
                        most_values=_MOST_VALUES,
                    )
                )
            numbers += run
        return numbers


def names(_context: click.Context, option: click.Option, given: tuple[str, ...]) -> Any:
    """The values in an option that may be repeated or hold a comma-separated list."""
    return [name.strip() for value in given for name in value.split(",") if name.strip()] or None


def gathered(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """Add these options to a command, and hand it those the user gave as one `options` dict."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def gather(**arguments: Any) -> None:
            given = arguments.pop("options", {}) | {name: arguments.pop(name) for name in added}
            command(options={k: v for k, v in given.items() if v is not None}, **arguments)

        before = len(vars(gather).setdefault("__click_params__", []))
        for option in reversed(options):
            option(gather)
        added = [parameter.name for parameter in vars(gather)["__click_params__"][before:]]
        return gather

    return decorate


method_option = click.option("--method", metavar="NAME", help=_METHOD)
methods_option = click.option(
    "--method",
    metavar="NAMES",
    multiple=True,
    callback=names,
    help=f"{_METHOD} Name several to compare them.",
)
folds_option = click.option("--folds", type=int, help="Folds of cross-validation (default 5).")


@dataclass(frozen=True)
class Fields:
    """Which methods' fields a command takes: those of `only` one, or of any.

    In a `grid`, an option takes several values.
    """

    only: str | None = None
    without: tuple[str, ...] = ()
    grid: bool = False


class MethodCommand(click.Command):
    """A command that also takes methods' fields as options, and gets those given as `options`.

    They are looked up only when this command runs, so that the others need not import them.
    """

    def __init__(self, *arguments: Any, takes: Fields = Fields(), **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self._takes, self._words = takes, list[str]()

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        self._words = [word for arg in args for word in re.split("[=,]", arg)]
        vars(self).pop("_field_options", None)
        rest = super().parse_args(ctx, args)
        given = {str(one.name): ctx.params.pop(str(one.name), None) for one in self._field_options}
        ctx.params["options"] = {name: value for name, value in given.items() if value is not None}
        return rest

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        *own, help = super().get_params(ctx)
        return [*own, *self._field_options, help]

    @cached_property
    def _field_options(self) -> list[click.Option]:
        from srstylo.attribution.contract import methods

        if self._takes.only:
            return self._options_of({self._takes.only: methods[self._takes.only]})
        named = [word for word in self._words if word in methods]
        options = self._options_of({name: methods[name] for name in [*named, *methods.built_in]})
        flags = {flag for one in [*self.params, *options] for flag in one.opts + one.secondary_opts}
        # An option that is none of these may belong to the method of a saved model.
        if any(word.startswith("--") and word not in flags for word in self._words):
            return self._options_of({name: methods[name] for name in named} | methods.working())
        return options

    def _options_of(self, kinds: dict[str, type]) -> list[click.Option]:
        taken = {*self._takes.without, *(one.name for one in self.params)}
        types: dict[str, Any] = {}
        helps: dict[str, dict[str, list[str]]] = {}
        for method, kind in kinds.items():
            for name, hint, help in _documented_fields(kind):
                types.setdefault(name, hint)
                helps.setdefault(name, {}).setdefault(help, []).append(method)
        return [
            _option(name, hint, _help(helps[name], len(kinds)), self._takes.grid)
            for name, hint in types.items()
            if name not in taken
        ]


def _documented_fields(kind: type) -> Iterable[tuple[str, Any, str]]:
    """Each field's name and type, and what a docstring says of it under `Args:`."""
    if not hasattr(kind, "__dataclass_fields__"):
        return
    docstrings = "\n".join(parent.__doc__ or "" for parent in kind.__mro__)
    hints = get_type_hints(kind)
    for field in fields(kind):
        if field.init and field.repr:
            said = re.search(rf"(?m)^( +){field.name}: (.*(?:\n\1 +.*)*)", docstrings)
            yield field.name, hints[field.name], " ".join(said[2].split()) if said else ""


def _help(methods_by_help: dict[str, list[str]], count: int) -> str:
    return " ".join(
        help if len(methods) == count else f"[{', '.join(methods)}] {help}"
        for help, methods in methods_by_help.items()
    )


def _option(name: str, hint: Any, help: str, grid: bool) -> click.Option:
    flag = name.replace("_", "-")
    kinds = get_args(hint) if get_origin(hint) in (Union, UnionType) else [hint]
    if bool in kinds:
        return click.Option([f"--{flag}/--no-{flag}"], default=None, help=help)
    kind = next((kind for kind in (str, float, int) if kind in kinds), str)
    item = next(
        (get_args(one)[:1] for one in kinds if get_origin(one) in (Sequence, list, tuple)), ()
    )
    if grid and int in kinds and float not in kinds:
        return click.Option([f"--{flag}"], type=Numbers(), help=help)
    if not (grid or item):
        return click.Option([f"--{flag}"], type=kind, help=help)

    def values(context: click.Context, option: click.Option, given: tuple[str, ...]) -> Any:
        each = click.types.convert_type(item[0] if item else kind)
        found = [each(one, option, context) for one in names(context, option, given) or []]
        return ([tuple(dict.fromkeys(found))] if grid and item else found) if found else None

    return click.Option([f"--{flag}"], multiple=True, callback=values, metavar="LIST", help=help)
