"""Changing the script of a text, and mending it."""

from pathlib import Path

import srstylo
from srstylo.messages import tr
from srstylo.ui.fields import Switch
from srstylo.ui.jobs import EXAMPLES, Job, Topic
from srstylo.ui.topics.written import WrittenFile, converted, passage_field, text_job


def transliterate(source: Path, *, to: str, output: Path) -> WrittenFile:
    change = srstylo.to_latin if to == "latin" else srstylo.to_cyrillic
    return converted(source, output, change)


def restore(source: Path, *, output: Path) -> WrittenFile:
    return converted(source, output, srstylo.restore)


def normalize(source: Path, *, output: Path) -> WrittenFile:
    return converted(source, output, srstylo.normalize)


_TRANSLITERATE = text_job(
    name="transliterate",
    function=f"{__name__}:transliterate",
    title=tr("Change the script"),
    summary=tr("Changes the script and nothing else. Addresses and foreign words stay in Latin."),
    button=tr("Change the script"),
    fields=[
        passage_field(),
        Switch(
            "to",
            tr("Write it in"),
            choices=lambda: {"cyrillic": tr("Cyrillic script"), "latin": tr("Latin script")},
            required=True,
        ),
    ],
    example={"source": EXAMPLES / "latin.txt", "to": "cyrillic"},
)

_RESTORE = text_job(
    name="restore",
    function=f"{__name__}:restore",
    title=tr("Restore diacritics"),
    summary=tr("Puts č, ć, š, ž and đ back into a text that was typed without them."),
    button=tr("Restore diacritics"),
    fields=[passage_field()],
    example={"source": EXAMPLES / "without-diacritics.txt"},
)

_NORMALIZE = text_job(
    name="normalize",
    function=f"{__name__}:normalize",
    title=tr("Mend garbled letters"),
    summary=tr("Repairs wrong encodings and mixed scripts, and gives the text in clean Latin."),
    button=tr("Mend the text"),
    fields=[passage_field()],
    example={"source": EXAMPLES / "garbled.txt"},
)

_DICTIONARY = Job(
    name="dictionary",
    command="dictionary --download",
    function="srstylo:download_dictionary",
    title=tr("Get the dictionary"),
    summary=tr(
        "srstylo can fetch LibreOffice's Serbian dictionary (4.5 MB) from the internet, once."
    ),
    button=tr("Get the dictionary"),
    fields=[],
    panel="parts/dictionary_panel.html",
    has_report=False,
    is_remedy=True,
)

TEXT = Topic(
    title=tr("Change the script or mend a text"),
    summary=tr("Go between Cyrillic and Latin, restore diacritics, or repair garbled letters."),
    picture="pictures/text.html",
    jobs=[_TRANSLITERATE, _RESTORE, _NORMALIZE, _DICTIONARY],
    place=60,
)
