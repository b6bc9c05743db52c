"""The words of a Hunspell dictionary, looked up by how they are typed without diacritics.

Hunspell itself could only be asked about one guess after another, and loading it alone would make
`restore` on an article take 70% longer. Here only the stems and rules that a text calls for are
ever parsed.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from srstylo.errors import SrstyloError
from srstylo.text.diacritics import stripped
from srstylo.text.transliteration.latin import romanized, script_of

_INITIALS = 4
# Neighbouring lines that begin alike. A sorted file has few such runs.
_RUN = rf"(([^\s/]{{{_INITIALS}}}).*\n(?:\2.*\n)*+|([^\s/]+).*\n)"
_FLAG = {"num": r"\d+", "long": ".."}


class _Affix(NamedTuple):
    flag: str
    strip: str
    add: str
    condition: str


def _plain(text: str) -> str:
    return stripped(text).lower()


class WordForms:
    def __init__(self, dic: Path) -> None:
        rules = dic.with_suffix(".aff").read_bytes()
        declared = re.search(rb"SET +(\S+)", rules)
        encoding = declared[1].decode("latin-1").removeprefix("microsoft-") if declared else "utf-8"
        try:
            self._rules, self._stems = (_in_latin(it, encoding) for it in (rules, dic.read_bytes()))
        except LookupError as error:
            raise SrstyloError(
                "{dic}: its encoding, {encoding}, is unknown; use UTF-8", dic=dic, encoding=encoding
            ) from error
        kind = re.search(r"\nFLAG +(\w+)", self._rules)
        self._flags_in = re.compile(_FLAG.get(kind[1] if kind else "", ".")).findall
        self._aliases = re.findall(r"\nAF +(\S+)", self._rules)  # the first is their number
        prefixes = map(_affix, re.findall(r"\nPFX(?! +\S+ +[YN] +\d).*", self._rules))
        self._prefixes = [(prefix, _plain(prefix.add)) for prefix in prefixes]
        self._runs: defaultdict[str, list[str]] = defaultdict(list)
        self._suffix_rules: defaultdict[str, str] = defaultdict(str)
        self._strips: defaultdict[str, set[str]] = defaultdict(set)
        self._index()
        self._stems_beginning = cache(self._parse_stems)
        self._suffixes_of = cache(self._parse_suffixes)
        self.typed_as = lru_cache(1 << 18)(self._typed_as)

    def _index(self) -> None:
        runs = re.findall(_RUN, self._stems)
        beginnings = _plain(" ".join([initials or short for _, initials, short in runs])).split()
        for plain, (run, _, _) in zip(beginnings, runs, strict=True):
            self._runs[plain[:_INITIALS]].append(run)
        for block, flag in re.findall(r"(\nSFX +(\S+) .*(?:\nSFX +\2 .*)*+)", self._rules):
            self._suffix_rules[flag] += block
        pairs = set(re.findall(r"\nSFX +\S+ +(\S+ +[^\s/]+)", self._rules))
        for pair in _plain("\n".join(pairs)).replace("0", "").splitlines():
            strip, _, add = pair.partition(" ")
            self._strips[add.strip()].add(strip)

    def names(self) -> list[str]:
        return re.findall(r"\n([A-ZČĆŠŽĐ]\w+)", self._stems)

    def _typed_as(self, plain: str) -> frozenset[str]:
        """The words, in the dictionary's own case, behind a lower-case word with dj for đ."""
        forms = {form for form, _ in self._suffixed(plain)}
        for prefix, start in self._prefixes:
            if plain.startswith(start):
                forms.update(
                    prefix.add + form.removeprefix(prefix.strip)
                    for form, flags in self._suffixed(_plain(prefix.strip) + plain[len(start) :])
                    if prefix.flag in flags and re.match(prefix.condition, form)
                )
        return frozenset(forms)

    def _suffixed(self, plain: str) -> Iterator[tuple[str, list[str]]]:
        for entry in self._entries(plain):
            yield self._parsed(entry)
        for at in range(1, len(plain) + 1):
            root, ending = plain[:at], plain[at:]
            if not (strips := self._strips.get(ending)):
                continue
            is_stem = (
                self._entries if at < _INITIALS else self._stems_beginning(root[:_INITIALS]).get
            )
            for stem in filter(is_stem, [root + strip for strip in strips]):
                yield from self._inflected(stem, f"{stem[at:] or 0} {ending or 0}")

    def _inflected(self, plain_stem: str, plain_rule: str) -> Iterator[tuple[str, list[str]]]:
        for stem, flags in map(self._parsed, self._entries(plain_stem)):
            for flag in flags:
                for rule in self._suffixes_of(flag).get(plain_rule, ()):
                    _, strip, add, condition = _affix(rule)
                    if stem.endswith(strip) and (not condition or re.search(f"{condition}$", stem)):
                        yield stem.removesuffix(strip) + add, flags

    def _entries(self, plain_stem: str) -> list[str]:
        return self._stems_beginning(plain_stem[:_INITIALS]).get(plain_stem, "").split()

    def _parsed(self, entry: str) -> tuple[str, list[str]]:
        stem, _, flags = entry.partition("/")
        if self._aliases and flags.isdecimal() and int(flags) < len(self._aliases):
            flags = self._aliases[int(flags)]
        return stem, self._flags_in(flags)

    def _parse_stems(self, initials: str) -> dict[str, str]:
        """The entries by their plain stem, with spaces between those that share one."""
        lines = "".join(self._runs.get(initials, ()))
        stems: dict[str, str] = {}
        for plain, entry in zip(_plain(lines).split(), lines.split(), strict=True):
            stem = plain.partition("/")[0]
            stems[stem] = f"{stems[stem]} {entry}" if stem in stems else entry
        return stems

    def _parse_suffixes(self, flag: str) -> dict[str, list[str]]:
        """The rules of a flag, by what they strip and add."""
        block = self._suffix_rules.get(flag, "")
        rules: dict[str, list[str]] = {}
        for plain, rule in zip(_plain(block).split("\n")[2:], block.split("\n")[2:], strict=True):
            rules.setdefault(" ".join(plain.split()[2:4]).partition("/")[0], []).append(rule)
        return rules


def _in_latin(data: bytes, encoding: str) -> str:
    text = f"\n{data.decode(encoding, 'replace')}\n"
    text = text.replace("\r", "") if "\r" in text else text
    return text if script_of(text[:2000]) == "latin" else romanized(text)


@cache
def _affix(rule: str) -> _Affix:
    """A line such as `SFX 1 a ama .`, in which 0 stands for nothing."""
    _, flag, strip, add, condition, *_ = *rule.split(), "", "", "", ""
    return _Affix(flag, strip.strip("0"), add.partition("/")[0].strip("0"), condition)
