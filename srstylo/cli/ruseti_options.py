"""The options of the ruseti method, apart so that every command that takes them can import them."""

import click


def _or_none(_context: click.Context, _option: click.Option, given: tuple[str, ...]) -> object:
    return given or None


feature_options = [
    click.option("--language", metavar="CODE", help="ruseti: sr (default) or en."),
    click.option(
        "--annotator",
        metavar="NAME:MODEL",
        help="ruseti: udpipe:FILE or spacy:NAME (default: the corpus's own CoNLL-U).",
    ),
    click.option(
        "--feature-groups",
        metavar="NAMES",
        multiple=True,
        callback=_or_none,
        help="ruseti: plug-ins, or some of trigrams, pos, suffixes, word-lengths, syntax, speech.",
    ),
    click.option(
        "--without",
        metavar="NAMES",
        multiple=True,
        callback=_or_none,
        help="ruseti: groups to leave out. pos,syntax are those that need an annotator.",
    ),
    click.option("--slice-size", type=int, metavar="BYTES", help="ruseti: default 5000."),
]
ruseti_options = [
    *feature_options,
    click.option("--classifier", metavar="NAME", help="ruseti: svm (default) or bayes."),
]
