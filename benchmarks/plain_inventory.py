"""The syllables of a folder of TEI novels, as one would count them with pyphen and Counter."""

import re
import sys
from collections import Counter
from pathlib import Path

import pyphen
from lxml import etree

if __name__ == "__main__":
    cyrillic, latin = pyphen.Pyphen(lang="sr"), pyphen.Pyphen(lang="sr_Latn")
    syllables: Counter[str] = Counter()
    for path in sorted(Path(sys.argv[1]).glob("*.xml")):
        text = "".join(etree.parse(path).find(".//{*}body").itertext()).lower()
        patterns = cyrillic if text.count("а") > text.count("a") else latin
        for word in re.findall(r"[^\W\d_]+", text):
            syllables.update(patterns.inserted(word).split("-"))
    print(syllables.most_common(10))
