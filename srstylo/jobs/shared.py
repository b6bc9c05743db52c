"""Fields and examples that several jobs have."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from srstylo.errors import SrstyloError
from srstylo.jobs.fields import Condition, CorpusChoice, Field, Files, Number, Texts
from srstylo.messages import option, tr

SAMPLE = Path(__file__).parents[1] / "sample"
EXAMPLES = Path(__file__).parents[1] / "ui" / "examples"
# The made-up writers of the examples go by their trades, which the page gives in its language.
TRADES = {
    name.lower(): name
    for name in [
        *(tr("Adviser"), tr("Analyst"), tr("Satirist"), tr("Storyteller"), tr("Cook")),
        *(tr("Critic"), tr("Doctor"), tr("Fan"), tr("Gardener"), tr("Historian")),
        *(tr("Lawyer"), tr("Teacher"), tr("Traveller")),
    ]
}
COLUMNS = (tr("Example columns"), SAMPLE / "known")


@dataclass(frozen=True, kw_only=True)
class _Column(CorpusChoice):
    metavar: str = "NAME"
    folded: bool = True

    def check(self, value: Any, sources: Sequence[str]) -> None:
        """One table among the sources is enough: the unknown texts may be plain files."""
        from srstylo.corpus.loading import has_columns, sources_at

        if not any(map(has_columns, sources_at(sources))):
            raise SrstyloError(
                "{option} is for tables and JSON, and none is given; drop it",
                option=option(self.name),
            )


AUTHOR_COLUMN = _Column("author_column", help="The column or key with the author.")
TEXT_COLUMN = _Column("text_column", help="The column or key with the text.")
_READING = [
    AUTHOR_COLUMN,
    TEXT_COLUMN,
    Files(
        "metadata",
        help="More fields for the texts: a .csv or .xlsx with a row for each id or file name.",
        metavar="TABLE",
    ),
    Condition(
        "where",
        tr("Only some of the texts"),
        help="Only such texts: gender=F, section!=Sport, year=1880..1900. May be repeated.",
        metavar="FIELD=VALUE",
        placeholder=tr("year=1880..1900"),
        repeated=True,
        folded=True,
    ),
    Field("as_author", help="Let this field, such as gender, be the author.", metavar="FIELD"),
]

FOLDS = Number(
    "folds",
    tr("Folds of cross-validation"),
    default_at="srstylo.evaluation.splits:FOLDS",
    folded=True,
)


def reading_fields(*own: Field) -> list[Field]:
    """The options of `read_corpus`, with a job's `own` in place of those of the same name."""
    return list({one.name: one for one in [*_READING, *own]}.values())


def corpus_field(hint: str = "", name: str = "corpus", *, repeated: bool = False) -> Texts:
    """The corpus that a job works on. If `repeated`, the command takes several paths as one."""
    return Texts(name, tr("Texts"), hint, positional=True, required=True, repeated=repeated)


def labelled(names: Iterable[str], labels: Mapping[str, str]) -> dict[str, str]:
    """Choices among the installed plug-ins. Those that we do not know go by their names."""
    return {name: labels.get(name, name) for name in names}
