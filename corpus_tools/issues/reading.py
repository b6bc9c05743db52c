"""Finding the issues among a build's files, and cutting them on all cores before it starts."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import partial
from typing import IO

from corpus_tools.articles import Article, LeftOut
from corpus_tools.issues.articles import Scan, issue_articles, scan_of
from srstylo.corpus.readers.archives import as_folder
from srstylo.corpus.readers.sources import MANIFEST, Source
from srstylo.errors import SrstyloError
from srstylo.messages import tr
from srstylo.parallel import parallel_map
from srstylo.spool import Spool, SpooledMap

_Key = tuple[str, str]  # a file's name and id
_Damage = dict[str, list[str]]  # what was left out in reading it, by cause
_Items = list[Article | LeftOut]


class IssueReader:
    """For these options of `build`. Articles that are cut wait in the file that is given."""

    def __init__(self, waiting_room: IO[bytes], issues: bool | None, mend: bool | None) -> None:
        self._issues = issues
        self._cut = partial(_cut, is_sure=bool(issues), mends=mend is not False)
        self._spool = SpooledMap[_Key, tuple[_Damage, _Items]](Spool(file=waiting_room))
        self._seen: set[_Key] = set()

    def cut_ahead(self, sources: Iterable[Source]) -> None:
        """Later only one core could cut, since whether a file is an issue decides what is read."""
        self._keep(parallel_map(self._cut, self._scans(_files(sources)), tr("Reading")))

    def __call__(self, file: Source) -> _Items:
        """All that an issue holds, in order, or nothing if the file is no issue."""
        if (key := (file.name, file.id)) not in self._seen:
            self._keep(map(self._cut, self._scans([file])))
        if key not in self._spool:
            return []
        damage, items = self._spool[key]
        for cause, names in damage.items():
            file.reading.left_out.setdefault(cause, []).extend(names)
        return items

    def _scans(self, files: Iterable[Source]) -> Iterator[tuple[Scan, _Damage]]:
        """A file that is no issue goes to its own reader, which alone must complain of it."""
        for file in () if self._issues is False else files:
            self._seen.add((file.name, file.id))
            trial = copy(file)
            trial.reading = replace(file.reading, skips_damage=True, left_out={})
            with suppress(SrstyloError, OSError):
                if scan := scan_of(trial, bool(self._issues)):
                    yield scan, trial.reading.left_out

    def _keep(self, results: Iterable[tuple[_Key, _Damage, _Items]]) -> None:
        for key, damage, items in results:
            if items:
                self._spool[key] = damage, items


def _cut(found: tuple[Scan, _Damage], is_sure: bool, mends: bool) -> tuple[_Key, _Damage, _Items]:
    scan, damage = found
    return (scan.name, scan.id), damage, issue_articles(scan, is_sure, mends)


def _files(sources: Iterable[Source]) -> Iterator[Source]:
    """The files at any depth, but for exported corpora. The build itself reports any damage."""
    for source in sources:
        with suppress(SrstyloError, OSError):
            if source.is_folder:
                children = source.children()
                if all(it.label != MANIFEST for it in children):
                    yield from _files(children)
            elif source.ending == "zip":
                with as_folder(source) as folder:
                    yield from _files([folder])
            else:
                yield source
