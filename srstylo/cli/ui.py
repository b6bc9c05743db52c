"""`srstylo ui`: everything in the browser."""

from pathlib import Path

import click

from srstylo.errors import require
from srstylo.messages import tr


@click.command()
@click.option(
    "--folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where corpora and results are kept.  [default: srstylo in Documents]",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=0,
    metavar="N",
    help="The port to listen on.  [default: any that is free]",
)
@click.option("--no-browser", is_flag=True, help="Print the address, and open no browser.")
@click.option("--shortcut", is_flag=True, help="Also put a shortcut to the page on the desktop.")
def ui(folder: Path | None, port: int, no_browser: bool, shortcut: bool) -> None:
    """Work in the browser, in Serbian or English.

    The page runs on this computer alone, and needs no internet.
    """
    for module in ("flask", "waitress"):
        require(module, "ui")
    from srstylo.text.spelling.dictionary import NO_SPELLER, has_speller
    from srstylo.ui.server import Server, open_browser, running_address
    from srstylo.ui.shortcut import make_shortcut
    from srstylo.ui.workspace import Workspace

    workspace = Workspace(folder)
    say = workspace.locale.text
    server = None
    if not (address := running_address(workspace.folder)):
        server = Server(workspace, port)
        address = server.address
    print(address, flush=True)
    click.echo(
        say(tr("Corpora and results are kept in {folder}", folder=workspace.folder)), err=True
    )
    if not has_speller():
        click.echo(say(tr("note: {message}", message=NO_SPELLER)), err=True)
    if shortcut:
        path = make_shortcut(workspace.folder)
        click.echo(say(tr("Next time, double-click {path}", path=path)), err=True)
    if not no_browser:
        open_browser(workspace.folder, address)
    if server:
        click.echo(
            say(tr("Leave this window open while you work. To stop, press Ctrl+C.")), err=True
        )
        server.run()
    else:
        click.echo(say(tr("The page was already running, in another window.")), err=True)
