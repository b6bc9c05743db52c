"""Rich Text Format."""

import re
from collections.abc import Iterator

from striprtf.striprtf import remove_pict_groups, rtf_to_text

from srstylo.corpus.documents import Document
from srstylo.corpus.readers.formats import read_txt
from srstylo.corpus.readers.sources import Source
from srstylo.messages import tr

# What striprtf would otherwise put into the text, or spend its time on.
_BEFOREHAND = (
    (r"HYPERLINK(?= +[\"\\])", ""),  # a link's address
    (r"\\(?:nest)?cell\b", r"\\par"),
    (r"\\row\b ?", "{}"),
    (r"\\v\b[^{}]{0,10000}?\\v0 ?", "{}"),  # hidden text, as WordPad writes it
    (r"(?<!\\)\\(?:v|deleted)\b", r"\\*"),  # hidden and deleted text, as Word does
    (r"[0-9a-f]{64}[0-9a-f\r\n]*", ""),  # pictures
)


def read_rtf(file: Source) -> Iterator[Document]:
    """The paragraphs as they read with changes accepted, without notes or headers."""
    source = file.read_bytes().decode("latin-1")
    if "{\\rtf" not in source[:20]:  # Word opens plain text of this name too
        yield from read_txt(file)
        return
    if not source.rstrip("\0 \t\r\n").endswith("}"):
        raise file.error(tr("the file is cut short; save it again"))
    try:
        source = remove_pict_groups(source[source.index("{") :])
        # A bare byte is in the document's code page, like one that is written as \'e8.
        source = re.sub("[\x80-\xff]", lambda it: f"\\'{ord(it[0]):x}", source)
        for pattern, replacement in _BEFOREHAND:
            source = re.sub(pattern, replacement, source)
        text = rtf_to_text(source, errors="replace")
    except (ValueError, LookupError, TypeError, OverflowError) as error:
        raise file.error(
            tr("not a sound RTF file ({error}); save it again", error=error)
        ) from error
    # An emoji comes as two halves.
    yield Document(file.id, text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
