"""The languages that linguistic features know, and whether a text is in one of them."""

from functools import cache

from srstylo.errors import SrstyloError, option
from srstylo.messages import tr
from srstylo.text.diacritics import DiacriticLoss, fold
from srstylo.text.lexicon import entries
from srstylo.text.words import words

LANGUAGES = {"sr": "Serbian", "en": "English"}

_SAMPLE = 3000  # characters
# A language's common words are about a third of its prose, and seldom under an eighth.
_LEAST_SHARE = 0.06
_WORDS_TO_JUDGE = 60
_HITS_TO_JUDGE = 4


def language_code(language: str) -> str:
    """`sr` or `en`, from a code or a name."""
    for code, name in LANGUAGES.items():
        if str(language).casefold() in (code, name.casefold()):
            return code
    raise SrstyloError(
        "no language is named '{language}'; choose {names}",
        language=language,
        names=", ".join(LANGUAGES),
    )


def language_mismatch(text: str, language: str) -> str | None:
    """If normalised text is plainly not in the language, the end of a sentence that says so."""
    # From the middle, where no title page or foreign abstract misleads.
    start = max(len(text) - _SAMPLE, 0) // 2
    sample = words(text[start : start + _SAMPLE])
    hits = {code: sum(map(_common_words(code).__contains__, sample)) for code in LANGUAGES}
    best = max(hits, key=hits.__getitem__)
    if hits[best] >= max(_HITS_TO_JUDGE, 3 * hits[language], 2 * _LEAST_SHARE * len(sample)):
        cure = option("language", best)
        if best == "en":
            return tr("is English, not Serbian; use {option}", option=cure)
        return tr("is Serbian, not English; use {option}", option=cure)
    if len(sample) >= _WORDS_TO_JUDGE and hits[language] < _LEAST_SHARE * len(sample):
        cure = option("method", "profile")
        if language == "en":
            return tr("is not English prose; {option} takes any language", option=cure)
        return tr("is not Serbian prose; {option} takes any language", option=cure)
    return None


@cache
def _common_words(language: str) -> frozenset[str]:
    common = " ".join(entries(f"common-words-{language}.txt"))
    levels = DiacriticLoss if language == "sr" else [DiacriticLoss.NONE]
    return frozenset(word for level in levels for word in words(fold(common, level)))
