"""Site profiles: which CSS selectors find the parts of an article on one site's pages."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, fields
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import srstylo.dictionaries as dictionaries

from srstylo.errors import SrstyloError, require
from srstylo.files import PathLike
from srstylo.text.decoding import decode

BUILT_IN = Path(dictionaries.__file__).with_name("sites.toml")
_SELECTORS = ("body", "sign", "lead", "title", "byline", "date", "section", "remove")


@dataclass(frozen=True)
class SiteProfile:
    """It fits a page that has its `body` and its `sign`, unless the page is from another host."""

    name: str
    body: str
    hosts: tuple[str, ...] = ()
    outlet: str = ""
    sign: str = ""
    lead: str = ""
    title: str = ""
    byline: str = ""
    date: str = ""
    section: str = ""
    remove: str = ""
    page_title: str = ""  # a regular expression for <title>, with the groups `title` and `section`

    def serves(self, host: str) -> bool:
        if not (host and self.hosts):
            return True
        return any(f".{host}".endswith(f".{own.removeprefix('www.')}") for own in self.hosts)

    def fits(self, tree: Any, html: str) -> bool:
        """Whether a page, parsed and as source, has the body and the sign."""
        # Looking for a name in the source is far quicker than looking through the tree in vain.
        name = re.fullmatch(r"\w*[.#]([\w-]+)", self.body, re.ASCII)
        if name and name[1] not in html:
            return False
        return all(tree.css_first(selector) for selector in (self.body, self.sign) if selector)


def read_site_profiles(paths: Iterable[PathLike]) -> list[SiteProfile]:
    """A file holds one profile, or several as `[[site]]` tables."""
    profiles = []
    for path in map(Path, paths):
        try:
            content = tomllib.loads(decode(path.read_bytes(), str(path)))
        except tomllib.TOMLDecodeError as error:
            raise SrstyloError(
                "{path}: not valid TOML ({error}); mend it there", path=path, error=error
            ) from error
        tables = content.get("site", content)
        profiles += [_profile(table, path) for table in _as_list(tables)]
    return profiles


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _profile(table: Any, path: Path) -> SiteProfile:
    if not isinstance(table, dict) or not table.get("body"):
        raise SrstyloError(
            '{path}: a profile needs the text\'s selector, as in body = "div.text"', path=path
        )
    keys = [field.name for field in fields(SiteProfile)]
    values: dict[str, Any] = {"name": str(path)}
    for key, value in table.items():
        if key not in keys:
            choices = ", ".join(get_close_matches(key, keys, 1) or keys)
            raise SrstyloError(
                "{path}: a profile has no '{key}'; use {choices}",
                path=path,
                key=key,
                choices=choices,
            )
        if not all(isinstance(part, str) for part in _as_list(value)):
            raise SrstyloError("{path}: '{key}' must be text; put it in quotes", path=path, key=key)
        values[key] = tuple(_as_list(value)) if key == "hosts" else ", ".join(_as_list(value))
        if path != BUILT_IN:
            _check(key, values[key], path)
    return SiteProfile(**values)


def _check(key: str, value: str, path: Path) -> None:
    lexbor = require("selectolax.lexbor", "web")
    try:
        if key in _SELECTORS and value:
            lexbor.LexborHTMLParser("").css(value)
        elif key == "page_title":
            re.compile(value)
    except (re.error, lexbor.SelectolaxError) as error:
        raise SrstyloError(
            "{path}: '{key}' cannot be read ({error}); mend it there",
            path=path,
            key=key,
            error=error,
        ) from error
