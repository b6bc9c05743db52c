"""What the lists of a form can offer for the texts that were chosen."""

from collections import Counter, defaultdict
from itertools import islice
from pathlib import Path

from flask import Blueprint, Response, jsonify, request

from srstylo.corpus.fields import field_key, field_value
from srstylo.corpus.loading import has_columns, sources_at, stream_corpus
from srstylo.errors import SrstyloError, collected_notes
from srstylo.ui.context import workspace
from srstylo.ui.uploads import content_of
from srstylo.ui.wording import field_label

screens = Blueprint("choices", __name__)

_MOST_VALUES = 200
_MOST_TABLES = 5
_NO_COLUMN = "\0"


@screens.get("/choices/corpus")
def of_corpus() -> Response:
    """Each choice is its value and its label. A column that sets every text apart is no choice."""
    corpora, corpus = workspace().corpora, request.args["value"]
    summary, values = corpora.summary(corpus), defaultdict[str, Counter[str]](Counter)
    for document in corpora.open(corpus) if summary.fields else ():
        for name in summary.fields:
            values[name].update(filter(None, [field_value(document, name)]))
        if "date" in summary.fields and "year" not in summary.fields:
            values["year"].update(filter(None, [field_value(document, "year")]))
    shared = {name: own for name, own in values.items() if max(own.values(), default=0) > 1}
    if len(summary.authors) > 1:
        shared = {"author": Counter(summary.authors)} | shared
    commonest = {name: sorted(dict(own.most_common(_MOST_VALUES))) for name, own in shared.items()}
    sections = [it for name, own in commonest.items() if field_key(name) == "section" for it in own]
    return jsonify(
        authors=[[name, name] for name in summary.authors if "author" in shared],
        fields=[[name, field_label(name)] for name in shared if name != "author"],
        sections=[[name, name] for name in sections]
        + [["any", field_label("any")]] * bool(sections),
        conditions=[
            [field_label(name), [[f"{name}={value}", value] for value in own]]
            for name, own in commonest.items()
            if own[1:]
        ],
    )


@screens.get("/choices/upload")
def of_upload() -> Response:
    content = content_of(workspace().uploads.folder_of(request.args["value"]))
    files = (it for it in [content, *content.rglob("*")] if it.is_file())
    tables = (it for it in files if has_columns(sources_at([it])[0]))
    names = {name: None for table in islice(tables, _MOST_TABLES) for name in _columns(table)}
    return jsonify(fields=[[name, name] for name in names])


@screens.app_template_filter("columns")
def columns_named_in(message: object) -> list[str]:
    """The columns that a table has, if this message refuses it for lacking another."""
    if isinstance(message, dict):
        return message.get("columns") or [
            it for one in message.values() for it in columns_named_in(one)
        ]
    return [it for part in getattr(message, "parts", ()) for it in columns_named_in(part)]


def _columns(table: Path) -> list[str]:
    """Each reader finds the header in its own way, and lists it when a column is not there."""
    try:
        with collected_notes(quiet=True):
            next(iter(stream_corpus(table, text_column=_NO_COLUMN)), None)
    except SrstyloError as refusal:
        return columns_named_in(str(refusal))
    return []
