"""From the names of methods and a job's options to the methods themselves."""

from collections.abc import Sequence
from copy import copy
from dataclasses import fields, is_dataclass
from typing import Any

from srstylo.attribution.base import Attributor
from srstylo.attribution.contract import DEFAULT_METHOD, methods
from srstylo.errors import SrstyloError, option
from srstylo.messages import joined, tr


def method_class(name: str) -> type[Attributor]:
    if not (isinstance(kind := methods[name], type) and issubclass(kind, Attributor)):
        raise SrstyloError(
            "the method '{name}' must be a subclass of srstylo.Attributor", name=name
        )
    return kind


def attributors(
    chosen: Sequence[str | Attributor | None], options: dict[str, Any]
) -> list[Attributor]:
    """The methods, each with the options it has. An option that none has is an error."""
    models, used = [], set()
    for choice in chosen or [None]:
        method = choice or DEFAULT_METHOD
        if isinstance(method, str):
            kind = method_class(method)
            own = _options(kind) & options.keys()
            method = kind(**{name: options[name] for name in own})
            used |= own
        method.settings()
        models.append(method)
    for name in sorted(options.keys() - used):
        takers = [
            option("method", m) for m, kind in methods.working().items() if name in _options(kind)
        ]
        cure = (
            tr("leave it out, or add {names}", names=joined(takers, tr(" or ")))
            if takers
            else tr("leave it out")
        )
        names = joined((model.method_name for model in models), tr(" and "))
        raise SrstyloError(
            "{option} means nothing to {names}; {cure}", option=option(name), names=names, cure=cure
        )
    return models


def _options(kind: type[Attributor]) -> set[str]:
    return {field.name for field in fields(kind)} if is_dataclass(kind) else set()


def with_options(trained: Attributor, options: dict[str, Any]) -> Attributor:
    """A trained method with other scoring options. Any other option must be what it already is."""
    changed = copy(trained)
    own = {"method": trained.method_name, **trained.settings()}
    for name, value in options.items():
        if name in trained.scoring_options:
            setattr(changed, name, value)
        elif value != own.get(name) and (
            name not in trained.get_params()
            or copy(trained).set_params(**{name: value}).settings() != trained.settings()
        ):
            raise SrstyloError(
                "a trained model has its own {option}; train again to change it",
                option=option(name),
            )
    return changed
