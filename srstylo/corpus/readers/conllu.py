"""CoNLL-U: the text of each document, with its annotation kept beside it."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from srstylo.corpus.documents import Document
from srstylo.corpus.readers.exported import from_conllu
from srstylo.corpus.readers.records import column_roles, to_document
from srstylo.corpus.readers.sources import Source, is_blank
from srstylo.messages import tr

_COLUMNS = 10
_ABOUT_A_SENTENCE = ("text", "sent_id", "newpar", "newdoc", "parallel_id", "global.")


class Sentence(NamedTuple):
    comments: dict[str, str]
    text: str
    raw: str


def read_conllu(file: Source) -> Iterator[Document]:
    """`# newdoc` starts a document, and comments such as `# author = …` in its first sentence
    describe it. `fields["conllu"]` holds its lines."""
    sentences: list[Sentence] = []
    number = 1
    for sentence in _sentences(file):
        if _starts(sentence, "newdoc") and any(earlier.text for earlier in sentences):
            yield _document(sentences, file, f"{file.id}:{number}")
            sentences, number = [], number + 1
        sentences.append(sentence)
    if sentences:
        yield _document(sentences, file, file.id if number == 1 else f"{file.id}:{number}")


def _starts(sentence: Sentence, what: str) -> bool:
    return what in sentence.comments or f"{what} id" in sentence.comments


def _sentences(file: Source) -> Iterator[Sentence]:
    number = 1
    for blank, group in groupby(file.lines(), is_blank):
        lines = list(group)
        if not blank:
            yield _sentence(lines, file, number)
        number += len(lines)


def _sentence(lines: list[str], file: Source, first_line: int) -> Sentence:
    comments = {}
    for at, line in enumerate(lines):
        if line.startswith("#"):
            key, _, value = line[1:].partition("=")
            comments[key.strip()] = value.strip()
        elif line.rstrip("\t").count("\t") != _COLUMNS - 1:
            raise file.error(
                tr(
                    "line {n} is not CoNLL-U; a word needs ten columns divided by tabs",
                    n=first_line + at,
                )
            )
    return Sentence(comments, comments.get("text") or _from_words(lines), "\n".join(lines))


def _from_words(lines: list[str]) -> str:
    text, covered_to = [], ""
    for number, form, *_, misc in (line.split("\t")[:_COLUMNS] for line in lines if line[0] != "#"):
        if "-" in number:  # one written word that the next few lines take apart
            covered_to = number.partition("-")[2]
        elif covered_to:
            covered_to = "" if number == covered_to else covered_to
            continue
        if "." not in number:
            text.append(form if "SpaceAfter=No" in misc else f"{form} ")
    return "".join(text).strip()


def _document(sentences: list[Sentence], file: Source, fallback_id: str) -> Document:
    record = {}
    for sentence in sentences:
        for key, value in sentence.comments.items():
            name = key.removeprefix("newdoc").removeprefix("meta::").strip(" _.")
            if value and not name.startswith(_ABOUT_A_SENTENCE):
                record[name] = value
        if sentence.text:
            break
    roles = column_roles(list(record), file.reading) | {"text": "text"}
    record["text"] = "".join(
        ("\n" if _starts(sentence, "newpar") else " ") + sentence.text
        for sentence in sentences
        if sentence.text
    ).lstrip()
    record["conllu"] = "".join(f"{sentence.raw}\n\n" for sentence in sentences)
    return from_conllu(sentences[0].comments, to_document(record, roles, fallback_id))
