"""The options and the printing that all commands share."""

import json
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from srstylo.tables import Result


def _join_cluster(context: click.Context, _option: click.Option, address: str | None) -> None:
    if address and not context.resilient_parsing:
        from srstylo.parallel import cluster

        context.with_resource(cluster(address))


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON instead of tables.")
result_options = json_option
scheduler_option = click.option(
    "--scheduler",
    metavar="ADDRESS",
    callback=_join_cluster,
    expose_value=False,
    help="Run on the Dask cluster at this address.",
)


def print_json(content: Any) -> None:
    print(json.dumps(content, ensure_ascii=False, indent=2, allow_nan=False))


def show(result: "Result", as_json: bool) -> None:
    if as_json:
        print_json(result.to_dict())
        return
    from srstylo.report.terminal import print_tables

    print_tables(result.summary_tables())
    if result.signature:
        print(result.signature)
