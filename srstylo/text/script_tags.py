"""The language tags by which a file declares its script: sr-Latn, sr_Cyrl_RS."""

import re

from srstylo.text import codepage
from srstylo.text.transliteration.latin import count_cyrillic

_DECLARATION = r"""(?xi)
    < (?! foreign\b | [^<>]*? translate=["']?no\b ) [\w:]++ \s [^<>]*?
    (?: \b (?:lang|ident) \s*= | language | og:locale\b(?!:) ) [^<>]*+ >
"""
_SERBIAN = r"""(?i)\b(?:lang|ident|content)\s*=\s*["']?sr[-_](?:Latn|Cyrl)"""


def new_script(old: str, new: str) -> str | None:
    """`Cyrl` or `Latn`, if a text was changed into that script."""
    before, after = (count_cyrillic(codepage.encode(it)) for it in (old, new))
    return None if before == after else "Cyrl" if after > before else "Latn"


def retagged(tag: str, script: str) -> str:
    """A Serbian language tag with this script in place of its own."""
    return re.sub(r"(?i)(?<=\bsr[-_])(?:Latn|Cyrl)", script, tag)


def with_script_declared(old: str, new: str) -> str:
    """`new`, a converted page, with its attributes naming the script that it now has."""
    if not re.search(_SERBIAN, new) or not (script := new_script(old, new)):
        return new

    def declared(tag: re.Match[str]) -> str:
        return re.sub(_SERBIAN, lambda it: retagged(it[0], script), tag[0])

    return re.sub(_DECLARATION, declared, new)
