"""A trained model as one file: a ZIP of one JSON header and NumPy arrays, with no pickle."""

import json
from pathlib import Path
from typing import Any
from zipfile import ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import numpy as np
from numpy.lib.format import read_array, write_array

from srstylo import __version__
from srstylo.attribution.base import Attributor, State
from srstylo.attribution.methods import flag, methods
from srstylo.errors import SrstyloError
from srstylo.files import MODEL_HEADER, PathLike, whole_output
from srstylo.syllables.strategy import syllabifiers
from srstylo.text.diacritics import Damage

FORMAT = 1


def save_model(model: Attributor, path: PathLike) -> None:
    """Write the model with a state for every folding, so that it needs its corpus no more."""
    methods[model.name]  # or nothing could load it
    settings = _portable(model.settings())
    states = {folding.name.lower(): model.state(folding) for folding in model.foldings()}
    arrays = {
        f"{folding}/{key}.npy": value
        for folding, state in states.items()
        for key, value in state.items()
        if isinstance(value, np.ndarray)
    }
    header = {
        "format": FORMAT,
        "srstylo": __version__,
        "method": model.name,
        "settings": settings,
        "authors": model.authors_,
        "digest": model.digest_,
        "states": {
            folding: {key: v for key, v in state.items() if not isinstance(v, np.ndarray)}
            for folding, state in states.items()
        },
        "arrays": list(arrays),
    }
    # ZipInfo's fixed date makes the same model the same bytes.
    with whole_output(path) as draft, ZipFile(draft, "w") as archive:
        archive.writestr(
            ZipInfo(MODEL_HEADER), json.dumps(header, ensure_ascii=False, default=_as_json)
        )
        for name, array in arrays.items():
            with archive.open(ZipInfo(name), "w", force_zip64=True) as member:
                write_array(member, array, allow_pickle=False)


def load_model(path: PathLike, **options: Any) -> Attributor:
    """Read a saved model. `options` may change only those that play no part in training."""
    with Path(path).open("rb") as file:
        try:
            model = _read(ZipFile(file))
        except SrstyloError as error:
            raise SrstyloError(f"{path}: {error}") from error
        except Exception:  # ZIP, JSON and NumPy each have several ways to fail on damaged bytes
            raise SrstyloError(f"{path}: damaged, or not a srstylo model; train again") from None
    saved = {"method": model.name, **model.settings()}
    for option, value in options.items():
        if option in model.scoring_options:
            setattr(model, option, value)
        elif value != saved.get(option):
            raise SrstyloError(
                f"{path}: a saved model has its own {flag(option)}; train again to change it"
            )
    return model


def _read(archive: ZipFile) -> Attributor:
    if any(member.compress_type != ZIP_STORED for member in archive.infolist()):
        raise BadZipFile("a model is never compressed, so it cannot expand past its file's size")
    header = json.loads(archive.read(MODEL_HEADER))
    if header["format"] > FORMAT:
        raise SrstyloError(f"saved by the newer srstylo {header['srstylo']}; upgrade to open it")
    states: dict[str, State] = header["states"]
    for name in header["arrays"]:
        folding, key = name.removesuffix(".npy").split("/", 1)
        with archive.open(name) as member:
            states[folding][key] = read_array(member, allow_pickle=False)
    model = methods[header["method"]](**_portable(header["settings"]))
    by_folding = {Damage[folding.upper()]: state for folding, state in states.items()}
    return model.adopt(header["authors"], header["digest"], by_folding)


def _as_json(value: Any) -> Any:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise SrstyloError(f"a model holds only arrays and JSON values, not a {type(value).__name__}")


def _portable(settings: dict[str, Any]) -> dict[str, Any]:
    """A model names its plug-ins. It never holds code, nor the path of code to run."""
    for option, value in settings.items():
        if callable(value) or (option == "strategy" and value and value not in syllabifiers):
            raise SrstyloError(
                f"a saved model can use only a registered plug-in as its {option}, "
                f"and {getattr(value, '__name__', value)} is not one; install or register it"
            )
    return settings
