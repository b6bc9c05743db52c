"""Parsing XML, by itself or as a part of a packed document."""

from typing import Any
from zipfile import ZipFile

from lxml import etree

from srstylo.corpus import limits
from srstylo.corpus.readers.sources import Source
from srstylo.messages import tr

Element = Any


def parse(xml: bytes, file: Source, encoding: str | None = None) -> Element:
    parser = etree.XMLParser(
        encoding=encoding,
        resolve_entities="internal",
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,
    )
    try:
        return etree.fromstring(xml, parser)
    except etree.XMLSyntaxError as error:
        external = (
            tr(" (entities from other files are never loaded)") if "ntity" in error.msg else ""
        )
        raise file.error(
            tr(
                "not well-formed XML: {msg}{external}; mend it there",
                msg=error.msg,
                external=external,
            )
        ) from error


def read_part(archive: ZipFile, name: str, file: Source) -> bytes:
    try:
        limits.check_size(file.name, archive.getinfo(name).file_size, limits.WHOLE_BYTES)
    except KeyError:
        raise file.error(tr("its part {name} is missing; save the file again", name=name)) from None
    return archive.read(name)


def serialized(root: Element) -> bytes:
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, standalone=True)


def tags(names: str) -> list[str]:
    """These names in any namespace."""
    return [f"{{*}}{name}" for name in names.split()]


def name_of(element: Element) -> str:
    return element.tag.rpartition("}")[2]
