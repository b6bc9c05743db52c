"""From texts to a table of linguistic features, with a row for each slice."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from hashlib import blake2b
from itertools import accumulate, chain, islice
from typing import Any, NamedTuple

import numpy as np

from srstylo.arrays import Ints
from srstylo.corpus.slices import slices
from srstylo.errors import SrstyloError, option
from srstylo.features.annotated import AnnotatedText
from srstylo.features.linguistic.annotation import annotate
from srstylo.features.linguistic.annotators import Annotator, annotator_named
from srstylo.features.linguistic.groups import FeatureGroup, Matrix, Slice, feature_groups
from srstylo.features.linguistic.parses import Parse
from srstylo.messages import tr
from srstylo.parallel import batches, parallel_map
from srstylo.spool import Lazy, Spool, SpooledMap
from srstylo.text.sentences import opening
from srstylo.text.words import WORD, words

CONLLU = "conllu"
_READINGS_IN_MEMORY = 5000  # texts

# For each group, what it read in each slice of one text.
Readings = dict[str, list[Any]]
Names = dict[str, list[str]]


class FeatureOptions(NamedTuple):
    """The options that decide the features. `annotator` is None if no group reads a parse."""

    groups: tuple[str, ...]
    language: str
    slice_size: int
    annotator: str | None
    words: Callable[[str], list[str]] = words


class Features(NamedTuple):
    """`values` has the columns of each group in turn, and `sizes[i]` rows for text i."""

    names: Names
    values: Matrix
    sizes: Ints

    def by_text(self) -> list[Matrix]:
        return np.split(self.values, self.sizes.cumsum())[:-1]


def column_names(names: Names) -> list[str]:
    """`syntax: nsubj`; a space in a trigram is shown as ␣, which no spreadsheet trims."""
    return [
        f"{group}: {name.replace(' ', '␣') if group == 'trigrams' else name}"
        for group, own in names.items()
        for name in own
    ]


@dataclass
class Extractor:
    """Measures texts. It keeps its plug-ins and what it has prepared, so that a worker which is
    sent a copy needs neither this machine's files nor its cache."""

    _groups: dict[str, FeatureGroup] = field(default_factory=dict)
    _annotators: dict[str, Annotator] = field(default_factory=dict)
    _options: FeatureOptions | None = None
    _prepared: SpooledMap[bytes, Readings] = field(default_factory=lambda: SpooledMap(Spool()))

    def group(self, name: str) -> FeatureGroup:
        if name not in self._groups:
            plugin = feature_groups[name]
            self._groups[name] = (
                plugin if isinstance(plugin, FeatureGroup) else FeatureGroup(plugin)
            )
        return self._groups[name]

    def annotator(self, choice: str) -> Annotator:
        if choice not in self._annotators:
            self._annotators[choice] = annotator_named(choice)
        return self._annotators[choice]

    def prepare(self, texts: Sequence[str], options: FeatureOptions) -> None:
        """Read these texts now, once for every fold and every choice among the options's groups."""
        if self._covers(options) and all(_key(text) in self._prepared for text in texts):
            return
        self._prepared, self._options = SpooledMap(Spool(room=_READINGS_IN_MEMORY)), None
        for text, readings in zip(texts, self._fresh(texts, options), strict=True):
            self._prepared[_key(text)] = readings
        self._options = options

    def measure(
        self, texts: Sequence[str], options: FeatureOptions, names: Names | None = None
    ) -> Features:
        """The named features of normalised texts, or without names those that they call for."""
        readings = self._readings(texts, options)
        chosen, columns = {}, []
        for name in options.groups:
            group, own = self.group(name), [one for text in readings for one in text[name]]
            chosen[name] = names[name] if names else group.choose(own)
            columns.append(group.tabulate(own, chosen[name]).reshape(len(own), len(chosen[name])))
            if not np.isfinite(columns[-1]).all():
                raise SrstyloError(
                    "the feature group '{name}' gave a value that is no number", name=name
                )
        sizes = np.array([len(text[options.groups[0]]) for text in readings], int)
        return Features(chosen, np.hstack(columns), sizes)

    def _readings(self, texts: Sequence[str], options: FeatureOptions) -> list[Readings]:
        """The texts may be on disk, and are then never all in memory."""
        if not self._covers(options):
            return [*self._fresh(texts, options)]
        keys, ready = [*map(_key, texts)], self._prepared
        new = [at for at, key in enumerate(keys) if key not in ready]
        fresh = self._fresh(Lazy(texts.__getitem__, new), options)
        found = (ready[key] if key in ready else next(fresh) for key in keys)
        return [{name: one[name] for name in options.groups} for one in found]

    def _fresh(self, texts: Sequence[str], options: FeatureOptions) -> Iterator[Readings]:
        parses = iter(self._parses(texts, options))
        jobs = ([*zip(batch, islice(parses, len(batch)), strict=True)] for batch in batches(texts))
        read = partial(_read, {name: self.group(name) for name in options.groups}, options)
        return chain.from_iterable(parallel_map(read, jobs, tr("Measuring")))

    def _covers(self, options: FeatureOptions) -> bool:
        if self._options is None or not set(options.groups) <= set(self._options.groups):
            return False
        annotator = options.annotator or self._options.annotator
        return options._replace(groups=self._options.groups, annotator=annotator) == self._options

    def _parses(self, texts: Sequence[str], options: FeatureOptions) -> Sequence[Parse | None]:
        if options.annotator is None:
            return [None] * len(texts)
        if options.annotator != CONLLU:
            return annotate(texts, self.annotator(options.annotator), options.language)
        return [self._given_parse(text, options) if WORD.search(text) else None for text in texts]

    def _given_parse(self, text: str, options: FeatureOptions) -> Parse:
        if not isinstance(text, AnnotatedText):
            raise self._no_annotator(text, options)
        try:
            return Parse.of_annotated(text)
        except SrstyloError as error:
            raise SrstyloError(
                "the text {text}: {error}", text=opening(text), error=error
            ) from error

    def _no_annotator(self, text: str, options: FeatureOptions) -> SrstyloError:
        needy = ",".join(name for name in options.groups if self.group(name).syntactic)
        model = "udpipe:MODEL_FILE" if options.language == "sr" else "spacy:en_core_web_sm"
        return SrstyloError(
            "the groups {needy} need tags and trees, and the text {text} has none; give every "
            "text as CoNLL-U, or train with {option} (srstylo train-annotator --help says where "
            "to get one) or with {option2}",
            needy=needy,
            text=opening(text),
            option=option("annotator", model),
            option2=option("without", needy),
        )


def _key(text: str) -> bytes:
    """Smaller than the text, and the same in every process."""
    return blake2b(text.encode(), digest_size=16).digest()


def _read(
    groups: Mapping[str, FeatureGroup],
    options: FeatureOptions,
    texts: list[tuple[str, Parse | None]],
) -> list[Readings]:
    sliced = (_slices(text, parse, options) for text, parse in texts)
    return [{name: [*map(group.read, own)] for name, group in groups.items()} for own in sliced]


def _slices(text: str, parse: Parse | None, options: FeatureOptions) -> list[Slice]:
    pieces = slices(text, options.slice_size, options.language)
    starts = accumulate(map(len, pieces), initial=0)
    parses = parse.divide(pieces) if parse else [None] * len(pieces)
    return [
        Slice(piece, options.language, text, start, own, options.words)
        for piece, start, own in zip(pieces, starts, parses, strict=False)
        if WORD.search(piece)
    ]
