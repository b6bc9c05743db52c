"""Whether ekavian against ijekavian, and not style, may have decided an answer."""

from srstylo.attribution.model import Model
from srstylo.errors import listed
from srstylo.messages import joined, option, tr
from srstylo.text.ijekavian import EKAVIAN, IJEKAVIAN, pronunciation, twins
from srstylo.text.quoting import Source, in_script

_TEXTS_OF_EACH, _CHARACTERS_OF_EACH = 20, 5000
_EXAMPLES = 3
_COUNTS = tr("that difference counts in the scores, though an editor may have made it")

_Camps = dict[str | None, list[str]]


def pronunciation_caveat(model: Model) -> str:
    """A warning for all the answers, if the candidates differ and the method counted that."""
    if model.method.overlooks_ijekavian or not model.known:
        return ""
    camps = _camps(_samples(model))
    if not (camps[EKAVIAN] and camps[IJEKAVIAN]):
        return ""
    return joined([_divided(camps), _COUNTS, *_cure(model)], "; ")


def pronunciation_notes(model: Model, source: Source, leader: str) -> list[str]:
    """A warning, if the text and some candidate differ and the method counted the difference."""
    spoken = pronunciation(source.normal)
    if model.method.overlooks_ijekavian:
        return []
    if not model.known:
        unknown = tr("the text is ijekavian, and a saved model does not say which candidates are")
        return [unknown] if spoken == IJEKAVIAN else []
    samples = _samples(model)
    camps = _camps(samples, leader)
    ijekavians, ekavians = (listed([*map(str, camps[way])]) for way in (IJEKAVIAN, EKAVIAN))
    if spoken == IJEKAVIAN and camps[EKAVIAN]:
        notes = [
            tr(
                "the text is ijekavian, and these candidates write ekavian: {ekavians}",
                ekavians=ekavians,
            )
        ]
    elif spoken == EKAVIAN and camps[IJEKAVIAN]:
        notes = [
            tr(
                "the text is ekavian, and these candidates write ijekavian: {ijekavians}",
                ijekavians=ijekavians,
            )
        ]
    elif camps[EKAVIAN] and camps[IJEKAVIAN]:
        notes = [_divided(camps)]
    else:
        return []
    notes.append(_COUNTS)
    sides = (
        [samples[name] for name in camps[way]] + [source.normal[:100_000]] * (spoken == way)
        for way in (IJEKAVIAN, EKAVIAN)
    )
    if pairs := twins(*sides)[:_EXAMPLES]:
        examples = in_script(", ".join(map("/".join, pairs)), source.cyrillic)
        notes.append(tr("it shows in such words as {examples}", examples=examples))
    return notes + _cure(model)


def _samples(model: Model) -> dict[str, str]:
    assert model.known
    return {
        author: " ".join(
            text[:_CHARACTERS_OF_EACH] for text in own[:: -(-len(own) // _TEXTS_OF_EACH)]
        )
        for author, own in zip(model.authors, model.known.by_author(), strict=True)
    }


def _camps(samples: dict[str, str], leader: str | None = None) -> _Camps:
    camps: _Camps = {IJEKAVIAN: [], EKAVIAN: [], None: []}
    for author in sorted(samples, key=lambda name: name != leader):
        camps[pronunciation(samples[author])].append(author)
    return camps


def _divided(camps: _Camps) -> str:
    return tr(
        "some candidates write ekavian, and these write ijekavian: {ijekavians}",
        ijekavians=listed([*map(str, camps[IJEKAVIAN])]),
    )


def _cure(model: Model) -> list[str]:
    cure = tr(
        "to see whether the answer depends on it, ask again with {option}",
        option=option("fold_ijekavian", True),
    )
    return [cure] if model.method.overlooks_ijekavian is False else []
