"""A corpus as TEI, as CoNLL-U, and as the vertical text of Sketch Engine and CWB."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from html import escape
from typing import NamedTuple

from corpus_tools.study.tokens import paragraphs
from srstylo.corpus.documents import Document, Numbering
from srstylo.corpus.fields import field_value
from srstylo.corpus.readers.exported import FIELD_COMMENT, MARK, SPACE_ESCAPES, describe
from srstylo.errors import printable
from srstylo.text.wording import plain

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_LINE = re.compile(r"[^ \t\n][^\n]*")
_ABOUT_A_SENTENCE = re.compile(r"[^#]|# *(?:text|sent_id|newpar)")
_NO_ANNOTATION = "\t_" * 7 + "\t"


def as_tei(documents: Iterable[Document], title: str) -> Iterator[str]:
    yield f"""<?xml version="1.0" encoding="UTF-8"?>
<teiCorpus xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>{_escaped(title)}</title></titleStmt>
      <publicationStmt><p>Exported by srstylo.</p></publicationStmt>
      <sourceDesc><p>Each text has its source in its own header.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
"""
    yield from map(_tei_text, documents)
    yield "</teiCorpus>\n"


def _tei_text(document: Document) -> str:
    fields, rest = describe(document)
    title = f"<title>{_escaped(field_value(document, 'title') or document.id)}</title>"
    id = _element("idno", fields.pop("id", None))
    author = _element("author", fields.pop("author", None))
    date, url = _element("date", fields.get("date")), _element("idno", fields.get("url"))
    notes = "".join(
        f'\n          <note type="field" n="{name}">{_escaped(value)}</note>'
        for name, value in fields.items()
    )
    body = _LINE.sub(r"<p>\g<0></p>", escape(document.text, quote=False).replace("\r", "&#13;"))
    body = _NOT_IN_XML.sub(lambda it: f'<milestone unit="control" n="U+{ord(it[0]):04X}"/>', body)
    return f"""  <TEI>
    <teiHeader>
      <fileDesc>
        <titleStmt>{title}{author}</titleStmt>
        <publicationStmt><publisher/>{id}</publicationStmt>
        <notesStmt>{notes}
          <note type="{MARK}">{escape(rest, quote=False)}</note>
        </notesStmt>
        <sourceDesc><bibl>{title}{author}{date}{url}</bibl></sourceDesc>
      </fileDesc>
    </teiHeader>
    <text><body xml:space="preserve">
{body or "<p/>"}
</body></text>
  </TEI>
"""


def _element(tag: str, text: str | None) -> str:
    return f"<{tag}>{_escaped(text)}</{tag}>" if text else ""


def _escaped(text: str) -> str:
    """One line that is safe in an element or between double quotation marks."""
    line = " ".join(_NOT_IN_XML.sub(" ", printable(text)).splitlines())
    return escape(line, quote=False).replace('"', "&quot;")


def as_conllu(documents: Iterable[Document]) -> Iterator[str]:
    """A text's own annotation if it has any, and otherwise its tokens, ready for a tagger."""
    # The format allows no other form of a letter with an accent.
    return (unicodedata.normalize("NFC", lines) for lines in _conllu(documents))


def _conllu(documents: Iterable[Document]) -> Iterator[str]:
    for number, document in enumerate(documents, 1):
        others = {name: it for name, it in document.fields.items() if name != "conllu"}
        fields, rest = describe(replace(document, fields=others))
        yield f"# newdoc id = {fields.pop('id')}\n" if "id" in fields else "# newdoc\n"
        for name, value in fields.items():
            yield f"# {FIELD_COMMENT * (name != 'author')}{name} = {value}\n"
        yield f"# {MARK} = {rest}\n"
        for at, lines in enumerate(_annotated(document) or _tokenised(document.text), 1):
            if not any(line.startswith("# sent_id") for line in lines[:5]):
                lines.insert(lines[0].startswith("# newpar"), f"# sent_id = {number}.{at}")
            yield "\n".join(lines) + "\n\n"


def _annotated(document: Document) -> list[list[str]]:
    """The lines of each sentence that a document came with, less what they say of the document."""
    blocks = str(document.fields.get("conllu") or "").split("\n\n")
    sentences = (list(filter(_ABOUT_A_SENTENCE.match, block.split("\n"))) for block in blocks)
    return [lines for lines in sentences if lines and not lines[-1].startswith("#")]


def _tokenised(text: str) -> Iterator[list[str]]:
    for paragraph in paragraphs(text):
        for at, tokens in enumerate(paragraph):
            sentence = "".join([form + " " if space else form for form, space in tokens]).rstrip()
            yield [
                *(() if at else ["# newpar"]),
                f"# text = {sentence}",
                *[
                    f"{number}\t{form}{_NO_ANNOTATION}{_spacing(space)}"
                    for number, (form, space) in enumerate(tokens, 1)
                ],
            ]


@lru_cache(maxsize=1 << 10)
def _spacing(space: str) -> str:
    if space in ("", " "):
        return "_" if space else "SpaceAfter=No"
    return "SpacesAfter=" + "".join(SPACE_ESCAPES.get(it, f"\\u{ord(it):04X}") for it in space)


class _VerticalSentence(NamedTuple):
    starts_paragraph: bool
    lines: str


def as_vertical(documents: Iterable[Document]) -> Iterator[str]:
    """A token on each line, with its tag and lemma if any text has them. Reads the texts twice."""
    names: dict[str, None] = {}
    for document in documents:
        names |= dict.fromkeys(document.fields)
    is_annotated = "conllu" in names
    unique = Numbering("_").unique
    attributes = {it: unique(_attribute(it)) for it in ["id", "author", *names] if it != "conllu"}
    for document in documents:
        values = ((it, field_value(document, name)) for name, it in attributes.items())
        yield f"<doc{''.join(f' {it}={_quoted(value)}' for it, value in values)}>\n<p>\n"
        sentences = _from_annotation(document) or _from_text(document.text, is_annotated)
        for at, (starts_paragraph, lines) in enumerate(sentences):
            yield "</p>\n<p>\n" * (starts_paragraph and at > 0) + f"<s>\n{lines}</s>\n"
        yield "</p>\n</doc>\n"


def _attribute(field: str) -> str:
    name = re.sub(r"[^a-z0-9]+", "_", plain(field)).strip("_")
    return name if name[:1].isalpha() else f"field_{name}".rstrip("_")


def _quoted(value: str | None) -> str:
    return f'"{_escaped(value or "")}"'


def _from_text(text: str, is_annotated: bool) -> Iterator[_VerticalSentence]:
    end = "\t_\t_\n" if is_annotated else "\n"
    for paragraph in paragraphs(_NOT_IN_XML.sub(" ", text)):
        for at, tokens in enumerate(paragraph):
            lines = _glued([(form + end, bool(space)) for form, space in tokens])
            yield _VerticalSentence(at == 0, lines)


def _from_annotation(document: Document) -> list[_VerticalSentence]:
    sentences = []
    for lines in _annotated(document):
        rows = [row for line in lines if (row := line.split("\t"))[0].isdigit()]
        tokens = [
            (f"{form}\t{upos if xpos == '_' else xpos}\t{lemma}\n", "SpaceAfter=No" not in rest[-1])
            for _, form, lemma, upos, xpos, *rest in rows
        ]
        starts_paragraph = any(line.startswith("# newpar") for line in lines)
        sentences.append(_VerticalSentence(starts_paragraph, _glued(tokens)))
    return sentences


def _glued(tokens: list[tuple[str, bool]]) -> str:
    """The lines of a sentence's tokens, with <g/> where no space comes between two of them."""
    lines = "".join([line if is_spaced else line + "\0" for line, is_spaced in tokens])
    return escape(lines.rstrip("\0"), quote=False).replace("\0", "<g/>\n")
