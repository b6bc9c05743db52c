"""Fields that several jobs have."""

from collections.abc import Iterable

from srstylo.messages import tr
from srstylo.ui.fields import CorpusChoice, Field, Texts
from srstylo.ui.jobs import SAMPLE

COLUMNS = (tr("Example columns"), SAMPLE / "known")

WHERE = Field(
    "where",
    tr("Only some of the texts"),
    tr("Write a column and its value, as in section=Sport or year=1880..1900."),
    folded=True,
)


def corpus_field(hint: str, name: str = "corpus") -> Texts:
    return Texts(name, tr("Texts"), hint, positional=True, required=True)


def by_field(label: str) -> CorpusChoice:
    return CorpusChoice("by", label, placeholder=tr("Author"), folded=True)


def labelled(names: Iterable[str], labels: dict[str, str]) -> dict[str, str]:
    """Choices among the installed plug-ins. Those that we do not know go by their names."""
    installed = list(names)
    known = {name: label for name, label in labels.items() if name in installed or not name}
    return known | {name: name for name in installed if name not in labels}
