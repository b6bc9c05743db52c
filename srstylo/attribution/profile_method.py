"""The profile method of Zečević and Utvić 2012: the nearest author's profile wins."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from numbers import Integral
from typing import Any, ClassVar

import numpy as np

from srstylo.attribution.base import Attributor, State
from srstylo.attribution.known import Known
from srstylo.attribution.measures import Measure, lowest_wins, measured, measures
from srstylo.attribution.profiles import Candidates, Pairing, profiles
from srstylo.attribution.verdicts import Scores
from srstylo.errors import CorpusError, SrstyloError, listed
from srstylo.features.units import Splitter, Units, splitter
from srstylo.parallel import spread, track

MOST_N = 32

# The paper's best settings for bytes and for syllables. Other units follow the nearer of them.
_BYTES = {"n": 5, "size": 3000, "measure": "stamatatos"}
_DEFAULTS: dict[object, dict[str, Any]] = {
    "bytes": _BYTES,
    "chars": _BYTES,
    "syllables": {"n": 1, "size": 500, "measure": "scap", "strategy": "naive"},
}
_TOKENS = {"n": 1, "size": 500, "measure": "stamatatos"}


@dataclass(eq=False, kw_only=True)
class ProfileAttributor(Attributor):
    """Compares the `size` commonest n-grams of a text with each author's.

    An option left as None takes the paper's value for the chosen `features`.
    """

    name: ClassVar[str] = "profile"

    features: str | Callable[[str], Units] = "bytes"
    n: int | None = None
    size: int | None = None
    measure: str | Measure | None = None
    strategy: str | Callable[[str], list[str]] | None = None

    def settings(self) -> dict[str, Any]:
        defaults = _DEFAULTS.get(self.features, _TOKENS)
        given = self.get_params()
        settings = {key: defaults.get(key) if v is None else v for key, v in given.items()}
        check_range("n", settings["n"], MOST_N)
        check_range("size", settings["size"])
        measures.resolve(settings["measure"])
        splitter(self.features, settings["strategy"])
        return settings

    def learn(self, known: Known) -> State:
        settings = self.settings()
        split = splitter(self.features, settings["strategy"])
        [candidates] = candidates_for(known, split, [settings["n"]], settings["size"])
        return {"keys": candidates.keys, "frequencies": candidates.frequencies}

    def weigh(self, state: State, texts: Sequence[str]) -> Scores:
        settings = self.settings()
        split = splitter(self.features, settings["strategy"])
        measure = measures.resolve(settings["measure"])
        candidates = Candidates(state["keys"], state["frequencies"])
        rows = []
        for text in track(texts, "Attributing"):
            [profile] = profiles([text], split, [settings["n"]], settings["size"])
            rows.append(measured(measure, Pairing(candidates, profile, [settings["size"]])))
        return Scores(np.concatenate(rows), lowest_wins(measure))


def candidates_for(known: Known, split: Splitter, ns: Sequence[int], size: int) -> list[Candidates]:
    """The authors' profiles for each n."""
    job = partial(profiles, split=split, ns=ns, size=size)
    by_author = list(spread(job, known.by_author(), "Counting"))
    pairs = zip(known.authors, by_author, strict=True)
    if empty := [str(name) for name, own in pairs if not all(len(one.keys) for one in own)]:
        raise CorpusError(
            f"the texts of {listed(empty)} are too short to give a single {max(ns)}-gram; "
            "add more text or lower n"
        )
    return [Candidates.of(authors) for authors in zip(*by_author, strict=True)]


def check_range(option: str, value: Any, most: int = 10**9) -> None:
    if not (isinstance(value, Integral) and 1 <= int(value) <= most):
        raise SrstyloError(f"{option} must be a whole number from 1 to {most:,}, not {value!r}")
