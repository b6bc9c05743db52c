"""Lemmas, stems and parts of speech as the units of a text."""

from collections.abc import Callable
from functools import cache, partial

from srstylo.errors import SrstyloError, option
from srstylo.features.annotated import AnnotatedText, Token
from srstylo.features.linguistic.annotation import annotate
from srstylo.features.linguistic.annotators import Annotator, annotator_named
from srstylo.syllables.cache import BoundedCache
from srstylo.text.lexicon import entries
from srstylo.text.sentences import opening
from srstylo.text.words import WORD, words

_NOT_GIVEN = ("", "_")


def lemmas(
    text: str, words: Callable[[str], list[str]] = words, with_paradigms: bool = True
) -> list[str]:
    """Each word's lemma in lower case: that of the text's annotation, or else simplemma's.

    `with_paradigms`, the forms of pronouns and the like go by dictionaries/lemmas-sr.txt.
    """
    if not isinstance(text, AnnotatedText):
        return list(map(_lemmatizer(with_paradigms), words(text)))
    found = []
    for token in _tokens(text):
        if token.lemma in _NOT_GIVEN:
            found += lemmas(token.form, words, with_paradigms)
        elif WORD.search(token.form):
            found.append(token.lemma.lower())
    return found


def stems(text: str, words: Callable[[str], list[str]] = words) -> list[str]:
    """Each word's stem, by the Snowball stemmer for Serbian."""
    return list(map(_stemmer(), words(text)))


def parts_of_speech(text: str) -> list[str]:
    """The tag that the text's annotation gives each word and punctuation mark."""
    tags = (token.xpos if token.upos in _NOT_GIVEN else token.upos for token in _tokens(text))
    found = [tag for tag in tags if tag not in _NOT_GIVEN]
    if not found and WORD.search(text):
        raise SrstyloError(
            "the text {text} has no parts of speech; give it as CoNLL-U or tagged TEI, or name a "
            "tagger with {option}",
            text=opening(text),
            option=option("features", "pos:udpipe:MODEL_FILE"),
        )
    return found


@cache
def tagger(annotator: str) -> Callable[[str], list[str]]:
    """Parts of speech from an annotator such as `udpipe:serbian.udpipe`, a letter for each."""
    return partial(_tagged, annotator=annotator_named(annotator))


def _tagged(text: str, annotator: Annotator) -> list[str]:
    [parse] = annotate([text], annotator, "en" if annotator.language == "en" else "sr")
    return list(parse.tags.tolist())


def _tokens(text: str) -> list[Token]:
    sentences = text.sentences() if isinstance(text, AnnotatedText) else []
    return [token for sentence in sentences for token in sentence]


@cache
def _lemmatizer(with_paradigms: bool) -> Callable[[str], str]:
    from simplemma import lemmatize

    paradigms = map(str.split, entries("lemmas-sr.txt") if with_paradigms else ())
    known = {form: lemma for lemma, *forms in paradigms for form in forms}
    return BoundedCache[str, str](
        lambda it: known.get(it) or lemmatize(it, "hbs").lower()
    ).__getitem__


@cache
def _stemmer() -> Callable[[str], str]:
    from Stemmer import Stemmer

    return BoundedCache(Stemmer("serbian", maxCacheSize=0).stemWord).__getitem__
