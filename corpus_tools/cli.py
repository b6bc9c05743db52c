"""`srstylo corpus …`: thin commands over this package."""

import click


@click.group()
def corpus() -> None:
    """Gather newspaper articles and prepare a corpus from them."""
