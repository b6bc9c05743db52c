"""The options that say what to count, for the commands that compare frequencies."""

from collections.abc import Callable

import click

from srstylo.cli.methods import Command

Option = Callable[[Command], Command]


def unit_options(features: str, n: str) -> list[Option]:
    """`features` and `n` are the defaults, as the help words them."""
    return [
        click.option(
            "--features",
            metavar="NAME",
            help="words, lemmas, stems, pos, syllables, chars, plain (characters without "
            f"typography), bytes or a plug-in (default {features}).",
        ),
        click.option("--n", type=int, help=f"The length of the n-grams (default {n})."),
        click.option("--strategy", metavar="NAME", help="The syllabifier (default sonorant)."),
    ]


def measure_option(default: str) -> Option:
    help = f"burrows, cosine, eder, minmax or a plug-in (default {default})."
    return click.option("--measure", metavar="NAME", help=help)


def fold_option(default: str) -> Option:
    help = f"Ignore diacritics in all texts if some have lost theirs (default {default})."
    return click.option("--fold/--no-fold", default=None, help=help)


culling_option = click.option(
    "--culling",
    type=float,
    metavar="PERCENT",
    help="Keep only the features that this percentage of the texts have.",
)
slice_option = click.option(
    "--slice-size", metavar="SIZE", help="Cut the texts into slices of this size, such as 20kB."
)
