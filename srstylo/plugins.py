"""One registry type for every kind of plug-in."""

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property, partial
from pkgutil import resolve_name
from typing import Generic, NamedTuple, TypeVar

from srstylo.errors import SrstyloError, note
from srstylo.messages import joined, tr

T = TypeVar("T")


class Offer(NamedTuple, Generic[T]):
    """A plug-in that has a name but may not have been imported yet."""

    name: str
    package: str
    module: str
    load: Callable[[], T]


class Registry(Generic[T]):
    """The plug-ins of one kind: built in, registered by decorator, or installed by entry point.

    `built_in` maps names to "module:attribute". Nothing is imported until it is named.
    """

    def __init__(self, kind: str, built_in: dict[str, str]) -> None:
        self.kind = kind
        self.group = f"srstylo.{kind}s"
        self.built_in = list(built_in)
        self._own: dict[str, Offer[T]] = {
            name: Offer(name, "srstylo", target.partition(":")[0], partial(resolve_name, target))
            for name, target in built_in.items()
        }
        self._loaded: dict[str, T] = {}

    def register(self, name: str) -> Callable[[T], T]:
        """A decorator that adds a plug-in under a name that is still free."""

        def add(plugin: T) -> T:
            if name in self:
                raise self._taken(name, tr("choose another"))
            module = getattr(plugin, "__module__", "?")
            self._own[name] = Offer(name, module, module, lambda: plugin)
            self._loaded[name] = plugin
            return plugin

        return add

    def __getitem__(self, name: str) -> T:
        if name not in self._loaded:
            self._loaded[name] = self.load(self._holder(name))
        return self._loaded[name]

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys(offer.name for offer in self.offers()))

    def __contains__(self, name: object) -> bool:
        return name in self._own or any(offer.name == name for offer in self._installed)

    def resolve(self, choice: str | T) -> T:
        """The plug-in of this name, or a plug-in given as itself."""
        return self[choice] if isinstance(choice, str) else choice

    def name_of(self, plugin: T) -> str | None:
        """The name that this very plug-in is registered under. Nothing is imported to find out."""
        for name, loaded in self._loaded.items():
            if loaded is plugin:
                return name
        for offer in self.offers():
            with suppress(SrstyloError):
                if offer.module in sys.modules and self[offer.name] is plugin:
                    return offer.name
        return None

    def offers(self) -> list[Offer[T]]:
        return [*self._own.values(), *self._installed]

    def working(self) -> dict[str, T]:
        """Every plug-in that loads. The others are named in a note."""
        plugins = {}
        for offer in self.offers():
            try:
                plugins[offer.name] = self.load(offer)
            except SrstyloError as error:
                note(str(error))
        return plugins

    def load(self, offer: Offer[T]) -> T:
        if self._holder(offer.name) is not offer:
            raise self._taken(offer.name, tr("{package} needs another", package=offer.package))
        try:
            return offer.load()
        except (Exception, SystemExit) as error:
            raise SrstyloError(
                "the {kind} '{name}' from {package} is broken: {error!r}",
                kind=self.kind,
                name=offer.name,
                package=offer.package,
                error=error,
            ) from error

    @cached_property
    def _installed(self) -> list[Offer[T]]:
        from importlib.metadata import entry_points  # slow, and built-ins do without it

        return [
            Offer(
                point.name,
                point.dist.name if point.dist else point.module,
                point.module,
                point.load,
            )
            for point in entry_points(group=self.group)
        ]

    def _holder(self, name: str) -> Offer[T]:
        """The offer that a name stands for. Nothing installed can displace a built-in."""
        if name in self._own:
            return self._own[name]
        match [offer for offer in self._installed if offer.name == name]:
            case [offer]:
                return offer
            case []:
                raise SrstyloError(
                    "no {kind} is named '{name}'; choose {names}",
                    kind=self.kind,
                    name=name,
                    names=", ".join(self),
                )
            case rivals:
                packages = joined(sorted(offer.package for offer in rivals), tr(" and "))
                raise SrstyloError(
                    "{packages} both name a {kind} '{name}'; uninstall one",
                    packages=packages,
                    kind=self.kind,
                    name=name,
                )

    def _taken(self, name: str, cure: str) -> SrstyloError:
        holder = self._holder(name).package
        return SrstyloError(
            "the {kind} name '{name}' is taken by {holder}; {cure}",
            kind=self.kind,
            name=name,
            holder=holder,
            cure=cure,
        )
