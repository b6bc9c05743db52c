"""A small run of every job that gives a result, for the tests that go through them all."""

import shutil
from pathlib import Path

import corpus_tools
import srstylo

RUNS = {
    "demo": "demo",
    "attribute": "attribute known unknown",
    "attribute-open-set": "attribute known unknown joined.txt --open-set --background others",
    "attribute-profile": "attribute known unknown --method profile --n 3 --size 500",
    "attribute-windows": "attribute known joined.txt --method delta --window 600",
    "attribute-ruseti": "attribute known unknown --method ruseti --without pos,syntax",
    "verify": "verify known unknown --author Analyst --background others",
    "evaluate": "evaluate known",
    "evaluate-methods": "evaluate known --method profile,delta",
    "evaluate-field": "evaluate known --metadata tones.csv --as-author tone --method profile",
    "evaluate-verification": "evaluate known --verification --background others",
    "sweep": "sweep known --n 2-3 --size 100,500",
    "sweep-delta": "sweep known --method delta --size 50,100",
    "ablate": "ablate known --without pos,syntax --folds 2",
    "explore": "explore known unknown/satirist.txt",
    "contrast": "contrast known/Analyst known/Storyteller --top 4",
    "contrast-field": "contrast known --top 3",
    "concordance": "concordance known grad* --limit 3",
    "reuse": "reuse news.jsonl",
    "inventory": "inventory known/Analyst",
    "inventory-groups": "inventory known --by tone --metadata tones.csv --strategy sonorant,naive",
    "compare": "compare known --strategy sonorant,naive --n 1-2 --size 100,200",
    "compare-gold": "compare --gold gold.csv --gold-column A,B --strategy sonorant,naive",
    "sample-words": "sample-words known --size 6 --disagreements -o words.csv",
    "omissions": "omissions footnotes.rtf",
    "readability": "readability known --by author --metadata dates.csv",
    "metre": "metre verse.txt",
    "corpus-build": "corpus build pages -o built.jsonl",
    "corpus-stats": "corpus stats known",
    "corpus-select": "corpus select known --size 1kB -o study.jsonl",
    "corpus-split": "corpus split known -o sets",
    "corpus-export": "corpus export known --to stylo -o exported",
}

_GOLD = """word,A,B
majka,maj-ka,maj-ka
sestra,se-stra,ses-tra
mačka,ma-čka,mač-ka
zemlja,ze-mlja,ze-mlja
polje,po-lje,po-lje
borba,bor-ba,bor-ba
"""


def lay_out_inputs(folder):
    """Put what the runs read into an empty folder."""
    package = Path(srstylo.__file__).parent
    shutil.copytree(package / "sample", folder, dirs_exist_ok=True)
    shutil.copytree(package / "ui/examples/other-writers", folder / "others")
    shutil.copytree(Path(corpus_tools.__file__).parent / "ui/novine", folder / "pages")
    shutil.copy(package / "ui/examples/verse.txt", folder)
    shutil.copy(package / "ui/examples/news.jsonl", folder)
    shutil.copy(package / "ui/examples/footnotes.rtf", folder)
    halves = [(folder / f"unknown/{name}.txt").read_bytes() for name in ("analyst", "satirist")]
    (folder / "joined.txt").write_bytes(b"".join(halves))
    (folder / "gold.csv").write_text(_GOLD, "utf-8")
    ids = sorted(path.relative_to(folder / "known").as_posix() for path in folder.glob("known/*/*"))
    dates = [f"{id},{2000 + at}" for at, id in enumerate(ids)]
    (folder / "dates.csv").write_text("\n".join(["id,date", *dates]), "utf-8")
    tones = "author,tone\nAdviser,mirno\nAnalyst,mirno\nSatirist,živo\nStoryteller,živo\n"
    (folder / "tones.csv").write_text(tones, "utf-8")
