"""The options of attribution methods, which follow from the methods' own dataclasses."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from srstylo.jobs.fields import Field, Flag, Number, Numbers


@dataclass(frozen=True)
class MethodOptions:
    """Which methods' options a job takes: those of `only` one, or of any, `without` some.

    In a `grid`, an option takes several values.
    """

    only: str | None = None
    without: tuple[str, ...] = ()
    grid: bool = False

    def fields(self, words: Iterable[str] = (), every: bool = False) -> list[Field]:
        """Those of the built-in methods and of any that `words` name, or of `every` one."""
        from srstylo.attribution.contract import methods

        named = [word for word in words if word in methods]
        names = [self.only] if self.only else [*named, *methods.built_in]
        kinds = {name: methods[name] for name in names}
        if every and not self.only:
            kinds |= methods.working()
        types: dict[str, Any] = {}
        helps: dict[str, dict[str, list[str]]] = {}
        for method, kind in kinds.items():
            for name, hint, help in _documented_fields(kind):
                types.setdefault(name, hint)
                helps.setdefault(name, {}).setdefault(help, []).append(method)
        return [
            _field(name, hint, _help(helps[name], len(kinds)), self.grid)
            for name, hint in types.items()
            if name not in self.without
        ]


@dataclass(frozen=True, kw_only=True)
class _OneSetting(Field):
    """A list that a grid takes as one of its values."""

    item: Field

    def read(self, words: Sequence[str]) -> Any:
        found = self.item.read(words)
        return found and [tuple(dict.fromkeys(found))]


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


def _field(name: str, hint: Any, help: str, grid: bool) -> Field:
    kinds = get_args(hint) if get_origin(hint) in (Union, UnionType) else [hint]
    if bool in kinds:
        return Flag(name, help=help, negatable=True)
    if grid and int in kinds and float not in kinds:
        return Numbers(name, help=help)
    lists = [get_args(one)[0] for one in kinds if get_origin(one) in (Sequence, list, tuple)]
    kind = lists[0] if lists else next((one for one in (str, float, int) if one in kinds), str)
    settings: dict[str, Any] = {"help": help}
    if grid or lists:
        settings |= {"repeated": True, "commas": True, "metavar": "LIST"}
    is_number = kind in (int, float)
    field = Number(name, whole=kind is int, **settings) if is_number else Field(name, **settings)
    return _OneSetting(name, item=field, **settings) if grid and lists else field
