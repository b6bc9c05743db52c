"""The command that lists what is installed."""

from pkgutil import resolve_name
from typing import Any

import click

from srstylo.cli.output import print_json
from srstylo.errors import SrstyloError
from srstylo.messages import tr
from srstylo.plugins import Offer, Registry

_REGISTRIES = [
    "srstylo.syllables.strategy:syllabifiers",
    "srstylo.features.ngrams.units:feature_units",
    "srstylo.features.linguistic.groups:feature_groups",
    "srstylo.features.linguistic.annotators:annotators",
    "srstylo.attribution.methods.profile.measures:measures",
    "srstylo.attribution.methods.delta.measures:delta_measures",
    "srstylo.attribution.contract:methods",
    "srstylo.corpus.readers.formats:readers",
    "srstylo.jobs:jobs",
    "srstylo.cli.commands:commands",
]


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")
def plugins(as_json: bool) -> None:
    """List the installed plug-ins and their packages."""
    from srstylo.report.terminal import print_tables
    from srstylo.tables import Table

    rows = [
        [registry.kind, offer.name, offer.package, _status(registry, offer)]
        for registry in map(resolve_name, _REGISTRIES)
        for offer in registry.offers()
    ]
    columns = [tr("Kind"), tr("Name"), tr("Package"), tr("Status")]
    if as_json:
        print_json([dict(zip(map(str.lower, columns), row, strict=True)) for row in rows])
    else:
        print_tables([Table(tr("Plug-ins"), columns, rows)])


def _status(registry: Registry[Any], offer: Offer[Any]) -> str:
    try:
        registry.load(offer)
    except SrstyloError as error:
        return str(error)
    return "ok"
