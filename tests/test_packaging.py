"""What pyproject.toml says agrees with the tree.

The other tests run from the checkout with every extra, so they would miss a file that the wheel
leaves out, or a library that is there only because another one needs it.
"""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

import srstylo

ROOT = Path(__file__).parents[1]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
BUILD = PYPROJECT["tool"]["setuptools"]
EXTRAS = PYPROJECT["project"]["optional-dependencies"]
SOURCE_FOLDERS = ("srstylo", "corpus_tools", "dictionaries")
# warcio uses it, if it is installed, for pages that come compressed.
NEVER_IMPORTED = {"brotlicffi"}


def source_files(pattern):
    found = (path for folder in SOURCE_FOLDERS for path in (ROOT / folder).rglob(pattern))
    return {
        path
        for path in found
        if path.is_file() and path.parent.name != "__pycache__" and not path.name.startswith(".")
    }


def packaged_files():
    for package in BUILD["packages"]:
        folder = ROOT / BUILD["package-dir"].get(package, package.replace(".", "/"))
        assert folder.is_dir(), f"{package} is listed, but is not in the tree"
        for pattern in [
            "*.py",
            *BUILD["package-data"]["*"],
            *BUILD["package-data"].get(package, []),
        ]:
            yield from folder.glob(pattern)


def imported_modules():
    for path in source_files("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Import(names):
                    yield from (name.name for name in names)
                case ast.ImportFrom(module=module, level=0):
                    yield module
                case ast.Call(ast.Name("require"), [ast.Constant(module), _]):
                    yield module


def library_name(requirement):
    return re.sub(r"[-_.]+", "-", re.match(r"[\w.-]+", requirement)[0]).lower()


def test_every_module_and_data_file_goes_into_the_wheel():
    assert source_files("*") - set(packaged_files()) == set()


def test_the_libraries_required_are_those_imported():
    libraries_of = packages_distributions()
    modules = {module.partition(".")[0] for module in imported_modules()}
    modules -= {*sys.stdlib_module_names, *SOURCE_FOLDERS}
    if missing := modules - libraries_of.keys():
        pytest.skip(f"needs every extra, and lacks {sorted(missing)}")
    for_users = [EXTRAS[extra] for extra in EXTRAS.keys() - {"test", "bench", "dev"}]
    requirements = PYPROJECT["project"]["dependencies"] + [r for rs in for_users for r in rs]
    required = {library_name(requirement) for requirement in requirements} - {"srstylo"}
    imported = {library_name(libraries_of[module][0]) for module in modules}
    assert imported == required - NEVER_IMPORTED


def test_the_package_and_the_citation_name_the_latest_release_in_the_changelog():
    headings = re.findall(r"(?m)^## (.*)", (ROOT / "CHANGELOG.md").read_text("utf-8"))
    releases = [re.fullmatch(r"(\d+\.\d+\.\d+) \((\d{4}-\d\d-\d\d)\)", it) for it in headings]
    assert all(releases)
    numbers = [tuple(map(int, release[1].split("."))) for release in releases]
    assert numbers == sorted(set(numbers), reverse=True)
    version, date = releases[0].groups()
    assert srstylo.__version__ == version
    citation = (ROOT / "CITATION.cff").read_text("utf-8")
    assert f"\nversion: {version}\ndate-released: {date}\n" in citation
