"""Alias files: whom each byline stands for. A build drafts one, and reads it back once edited."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, count, permutations
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from corpus_tools.bylines.misreadings import misread_names
from srstylo.corpus.documents import author_key
from srstylo.corpus.readers.sheets import read_rows
from srstylo.errors import SrstyloError, note
from srstylo.files import PathLike, whole_output
from srstylo.messages import tr
from srstylo.report.locales import running_locale
from srstylo.text.decoding import decode
from srstylo.text.transliteration.latin import to_latin
from srstylo.text.wording import plain

_ALIAS_HEADINGS = {"alias", "byline", "potpis", "inicijali", "initials"}
_COUNT_HEADINGS = {"articles", "count", "broj", "clanci", "clanaka"}
# A comment, or the count of articles that the terminal prints beside a suggestion.
_TRAILER = re.compile(r"\s+#.*|(?<=\S)(?:\s{2,}|\t|(?<=\?) )\d[\d,.]*\s*$")
# The rest of that table, if it was copied whole.
_AS_PRINTED = re.compile(
    r"\s*(?:Who is who\?|Alias\s{2,}Articles|─+|They are all in .*|The first .*)\s*"
)
_INSTRUCTIONS = [
    tr("Who is who? Check the names below, which are guesses, and replace each ? that you can."),
    tr(
        'Then give this file to `corpus build` as its aliases. A line with a ? or an "or" changes '
        "nothing."
    ),
]


class SuggestedAlias(NamedTuple):
    """A byline that only a person can settle, the authors that fit it, and its articles."""

    alias: str
    candidates: list[str]
    ids: list[str]

    @property
    def line(self) -> str:
        """As in an alias file. Initials are never more than a question."""
        is_name = bool(self.candidates) and bool(re.search(r"\w{4}\s*$", self.alias))
        return f"{self.alias} = {' or '.join(self.candidates) if is_name else '?'}"


def alias_key(name: str) -> str:
    """In initials the diacritics count: M. Č. is not M. C."""
    return " ".join(plain(word) if len(word) > 2 else word for word in author_key(name).split())


def namesakes(authors: Iterable[str]) -> dict[str, list[str]]:
    """For a name such as M. Ilić, the fuller ones that it may stand for."""
    families = defaultdict(list)
    for author in sorted(authors):
        if len(words := plain(author).replace(".", " ").split()) > 1:
            families[words[-1]].append((words[0], author))
    fuller = defaultdict(list)
    for family in families.values():
        for (first, name), (other_first, other) in permutations(family, 2):
            fits = first == other_first or (len(first) < 3 and other_first.startswith(first))
            if fits and len(name) < len(other):
                fuller[name].append(other)
    return dict(fuller)


def suggest_aliases(
    by_author: Mapping[str, list[str]], unsettled: Mapping[str, list[str]], is_scanned: bool = False
) -> list[SuggestedAlias]:
    """Shortened and misread names, then initials and unknown bylines, the commonest first."""
    misread = misread_names({author: len(ids) for author, ids in by_author.items()}, is_scanned)
    sound = {*by_author, *chain.from_iterable(misread.values())} - misread.keys()
    by_letters = defaultdict(list)
    for author in sorted(sound):
        words = _in_order(author)
        by_letters[tuple(word[0] for word in words)].append((words, author))

    def fitting(byline: str) -> list[str]:
        parts = _in_order(byline)
        alike = by_letters.get(tuple(part[0] for part in parts), [])
        return [author for words, author in alike if all(map(str.startswith, words, parts))]

    fuller = namesakes(sound)
    for name, likelier in misread.items():
        fuller[name] = [*dict.fromkeys(full for it in likelier for full in fuller.get(it, [it]))]
    names = [SuggestedAlias(it, to, by_author[it]) for it, to in fuller.items() if it in by_author]
    others = [SuggestedAlias(it, fitting(it), ids) for it, ids in _merged(unsettled).items()]
    return [it for group in (names, others) for it in sorted(group, key=lambda it: -len(it.ids))]


def _merged(bylines: Mapping[str, list[str]]) -> dict[str, list[str]]:
    """One alias settles both M. Š. and M. Š, so they are asked about once, as the commoner."""
    spellings = defaultdict(list)
    for byline in bylines:
        if key := alias_key(byline):
            spellings[key].append(byline)
    return {
        max(alike, key=lambda it: (len(bylines[it]), len(it))): [
            *chain.from_iterable(bylines[it] for it in alike)
        ]
        for alike in spellings.values()
    }


def _in_order(name: str) -> list[str]:
    return re.findall(r"\w+", to_latin(name).lower())


def write_suggestions(
    suggestions: Sequence[SuggestedAlias],
    settled: Mapping[str, str],
    path: Path,
    inputs: Sequence[PathLike],
) -> Path | None:
    """Write the aliases in use and the open ones as an alias file, and return where it is.

    A file that someone has edited is never written over: the new one gets a number.
    """
    if not suggestions:
        return None
    lines = [f"{_cell(alias)} = {name}" for alias, name in settled.items()]
    lines += map(_commented, suggestions)
    heading = [f"# {running_locale().text(line)}" for line in _INSTRUCTIONS]
    text = "".join(f"{line}\n" for line in [*heading, *lines])
    names = chain([path], (path.with_stem(f"{path.stem}-{number}") for number in count(2)))
    free = next(name for name in names if not name.exists() or _is_a_draft(name, inputs))
    with whole_output(free, inputs) as draft:
        last = f"# {running_locale().text(tr('Drafted by srstylo'))} {_seal(text)}"
        draft.write_text(text + last, "utf-8-sig", "replace")
    return free


def _commented(suggestion: SuggestedAlias) -> str:
    alias, candidates, ids = suggestion
    comment = tr("articles: {n}", n=len(ids))
    if suggestion.line.endswith("?") and candidates:
        comment = tr("{count}; perhaps {names}", count=comment, names=", ".join(candidates))
    return (
        f"{_cell(alias)}{suggestion.line.removeprefix(alias)}  # {running_locale().text(comment)}"
    )


def _cell(alias: str) -> str:
    return '"{}"'.format(alias.replace('"', '""')) if re.search(r'^["#]', alias) else alias


def _seal(text: str) -> str:
    """How the last line of a draft ends, in any language."""
    return f"({crc32(text.encode(errors='replace')):08x}).\n"


def _is_a_draft(path: Path, inputs: Sequence[PathLike]) -> bool:
    """Whether a file is just as a build wrote it, and is not being read now."""
    *lines, last = path.read_text("utf-8-sig", "replace").splitlines(keepends=True) or [""]
    is_read = any(Path(it).exists() and path.samefile(it) for it in inputs)
    return last.endswith(_seal("".join(lines))) and not is_read


def read_aliases(path: PathLike) -> dict[str, str]:
    aliases: dict[str, str] = {}
    meanings: dict[str, str] = {}
    # Line by line, since people add `M. I. = Marko Ilić` under a spreadsheet's rows.
    lines = enumerate(decode(Path(path).read_bytes(), str(path)).splitlines(), 1)
    rows = {number: row for number, line in lines if any(row := _cells(line))}
    for number, cells in _pairs(rows, path).items():
        if len(cells) != 2 or cells[1].isdigit() or cells[1].count('"') % 2:
            raise SrstyloError(
                "{path}: line {number} is no alias; write it as M. I. = Marko Ilić",
                path=path,
                number=number,
            )
        alias, name = cells
        if "?" in name or " or " in name:  # as `build` drafts the lines that it cannot settle
            continue
        if author_key(meanings.setdefault(alias_key(alias), name)) != author_key(name):
            raise SrstyloError(
                "{path}: line {number} gives {alias} a second name; keep one",
                path=path,
                number=number,
                alias=alias,
            )
        aliases[alias] = name
    if not aliases:
        note("{path} gives no byline a name", path=path)
    return aliases


def _cells(line: str) -> list[str]:
    if _AS_PRINTED.fullmatch(line) or line.lstrip().startswith("#"):
        return []
    if pair := re.fullmatch(r'\s*(?:"(?P<quoted>.*)"|(?P<bare>[^"=].*?))\s*=(?P<name>[^=]*)', line):
        name = _TRAILER.sub("", pair["name"]).strip(' \t;,"')
        return [pair["bare"] or pair["quoted"].replace('""', '"'), name or "?"]
    return read_rows(line, "\t;,").get(1, [])


def _pairs(rows: dict[int, list[str]], path: PathLike) -> dict[int, list[str]]:
    """Under a header, the alias column and the one beside it. With none, the filled cells."""
    for top, header in rows.items():
        for alias in (at for at, cell in enumerate(header) if plain(cell) in _ALIAS_HEADINGS):
            name = alias + 1 if any(header[alias + 1 :]) else alias - 1
            if name < 0 or not header[name] or plain(header[name]) in _COUNT_HEADINGS:
                raise SrstyloError(
                    "{path}: it has bylines but no names; add a column that says who each is",
                    path=path,
                )
            below = {n: row[alias:][:1] + row[name:][:1] for n, row in rows.items() if n > top}
            return {number: pair for number, pair in below.items() if all(pair) and pair[1:]}
    return {number: list(filter(None, cells)) for number, cells in rows.items()}
