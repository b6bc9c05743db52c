"""Has Click say its own errors in the chosen locale. Its help pages stay in English."""

import click.core
import click.exceptions
import click.parser
import click.types

from srstylo.messages import tr
from srstylo.report.locales import Locale

# The templates for which Click asks gettext.
_ERRORS = {
    tr("(Did you mean one of: {possibilities}?)"),
    tr("Did you mean {possibility}?"),
    tr("Got unexpected extra argument ({args})"),
    tr("Got unexpected extra arguments ({args})"),
    tr("Invalid value for {param_hint}: {message}"),
    tr("Invalid value: {message}"),
    tr("Missing argument"),
    tr("Missing command."),
    tr("Missing option"),
    tr("No such command {name!r}."),
    tr("No such option {name!r}."),
    tr("Option {name!r} does not take a value."),
    tr("Option {name!r} requires an argument."),
    tr("{value!r} is not a valid {number_type}."),
    tr("{value!r} is not one of {choices}."),
}


def translate_click(locale: Locale) -> None:
    """Take gettext's place in Click, since gettext itself reads only compiled files from disk."""

    def gettext(template: str) -> str:
        return locale.text(tr(template)) if template in _ERRORS else template

    def ngettext(one: str, many: str, n: int) -> str:
        return gettext(one if n == 1 else many)

    for module in (click.core, click.exceptions, click.parser, click.types):
        vars(module).update(_=gettext, ngettext=ngettext)
