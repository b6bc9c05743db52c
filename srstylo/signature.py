"""The one line that says how a result was made, ready to paste into a paper."""

from collections.abc import Mapping, Sequence
from typing import Any

from srstylo import __version__


def signature(settings: Mapping[str, Any]) -> str:
    """`srstylo:0.1.0|method:profile|n:5|…`, leaving out the settings that are None."""
    parts = {"srstylo": __version__, **settings}
    return "|".join(f"{name}:{_value(v)}" for name, v in parts.items() if v is not None)


def _value(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple | range):
        return _run(value) or ",".join(map(_value, value))
    return name_of(value)


def _run(values: Sequence[Any]) -> str | None:
    """Evenly rising numbers as the options take them: `1-10`, `100-1200:100`."""
    if len(values) < 3 or not all(isinstance(value, int) for value in values):
        return None
    first, last, step = values[0], values[-1], values[1] - values[0]
    even = step > 0 and list(values) == list(range(first, last + 1, step))
    return f"{first}-{last}{f':{step}' if step > 1 else ''}" if even else None


def name_of(plugin: object) -> str:
    """What to call a plug-in that was given by name or as itself."""
    return str(getattr(plugin, "__name__", plugin))
