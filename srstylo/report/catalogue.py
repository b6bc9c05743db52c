"""The Serbian of our templates, from the gettext catalogue in dictionaries/messages."""

import io
import re
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files

_MARKED_LATIN = re.compile(r"\{=([^{}]*)\}")
_STAYS_LATIN = re.compile(
    _MARKED_LATIN.pattern + r"|\{\w+(?:[!:][^{}]*)?\}"  # placeholders
    r"|`[^`]*`|(?<![\w}])--?[a-z][\w-]*"  # options
    r"|[\w/-]*\.[a-z]\w+|\b[A-Z][A-Z\d_]+\b"  # file names and acronyms
)


def serbian(english: str, cyrillic: bool) -> str | None:
    """The Serbian for a template, if the catalogue has it."""
    return _in_script(_translations().gettext(english), cyrillic) if english else None


def serbian_plural(one: str, many: str, n: float, cyrillic: bool) -> str | None:
    """The Serbian form of a template that agrees with `n`, if the catalogue has it."""
    whole = abs(int(n)) if n % 1 == 0 else 2  # a fraction agrees as 2 does: 2,5 teksta
    return _in_script(_translations().ngettext(one, many, whole), cyrillic)


class _Lacking(NullTranslations):
    """Answers with nothing in place of the English, which must not be transliterated."""

    def gettext(self, message: str) -> str:
        return ""

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return ""


@cache
def _translations() -> GNUTranslations:
    """Compiled at each run, so that a correction shows with no further step."""
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    with (files("srstylo.dictionaries") / "messages" / "sr_Latn.po").open("rb") as file:
        write_mo(compiled, read_po(file))
    compiled.seek(0)
    translations = GNUTranslations(compiled)
    translations.add_fallback(_Lacking())
    return translations


@cache
def _in_script(template: str, cyrillic: bool) -> str | None:
    if not cyrillic:
        return _MARKED_LATIN.sub(r"\1", template) or None
    from srstylo.text.transliteration.cyrillic import to_cyrillic

    pieces, done = [], 0
    for kept in _STAYS_LATIN.finditer(template):
        pieces += [to_cyrillic(template[done : kept.start()]), kept[1] or kept[0]]
        done = kept.end()
    return "".join(pieces) + to_cyrillic(template[done:]) or None
