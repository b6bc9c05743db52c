"""`python -m benchmarks [TOPIC…]` prints every published figure, as Markdown tables.

A topic is a module here with `figures()`, which yields tables, or `races()`, or both.
With `--races`, only the races are run.
"""

import compileall
import pkgutil
import sys
from importlib import import_module
from pathlib import Path

from benchmarks.harness import Race, best_times
from srstylo import Table


def timed(race: Race) -> list[object]:
    (ours, our_work), (rival, their_work) = best_times(race.ours), best_times(race.rival)
    return [race.job, ours, race.rival_name, rival, rival / ours, their_work / our_work]


def print_markdown(table: Table) -> None:
    rule = ["--:" if numeric else "---" for numeric in table.numeric()]
    lines = (f"| {' | '.join(row)} |" for row in [table.headings, rule, *table.cells()])
    print(f"### {table.title}\n", *lines, f"\n{table.caption}", sep="\n", flush=True)


# pip compiles what it installs, so the alternatives are compiled, and a checkout may not be.
for package in ("srstylo", "corpus_tools", "benchmarks"):
    compileall.compile_dir(Path(__file__).parents[1] / package, quiet=1)
modules = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)])]
chosen = [word for word in sys.argv[1:] if word != "--races"]
for name in chosen or [name for name in modules if name != "__main__"]:
    topic = import_module(f"benchmarks.{name}")
    for table in [] if "--races" in sys.argv else getattr(topic, "figures", list)():
        print_markdown(table)
    if rows := [timed(race) for race in getattr(topic, "races", list)()]:
        columns = ["Job", "Ours, s", "Alternative", "Theirs, s", "Ratio", "Work"]
        formats = {"Ours, s": ".3g", "Theirs, s": ".3g", "Ratio": ".1f", "Work": ".1f"}
        print_markdown(Table(f"Speed: {name}", columns, rows, formats))
