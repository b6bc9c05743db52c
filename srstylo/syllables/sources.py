"""From what a user names, `LABEL=NAME:parameter=value`, to a function that divides a word.

A syllabifier's parameters are its keyword arguments. One that must prepare is a class, which takes
them once. Its `file_readers` turn the parameters that name files into plain data, so that a saved
model can hold them.
"""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from srstylo.errors import SrstyloError
from srstylo.messages import tr
from srstylo.plugins import Registry

Syllabifier = Callable[[str], Sequence[str]]

syllabifiers: Registry[Callable[..., Any]] = Registry(
    tr("syllabifier"),
    {
        "sonorant": "srstylo.syllables.sonorant:sonorant",
        "morphemic": "srstylo.syllables.sonorant:morphemic",
        "max-onset": "srstylo.syllables.onsets:MaximalOnset",
        "sonority": "srstylo.syllables.onsets:SonoritySequencing",
        "naive": "srstylo.syllables.naive:naive",
        "naive-syllabic-r": "srstylo.syllables.naive:naive_syllabic_r",
        "pyphen": "srstylo.syllables.patterns:HyphenationPatterns",
        "learnt": "srstylo.syllables.learnt:Learnt",
    },
)

_LABEL = re.compile(r"([^=:/\\]+)=(.+)", re.DOTALL)
# The colons of C:\rules.py:mine start no parameter.
_PARAMETER = re.compile(r":([A-Za-z][\w-]*)=")


class Resolved(NamedTuple):
    """`signed` is `name` with the digests of its files. `saved` is None if no model can hold it."""

    function: Syllabifier
    name: str
    signed: str
    saved: Any
    files: tuple[str, ...] = ()
    label: str | None = None


def parse(text: str) -> tuple[str | None, str, dict[str, Any]]:
    """The label, the name or file, and the parameters in a strategy's string."""
    if "=" not in text or os.path.isfile(text):  # noqa: PTH113 (Path fails on a long name)
        return None, text, {}
    labelled = _LABEL.fullmatch(text)
    name, *pairs = _PARAMETER.split(labelled[2] if labelled else text)
    keys = (key.replace("-", "_") for key in pairs[::2])
    parameters = dict(zip(keys, map(_typed, pairs[1::2]), strict=True))
    return labelled[1].strip() if labelled else None, name.strip(), parameters


def resolve(source: object, parameters: Mapping[str, Any]) -> Resolved:
    if callable(source):
        return _configured(getattr(source, "__name__", type(source).__name__), source, parameters)
    if not isinstance(source, str | os.PathLike):
        raise SrstyloError(
            "{source!r} is no strategy; give a name, a function or a file", source=source
        )
    label, name, written = parse(os.fspath(source))
    parameters = written | dict(parameters)
    if isinstance(source, str) and (name in syllabifiers or not re.search(r"[./\\]", name)):
        resolved = _configured(name, syllabifiers[name], parameters, registered=True)
    else:
        from srstylo.syllables.from_file import from_file

        resolved = _configured(*from_file(name), parameters)
    return resolved._replace(label=label)


def restore(saved: Any) -> Resolved:
    """What `Resolved.saved` describes. It can name neither code nor a file to open."""
    name = saved if isinstance(saved, str) else saved["syllabifier"]
    if name not in syllabifiers:
        raise SrstyloError(
            "a saved model can use only a registered plug-in as its strategy, and {name} is not "
            "one; install or register it",
            name=name,
        )
    if isinstance(saved, str):
        return resolve(name, {})
    function = _built(name, syllabifiers[name], saved["parameters"])
    return Resolved(function, str(saved["name"]), str(saved["signed"]), saved)


def _configured(
    name: str, source: Any, given: Mapping[str, Any], registered: bool = False
) -> Resolved:
    files = [source.path] if hasattr(source, "digest") else []
    shown, signed = name, f"{name}@{source.digest}" if files else name
    readers, parameters = getattr(source, "file_readers", {}), {}
    for key, value in sorted(given.items()):
        text = str(value)
        if key in readers and isinstance(value, str | os.PathLike):
            if not os.path.isfile(value):  # noqa: PTH113
                raise SrstyloError(
                    "{value}: there is no such file; check the {key} of {name}",
                    value=value,
                    key=key,
                    name=name,
                )
            files.append(os.fspath(value))
            text, value = Path(value).name, readers[key](Path(value), given)
        elif key in readers:
            text = "own"
        parameters[key] = value
        shown += f":{key}={text}"
        signed += f":{key}={text}" + f"@{crc32(repr(value).encode()):08x}" * (key in readers)
    saved = {"syllabifier": name, "parameters": parameters, "name": shown, "signed": signed}
    return Resolved(
        _built(name, source, parameters),
        shown,
        signed,
        (saved if parameters else name) if registered else None,
        tuple(files),
    )


def _built(name: str, source: Any, parameters: Mapping[str, Any]) -> Syllabifier:
    is_class = isinstance(source, type)
    if not parameters:
        return source() if is_class else source
    from inspect import signature

    accepted = list(signature(source).parameters.values())[0 if is_class else 1 :]
    known = [one.name for one in accepted if one.kind != one.POSITIONAL_ONLY]
    for key in parameters:
        if key not in known and all(one.kind != one.VAR_KEYWORD for one in accepted):
            raise SrstyloError(
                tr(
                    "the strategy {name} has no parameter '{key}'; choose {names}",
                    name=name,
                    key=key,
                    names=", ".join(known),
                )
                if known
                else tr(
                    "the strategy {name} has no parameters; leave out '{key}'", name=name, key=key
                )
            )
    return source(**parameters) if is_class else partial(source, **parameters)


def _typed(value: str) -> Any:
    if re.fullmatch(r"-?\d{1,18}(\.\d+)?", value):
        return float(value) if "." in value else int(value)
    return {"yes": True, "true": True, "no": False, "false": False}.get(value.lower(), value)
