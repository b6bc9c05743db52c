"""Every job's JSON stays as it is. After a change that is meant, pin it anew and read the diff:

pytest tests/test_pinned.py --repin
"""

import json
import os
from pathlib import Path

import pytest
from every_job import RUNS, lay_out_inputs

import srstylo

PINS = Path(__file__).with_name("pinned")
MOST_ITEMS = 5
DEEPEST = 4


def abridged(value, depth=0):
    """A long list or mapping of like things is pinned by its first items and its length."""
    if isinstance(value, dict | list) and depth > DEEPEST:
        return f"… of {len(value)}"
    if isinstance(value, list):
        rest = [f"… of {len(value)}"] * (len(value) > MOST_ITEMS)
        return [abridged(item, depth + 1) for item in value[: 2 if rest else None]] + rest
    if isinstance(value, dict):
        if len(value) > 2 * MOST_ITEMS and len(set(map(type, value.values()))) == 1:
            value = dict([*value.items()][:3]) | {"… of": len(value)}
        return {key.replace(os.sep, "/"): abridged(item, depth + 1) for key, item in value.items()}
    if isinstance(value, str):
        return value.replace(f"srstylo:{srstylo.__version__}", "srstylo")
    return float(f"{value:.5g}") if isinstance(value, float) else value


def flat(value, path=""):
    if not (value and isinstance(value, dict | list)):
        return {path: value}
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return {at: leaf for key, item in items for at, leaf in flat(item, f"{path}/{key}").items()}


@pytest.mark.parametrize("name", RUNS)
def test_the_json_is_as_pinned(name, cli, tmp_path, request):
    lay_out_inputs(tmp_path)
    printed = abridged(cli(*RUNS[name].split(), "--json", cwd=tmp_path).json)
    pin = PINS / f"{name}.json"
    if request.config.getoption("repin"):
        lines = (
            f"{json.dumps(k)}: {json.dumps(v, ensure_ascii=False)}" for k, v in printed.items()
        )
        pin.write_text("{\n" + ",\n".join(sorted(lines)) + "\n}\n", "utf-8")
    pinned = flat(json.loads(pin.read_bytes()))
    near = {at: pytest.approx(it, 2e-3, 1e-4) for at, it in pinned.items() if type(it) is float}
    assert flat(printed) == pinned | near
