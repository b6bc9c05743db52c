"""`syllabify`."""

import json
from collections.abc import Iterable, Iterator
from functools import partial

import click

import srstylo
from srstylo.cli.streams import convert, output_option, read_blocks, write_blocks
from srstylo.messages import tr

STRATEGY_HELP = (
    "sonorant, morphemic, max-onset, sonority, naive, naive-syllabic-r, pyphen, learnt:gold=FILE, "
    "a plug-in, FILE.py:function or a file of hyphenation patterns. A label and parameters are "
    "written as in strict=sonority:distance=2."
)


@click.command()
@click.argument("words", nargs=-1, metavar="[WORD]...")
@click.option(
    "--strategy", default="sonorant", metavar="NAME", help=STRATEGY_HELP, show_default=True
)
@click.option("--separator", metavar="TEXT", help="What goes between syllables.  [default: -]")
@click.option("-i", "--input", "files", multiple=True, metavar="FILE", help="Read this file.")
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

    Without words it reads --input, or else standard input. Script, case, accents,
    punctuation and tags stay as they are.
    """
    if words and files:
        raise click.UsageError(tr("give either words or --input, not both"))
    if as_json and separator is not None:
        raise click.UsageError(tr("JSON has no separator; leave out --separator or --json"))
    _refuse_file_names(words)
    chosen = srstylo.Strategy(strategy)
    between = "-" if separator is None else separator
    divide = partial(srstylo.syllabify_text, strategy=chosen, separator=between)
    if words or as_json:
        blocks = [f"{word}\n" for word in words] or read_blocks(files)
        divided = _as_json(blocks, chosen) if as_json else map(divide, blocks)
        write_blocks(divided, output, [*files, *chosen.files])
    else:
        convert(files, output, divide, chosen.files)


def _refuse_file_names(words: Iterable[str]) -> None:
    from os.path import isfile

    for word in words:
        if "." in word and isfile(word):  # noqa: PTH113, for Path.is_file fails on a long word
            raise click.UsageError(
                tr("{word} is a file; to divide its text, use --input {word}", word=word)
            )


def _as_json(blocks: Iterable[str], strategy: "srstylo.Strategy") -> Iterator[str]:
    """One JSON object, written a word to a line as the text comes in."""
    from srstylo.signature import signature
    from srstylo.syllables.cache import BoundedCache
    from srstylo.text.markup import prose_of
    from srstylo.text.words import WORD

    def entry(word: str) -> str:
        syllables = [syllable._asdict() for syllable in srstylo.syllable_parts(word, strategy)]
        return json.dumps({"word": word, "syllables": syllables}, ensure_ascii=False)

    entries = BoundedCache(entry)
    opening = f'{{"signature": {json.dumps(signature({"strategy": strategy}))}, "results": ['
    comma = "\n"
    for block in blocks:
        if found := WORD.findall(prose_of(block)):
            yield opening + comma + ",\n".join(map(entries.__getitem__, found))
            opening, comma = "", ",\n"
    yield f"{opening}\n]}}\n"
