"""What a text has besides its style, and might be told apart by.

Every check for confounds reads a text's traits here, so that they agree on which texts share one.
"""

from functools import lru_cache

from srstylo.corpus.documents import Document
from srstylo.corpus.fields import field_value
from srstylo.messages import tr
from srstylo.text.transliteration.latin import script_of
from srstylo.text.wording import wording

_SCRIPTS = {"cyrillic": tr("cyrillic"), "latin": tr("latin"), "mixed": tr("mixed")}


def script_name(document: Document) -> str | None:
    """The script of the text as it was written, or None if it has no letters."""
    script = script_of(document.text)
    return _SCRIPTS[script] if script else None


def section_name(document: Document) -> str:
    """The section as it is spelt, or "" if there is none."""
    return field_value(document, "section") or ""


def section_of(document: Document) -> str:
    """The section as a key, so that ДРУШТВО, Društvo and drustvo count together."""
    return section_key(section_name(document))


@lru_cache(maxsize=1 << 12)
def section_key(section: str) -> str:
    return wording(section).decode()
