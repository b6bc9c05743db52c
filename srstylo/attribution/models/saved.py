"""A trained model as one file: a ZIP of one JSON header and NumPy arrays, with no pickle."""

import json
from pathlib import Path
from typing import Any
from zipfile import ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import numpy as np
from numpy.lib.format import read_array, write_array

from srstylo import __version__
from srstylo.attribution.base import Attributor
from srstylo.attribution.borrowed import Sources
from srstylo.attribution.calibrated import TRAIN_AGAIN
from srstylo.attribution.choosing import method_class, with_options
from srstylo.attribution.contract import State, methods
from srstylo.attribution.known import KnownText
from srstylo.attribution.model import Model
from srstylo.errors import SrstyloError, note, option
from srstylo.features.token_rules import UNTIL_FORMAT_2
from srstylo.files import MODEL_HEADER, PathLike, whole_output
from srstylo.signature import name_of
from srstylo.syllables.strategy import Strategy, syllabifiers
from srstylo.text.diacritics import DiacriticLoss

FORMAT = 3


def save_model(model: Attributor, path: PathLike) -> None:
    """Write a trained model to one file, which needs the corpus no more.

    Args:
        model: What `train` or `fit` returned. Its method and plug-ins must be registered.
        path: The file to write.
    """
    if not methods.name_of(type(model)):
        if model.method_name in methods.built_in:
            raise SrstyloError("a model of format 1 cannot be saved anew; copy its file")
        raise SrstyloError(
            "register {method_name} as a method, or nothing could load it",
            method_name=model.method_name,
        )
    trained, arrays = model.model, list[np.ndarray]()
    header = {
        "format": FORMAT,
        "srstylo": __version__,
        "method": model.method_name,
        "settings": _portable(model.settings()),
        "authors": trained.authors,
        "digest": trained.digest,
        "texts": [*map(list, trained.known_texts)],
        "sources": trained.sources.state(),
        "states": {level.name.lower(): trained.state(level) for level in trained.foldings},
    }
    encoded = json.dumps(_to_json(header, arrays), ensure_ascii=False)
    # ZipInfo's fixed date makes the same model the same bytes.
    with whole_output(path) as draft, ZipFile(draft, "w") as archive:
        archive.writestr(ZipInfo(MODEL_HEADER), encoded)
        for at, array in enumerate(arrays):
            with archive.open(ZipInfo(f"{at}.npy"), "w", force_zip64=True) as member:
                write_array(member, array, allow_pickle=False)


def load_model(path: PathLike, **options: Any) -> Attributor:
    """Read a saved model.

    Args:
        path: A file that `save_model` wrote, in this release or an earlier one.
        **options: New values for options that play no part in training.
    """
    with Path(path).open("rb") as file:
        try:
            return with_options(_read(ZipFile(file)), options)
        except SrstyloError as error:
            raise SrstyloError("{path}: {error}", path=path, error=error) from error
        except Exception:  # ZIP, JSON and NumPy each have several ways to fail on damaged bytes
            raise SrstyloError(
                "{path}: damaged, or not a srstylo model; train again", path=path
            ) from None


def _read(archive: ZipFile) -> Attributor:
    if any(member.compress_type != ZIP_STORED for member in archive.infolist()):
        raise BadZipFile("a model is never compressed, so it cannot expand past its file's size")

    def array(name: str) -> np.ndarray:
        with archive.open(name) as member:
            return read_array(member, allow_pickle=False)

    def restored(value: dict[str, Any]) -> Any:
        readers: dict[str, Any] = {"$array": array, "$tuple": tuple, "$dict": dict}
        kind = next(iter(value), "")
        return readers[kind](value[kind]) if kind in readers else value

    header = json.loads(archive.read(MODEL_HEADER), object_hook=restored)
    if header["format"] > FORMAT:
        raise SrstyloError(
            "saved by the newer srstylo {header}; upgrade to open it", header=header["srstylo"]
        )
    kind = method_class(header["method"])
    states = {DiacriticLoss[folding.upper()]: state for folding, state in header["states"].items()}
    texts = [KnownText(*row) for row in header.get("texts", [])]
    if header["format"] == 1:
        for name in header["arrays"]:
            folding, key = name.removesuffix(".npy").split("/", 1)
            states[DiacriticLoss[folding.upper()]][key] = array(name)
    if header["format"] <= 2 and header["method"] in methods.built_in:
        kind, states = _migrated(header["format"], header["method"], states)
    sources = _sources(header, texts)
    method = kind(**_from_portable(header["settings"]))
    method.model_ = Model(method, header["authors"], header["digest"], states, sources, None, texts)
    return method


def _migrated(
    format: int, method: str, states: dict[DiacriticLoss, State]
) -> tuple[type[Attributor], dict[DiacriticLoss, State]]:
    """The class that scores with a built-in method's earlier states, and those as it needs them."""
    from srstylo.attribution.models import format1, format2

    kind, migrate = method_class(method), format2.migrated
    if format == 1 and method in format1.FORMAT_1_METHODS:
        kind, migrate = format1.FORMAT_1_METHODS[method], format1.migrated
    if kind.is_calibrated:
        note(TRAIN_AGAIN)
        states = {folding: migrate(state) for folding, state in states.items()}
    return kind, {folding: state | UNTIL_FORMAT_2 for folding, state in states.items()}


def _sources(header: dict[str, Any], texts: list[KnownText]) -> Sources:
    if header["format"] == 1:  # which kept no fingerprints
        return Sources.of([], [], [])
    if header["format"] == 2:
        return Sources.from_format2(header["index"], [text.id for text in texts])
    return Sources.from_state(header["sources"])


def _to_json(value: Any, arrays: list[np.ndarray]) -> Any:
    """The value with a marked stand-in for all that JSON would change. Arrays join `arrays`."""
    match value:
        case np.generic():
            return value.item()
        case str() | int() | float() | None:
            return value
        case np.ndarray() if not value.dtype.hasobject:
            arrays.append(value)
            return {"$array": f"{len(arrays) - 1}.npy"}
        case list():
            return [_to_json(item, arrays) for item in value]
        case tuple():
            return {"$tuple": _to_json(list(value), arrays)}
        case dict() if all(isinstance(key, str) and key[:1] != "$" for key in value):
            return {key: _to_json(item, arrays) for key, item in value.items()}
        case dict():
            return {"$dict": _to_json([*map(list, value.items())], arrays)}
    raise SrstyloError(
        "a model holds only arrays and JSON values, not a {name}", name=type(value).__name__
    )


def _portable(settings: dict[str, Any]) -> dict[str, Any]:
    """A model names its plug-ins. It never holds code, nor the path of code to run."""
    saved = dict(settings)
    if isinstance(saved.get("strategy"), Strategy):
        saved["strategy"] = saved["strategy"].to_saved()
    for name, value in saved.items():
        if callable(value):
            raise SrstyloError(
                "a saved model can use only a registered plug-in as {option}, and {value} is not "
                "one; install or register it",
                option=option(name),
                value=name_of(value),
            )
    return saved


def _from_portable(saved: dict[str, Any]) -> dict[str, Any]:
    strategy = saved.get("strategy")
    if strategy is None or (isinstance(strategy, str) and strategy in syllabifiers):
        return saved
    return saved | {"strategy": Strategy.from_saved(strategy)}
