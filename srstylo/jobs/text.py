"""Changing the script of a text, and mending it."""

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING

import srstylo
from srstylo.jobs.fields import Files, Mode, Switch, Values
from srstylo.jobs.job import Ignored, Job
from srstylo.jobs.shared import EXAMPLES
from srstylo.jobs.text_job import TextJob, text_fields
from srstylo.messages import tr

if TYPE_CHECKING:
    from srstylo.text.transliteration.exceptions import Exceptions


def _transliterate(text: str, to: str, exceptions: "Exceptions | None" = None) -> str:
    if to == "latin":
        return srstylo.to_latin(text)
    return srstylo.to_cyrillic(text, exceptions=exceptions)


def _read_exceptions(path: str) -> "Exceptions":
    from srstylo.text.transliteration.exceptions import Exceptions

    return Exceptions(path)


def _explain(blocks: Iterable[str]) -> list[str]:
    changes: Counter[str] = Counter()
    for block in blocks:
        changes.update(srstylo.explain_normalization(block))
    lines = [tr("{n:>11,}  {kind}\n", n=count, kind=kind) for kind, count in changes.most_common()]
    return lines or [tr("Nothing to change."), "\n"]


def _dictionary_files(values: Values) -> list[str]:
    from srstylo.text.spelling.dictionary import cached_dictionary

    dic = cached_dictionary(values.get("dictionary"))
    return [str(dic), str(dic.with_suffix(".aff"))]


TRANSLITERATE = TextJob(
    name="transliterate",
    function=_transliterate,
    is_pure=True,
    help="""Change the script and nothing else.

    Reads standard input when given no FILE. Tags, addresses and subtitle codes stay as they are,
    and a Word file keeps its formatting with -o NEW.docx.
    """,
    topic="text",
    title=tr("Change the script"),
    summary=tr("Changes the script and nothing else. Addresses and foreign words stay in Latin."),
    fields=[
        *text_fields(),
        Switch(
            "to",
            tr("Write it in"),
            help="The script to write.",
            choices={"cyrillic": tr("Cyrillic script"), "latin": tr("Latin script")},
            required=True,
        ),
        Files(
            "exceptions",
            help="Words to keep in Latin, and Cyrillic spellings to use, one on each line.",
            load=_read_exceptions,
        ),
    ],
    ignored=[Ignored("exceptions", "to", "latin")],
    example={"source": EXAMPLES / "latin.txt", "to": "cyrillic"},
)

RESTORE = TextJob(
    name="restore",
    function="srstylo:restore",
    # It stays on one core, since each worker would hold 300 MB of dictionary and words.
    help="Put č, ć, š, ž and đ back into text typed without them.",
    topic="text",
    title=tr("Restore diacritics"),
    summary=tr("Puts č, ć, š, ž and đ back into a text that was typed without them."),
    fields=[
        *text_fields(),
        Files("dictionary", help="A Serbian Hunspell .dic file, or its folder.", metavar="PATH"),
    ],
    also_reads=_dictionary_files,
    example={"source": EXAMPLES / "without-diacritics.txt"},
)

NORMALIZE = TextJob(
    name="normalize",
    function="srstylo:normalize",
    is_pure=True,
    help="""Put text into Latin, with its damage repaired.

    Reads standard input when given no FILE.
    """,
    topic="text",
    title=tr("Mend garbled letters"),
    summary=tr("Repairs wrong encodings and mixed scripts, and gives the text in clean Latin."),
    button=tr("Mend the text"),
    fields=[
        *text_fields(),
        Mode("explain", help="Count the changes by kind, instead of the text.", function=_explain),
    ],
    example={"source": EXAMPLES / "garbled.txt"},
)

DICTIONARY = Job(
    name="dictionary",
    function="srstylo.text.spelling.dictionary:find_dictionary",
    help="Show which Hunspell dictionary is used, or download one.",
    topic="text",
    title=tr("Get the dictionary"),
    summary=tr(
        "srstylo can fetch LibreOffice's Serbian dictionary (4.5 MB) from the internet, once."
    ),
    fields=[
        Mode(
            "download",
            help="Fetch LibreOffice's dictionary (4.5 MB) first.",
            function="srstylo:download_dictionary",
        )
    ],
    has_tables=False,
    has_report=False,
    closing=lambda path, _: str(path),
    is_remedy=True,
)
