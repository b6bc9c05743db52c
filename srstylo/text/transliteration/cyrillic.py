"""Latin into Cyrillic, leaving in Latin what a Serbian typesetter would."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import pairwise

from srstylo.text import codepage
from srstylo.text.codepage import DIACRITICS, LIGATURES
from srstylo.text.markup import change_prose
from srstylo.text.normalization.lookalikes import CYRILLIC_LOOKALIKES, mixed_words, unmix
from srstylo.text.runs import past_soft_hyphens
from srstylo.text.spans import Edit, Runs, Span, between_spaces, cut, followed
from srstylo.text.transliteration import foreign
from srstylo.text.transliteration.digraphs import false_digraphs
from srstylo.text.transliteration.dj import with_đ
from srstylo.text.transliteration.exceptions import Exceptions, ExceptionSource, letter_starts
from srstylo.text.transliteration.letters import letter_table
from srstylo.text.transliteration.prefilter import Prefilter
from srstylo.text.words import LETTERS

# Eth is often typed for Đ.
_AS_SERBIAN = str.maketrans({"Ð": "Đ"} | {c: unicodedata.normalize("NFKC", c) for c in LIGATURES})
_NEAR_THE_END = 20  # characters
_LOOKALIKES = codepage.encode(CYRILLIC_LOOKALIKES)


def to_cyrillic(text: str, exceptions: Exceptions | ExceptionSource | None = None) -> str:
    """Return the text with Cyrillic letters for Serbian Latin ones, and no other change.

    Args:
        text: Any text. Markup, foreign words, addresses, Roman numerals and units stay in Latin.
        exceptions: A list of words, or the name of a file of them. One in Latin stays in Latin,
            and one in Cyrillic is always spelt that way. A final `*` stands for any ending.
    """
    if exceptions is not None and not isinstance(exceptions, Exceptions):
        exceptions = Exceptions(exceptions)
    change = partial(_prose_to_cyrillic, exceptions=exceptions)
    return change_prose(text, partial(past_soft_hyphens, change))


def _prose_to_cyrillic(text: str, exceptions: Exceptions | None) -> str:
    data = codepage.encode(text)
    if any(map(data.__contains__, _LOOKALIKES)):
        text, changes = unmix(text, mixed_words(data))
        data = codepage.encode(text) if changes else data
    spans, held, done = [], [], 0
    # Of edits that overlap, the first wins, and of those that start together, the longest.
    for start, end, written in sorted(_edits(text, data, exceptions), key=lambda e: (e[0], -e[1])):
        if start >= done:
            spans.append((start, end))
            held.append(written)
            done = end
    cyrillic = _letter_for_letter(codepage.hold(data, spans), held)
    if not isinstance(text, Runs):
        return cyrillic
    return followed(text, cyrillic, _joined_letters(text, spans, held))


def _joined_letters(text: Runs, spans: list[Span], held: list[str]) -> Iterator[Edit]:
    """The edits that change a length: digraphs, and those in the words that were spelt apart."""
    from srstylo.text.alignment import edits_between

    digraph, done = re.compile("[ln]j|dž|[LN][Jj]|D[Žž]"), 0
    for (start, end), written in zip([*spans, (len(text), len(text))], [*held, ""], strict=True):
        cuts = text.cuts[bisect_right(text.cuts, done) : bisect_left(text.cuts, start)]
        # A cut inside a digraph goes after it.
        edges = (at + bool(digraph.match(text, at - 1, start)) for at in cuts)
        for first, last in pairwise([done, *edges, start]):
            yield first, last, digraph.sub("_", text[first:last])  # only its length matters
        yield from edits_between(text[start:end], written, text.cuts, start)
        done = end


def _edits(text: str, data: bytes, exceptions: Exceptions | None) -> Iterator[Edit]:
    prefilter, reached = Prefilter(data), 0
    strays = [at for run in codepage.stray_runs(data) for at in range(*run)]
    offsets = [*prefilter.spellings(), *strays]
    if exceptions:
        offsets += (
            it.start() for it in LETTERS.finditer(text) if exceptions.find(it[0]) is not None
        )
    for start, end in between_spaces(prefilter.shapes, offsets):
        edits = _cached_chunk_edits if end - start < 100 else _chunk_edits
        for first, last, written in edits(text[start:end], exceptions):
            yield start + first, start + last, written
            # In the depth of a phrase, there is nothing more to find.
            is_new = start + _NEAR_THE_END > reached and text.startswith(written, start + first)
            if is_new and (phrase := foreign.phrase_around(text, start + first, start + last)):
                reached = phrase[1]
                yield from _kept_words(text, phrase, exceptions)
        if phrase := foreign.english_name(text, start, end):
            yield *phrase, text[slice(*phrase)]
    for start, end in foreign.units(text, prefilter.units()):
        yield start, end, text[start:end]
    for start, end in foreign.numerals(text, prefilter.numerals()):
        yield start, end, text[start:end]
    yield from ((at, at + 1, text[at]) for at in strays)


def _kept_words(text: str, phrase: Span, exceptions: Exceptions | None) -> Iterator[Edit]:
    for word in LETTERS.finditer(text, *phrase):
        if not (exceptions and exceptions.find(word[0])):
            yield *word.span(), word[0]


def _chunk_edits(chunk: str, exceptions: Exceptions | None) -> list[Edit]:
    """The edits within one stretch between spaces."""
    edits = [(*found.span(), found[0]) for found in re.finditer(foreign.ADDRESS, chunk)]
    for compound in re.finditer(foreign.COMPOUND, chunk):
        parts = list(LETTERS.finditer(chunk, *compound.span()))
        written = [_cyrillic_spelling(part[0], exceptions) for part in parts]
        is_name = any(part[0] == spelling for part, spelling in zip(parts, written, strict=True))
        for part, spelling in zip(parts, written, strict=True):
            if is_name and foreign.belongs_to_name(chunk, *part.span()):
                spelling = part[0]
            if spelling:
                edits.append((*part.span(), spelling))
    return edits


_cached_chunk_edits = lru_cache(1 << 14)(_chunk_edits)


def _cyrillic_spelling(word: str, exceptions: Exceptions | None) -> str | None:
    """How a word is written in a Cyrillic text, or None if that is letter for letter."""
    composed = unicodedata.normalize("NFC", word.translate(_AS_SERBIAN))
    listed = exceptions.find(composed) if exceptions else None
    if listed == "" or (listed is None and foreign.is_foreign(composed)):
        return word
    if not listed:
        composed = with_đ(composed)
    cuts = false_digraphs(composed.lower())
    if listed:
        *starts, stem_end = letter_starts(listed)
        cuts = (*starts, *(at for at in cuts if at >= stem_end))
    elif not cuts and word.isascii() and composed == word:
        return None
    return "".join(map(_with_accents, cut(composed, cuts)))


def _with_accents(piece: str) -> str:
    """Cyrillic has few accented vowels as single characters, so the accents go separately."""
    apart = "".join(c if c in DIACRITICS else unicodedata.normalize("NFD", c) for c in piece)
    data = codepage.encode(apart)
    accents = codepage.stray_runs(data)
    held = [apart[start:end] for start, end in accents]
    return unicodedata.normalize("NFC", _letter_for_letter(codepage.hold(data, accents), held))


def _letter_for_letter(data: bytes, held: Sequence[str]) -> str:
    table, digraphs = _tables()
    for pair, letter in digraphs:
        data = pair.sub(letter, data)
    return codepage.decode(data, table, held)


@cache
def _tables() -> tuple[str, list[tuple[re.Pattern[bytes], bytes]]]:
    letters = {latin: cyrillic for cyrillic, latin in letter_table().items()}
    digraphs = []
    for latin, cyrillic in letters.items():
        if len(latin) == 2:
            pair = f"{latin[0]}[{latin[1]}{latin[1].upper()}]" if latin.istitle() else latin
            digraphs.append((re.compile(codepage.encode(pair)), codepage.encode(cyrillic)))
    return codepage.text_table(lambda character: letters.get(character, character)), digraphs
