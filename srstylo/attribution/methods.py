"""The attribution methods by name."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from srstylo.attribution.base import Attributor
from srstylo.errors import SrstyloError
from srstylo.plugins import Registry

DEFAULT = "style"

methods: Registry[type[Attributor]] = Registry(
    "method",
    {
        "style": "srstylo.attribution.style.method:StyleAttributor",
        "profile": "srstylo.attribution.profile.method:ProfileAttributor",
        "delta": "srstylo.attribution.delta:DeltaAttributor",
        "ruseti": "srstylo.attribution.ruseti.method:RusetiAttributor",
    },
)


def flag(option: str) -> str:
    """An option as the command line spells it."""
    return "--no-fold" if option == "fold" else f"--{option.replace('_', '-')}"


def attributors(
    chosen: Sequence[str | Attributor | None], options: dict[str, Any]
) -> list[Attributor]:
    """The methods, each with the options it has. An option that none has is an error."""
    models, used = [], set()
    for choice in chosen or [None]:
        method = choice or DEFAULT
        if isinstance(method, str):
            if not (isinstance(methods[method], type) and issubclass(methods[method], Attributor)):
                raise SrstyloError(
                    f"the method '{method}' must be a subclass of srstylo.Attributor"
                )
            own = {field.name for field in fields(methods[method])} & options.keys()
            method = methods[method](**{option: options[option] for option in own})
            used |= own
        method.settings()
        models.append(method)
    for option in sorted(options.keys() - used):
        takers = [name for name, kind in methods.working().items() if hasattr(kind, option)]
        cure = f"leave it out, or add --method {' or '.join(takers)}" if takers else "leave it out"
        names = " and ".join(model.name for model in models)
        raise SrstyloError(f"{flag(option)} means nothing to {names}; {cure}")
    return models
