"""`syllabify` and `compare`."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

import click

import srstylo
from srstylo.cli.experiments import Options, experiment_options, run_experiment
from srstylo.cli.methods import Numbers, names
from srstylo.cli.streams import output_option, read_blocks, write_blocks

_STRATEGY = (
    "sonorant, morphemic, naive, naive-syllabic-r, pyphen, a plug-in, "
    "FILE.py:function or a file of hyphenation patterns."
)


@click.command()
@click.argument("words", nargs=-1, metavar="[WORD]...")
@click.option("--strategy", default="sonorant", metavar="NAME", help=_STRATEGY, show_default=True)
@click.option("--separator", metavar="TEXT", help="What goes between syllables.  [default: -]")
@click.option("-i", "--input", "files", multiple=True, metavar="FILE", help="Read this text file.")
@output_option
@click.option("--json", "as_json", is_flag=True, help="Give each onset, nucleus and coda as JSON.")
def syllabify(
    words: tuple[str, ...],
    strategy: str,
    separator: str | None,
    files: tuple[str, ...],
    output: str | None,
    as_json: bool,
) -> None:
    """Divide words, or running text, into syllables.

    Without words it reads --input, or else standard input. Script, case, accents and
    punctuation stay as they are.
    """
    if words and files:
        raise click.UsageError("give either words or --input, not both")
    if as_json and separator is not None:
        raise click.UsageError("JSON has no separator; leave out --separator or --json")
    _refuse_file_names(words)
    chosen = srstylo.Strategy(strategy)
    blocks = [f"{word}\n" for word in words] or read_blocks(files)
    if as_json:
        divided = _as_json(blocks, chosen)
    else:
        between = "-" if separator is None else separator
        divided = (srstylo.syllabify_text(block, chosen, between) for block in blocks)
    write_blocks(divided, output, [*files, *chosen.files])


def _refuse_file_names(words: Iterable[str]) -> None:
    from os.path import isfile

    for word in words:
        if "." in word and isfile(word):  # noqa: PTH113, for Path.is_file fails on a long word
            raise click.UsageError(f"{word} is a file; to divide its text, use --input {word}")


def _as_json(blocks: Iterable[str], strategy: "srstylo.Strategy") -> Iterator[str]:
    """One JSON object, written a word to a line as the text comes in."""
    from srstylo.signature import signature
    from srstylo.syllables.cache import BoundedCache
    from srstylo.syllables.running_text import WRITTEN_WORD

    def entry(word: str) -> str:
        syllables = [syllable._asdict() for syllable in srstylo.syllable_parts(word, strategy)]
        return json.dumps({"word": word, "syllables": syllables}, ensure_ascii=False)

    entries = BoundedCache(entry)
    opening = f'{{"signature": {json.dumps(signature({"strategy": strategy}))}, "results": ['
    comma = "\n"
    for block in blocks:
        if found := WRITTEN_WORD.findall(block):
            yield opening + comma + ",\n".join(map(entries.__getitem__, found))
            opening, comma = "", ",\n"
    yield f"{opening}\n]}}\n"


@click.command()
@experiment_options(
    click.option(
        "--strategy",
        metavar="NAMES",
        multiple=True,
        callback=names,
        help=f"{_STRATEGY} Repeat it or use commas (default: all that are installed).",
    ),
    click.option(
        "--gold", metavar="FILE", multiple=True, help="Words with their right divisions or counts."
    ),
    click.option(
        "--no-authorship",
        "authorship",
        flag_value=False,
        default=None,
        help="Leave out the authorship part.",
    ),
    click.option("--n", type=Numbers(), help="Syllable n-gram lengths (default 1-3)."),
    click.option("--size", type=Numbers(), help="Profile sizes (default 100-1200:100)."),
    click.option(
        "--measure",
        metavar="NAMES",
        multiple=True,
        callback=names,
        help="Measures (default stamatatos,cng,scap).",
    ),
    first="CORPUS",
)
def compare(options: Options, **experiment: Any) -> None:
    """Compare syllabification strategies on a corpus.

    Shows how they differ, their inventories and, with --gold, how right they are. If CORPUS has
    authors, it also shows whether the strategy matters for attributing TEST, or without TEST in
    cross-validation.
    """
    if "strategy" in options:
        options["strategy"] = [*map(srstylo.Strategy, dict.fromkeys(options["strategy"]))]
    own_files = [file for strategy in options.get("strategy", []) for file in strategy.files]
    run_experiment(srstylo.compare, options, [*options["gold"], *own_files], **experiment)
