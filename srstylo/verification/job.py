"""Verifying in one call, as the command of the same name does."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from srstylo.attribution.background import Background
from srstylo.attribution.known import Known, digest_of, prepare
from srstylo.corpus.documents import Corpus, Document, author_key
from srstylo.corpus.loading import CorpusLike, columns_only, documents_of
from srstylo.errors import CorpusError, SrstyloError, listed, note, option
from srstylo.signature import signature
from srstylo.tables import keeps_notes
from srstylo.verification.results import Verification
from srstylo.verification.verifier import METHODS, NAMELESS, Verifier


@keeps_notes
def verify(
    known: CorpusLike,
    unknown: CorpusLike,
    *,
    author: str | None = None,
    background: CorpusLike | None = None,
    method: str | None = None,
    **reading: Any,
) -> Verification:
    """Say whether one author wrote each unknown text.

    Args:
        known: One author's texts, or a corpus in which `author` is one of several.
        unknown: The disputed texts.
        author: The author in question. The corpus's other authors join the background.
        background: Other writers' texts of the same genre and period, with or without names.
        method: `style` (the default), or `impostors` for the General Impostors method.
        **reading: The options of `read_corpus`.

    Returns:
        For each unknown text in `results`, a verdict and the likelihood ratios of its style and
        of its subject; and the signature.
    """
    method = method_named(method)
    name, own, others = _divided(Corpus(documents_of(known, **reading)), author)
    if background is None and not others:
        raise SrstyloError(
            "verifying needs other writers to compare with; give a {option} of ten or more of the "
            "same genre and period: `srstylo corpus select` writes one from your newspaper "
            "corpus, and `srstylo corpus download eltec-srp` fetches novels",
            option=option("background"),
        )
    documents = list(documents_of(unknown, **columns_only(reading)))
    texts = [*map(prepare, documents)]
    given = [] if background is None else documents_of(background, **columns_only(reading))
    fair = Background.read(chain(others, given)).without_disputed(one.text for one in texts)
    gathered = Known.gather(
        ((one, name or NAMELESS, one.work) for one in own), fold_diacritics=True
    )
    verifier = Verifier.learn(gathered, fair, method)
    if passages := verifier.known.sources.passages_note():
        note(passages)
    digests = {"known": gathered.digest, "background": fair.digest, "unknown": digest_of(texts)}
    return Verification(
        verifier.findings(texts, [document.id for document in documents]),
        name,
        gathered.listing(),
        verifier.writers,
        verifier.known.remoteness,
        method,
        signature({"verify": method, **digests}),
    )


def method_named(name: object) -> str:
    if name is None:
        return "style"
    if not isinstance(name, str) or name not in METHODS:
        raise SrstyloError(
            "verifying has no {option}; choose from {names}",
            option=option("method", name),
            names=listed([*METHODS]),
        )
    return name


def _divided(
    corpus: Sequence[Document], author: str | None
) -> tuple[str | None, list[Document], list[Document]]:
    """The author's name if there is one, their texts, and the other writers' texts."""
    names = {author_key(one.author): one.author for one in corpus if one.author}
    choices = listed(sorted(names.values()))
    if not names:
        return author, [*corpus], []
    if author is None and len(names) > 1:
        raise CorpusError(
            "there are several authors ({choices}); name one with {option}",
            choices=choices,
            option=option("author"),
        )
    key = next(iter(names)) if author is None else author_key(author)
    if key not in names:
        raise CorpusError(
            "no text is by {author}; the authors are {choices}", author=author, choices=choices
        )
    if nameless := [one.id for one in corpus if not one.author]:
        note("left out, having no author: {names}", names=listed(nameless))
    own = [one for one in corpus if one.author and author_key(one.author) == key]
    return names[key], own, [one for one in corpus if one.author not in (None, names[key])]
