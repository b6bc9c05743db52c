"""The jobs by the names of their commands, in the order of `--help` and of the page's tabs."""

from srstylo.jobs.job import Job
from srstylo.messages import tr
from srstylo.plugins import Registry

jobs: Registry[Job] = Registry(
    tr("job"),
    {
        "demo": "srstylo.jobs.authorship:DEMO",
        "attribute": "srstylo.jobs.authorship:ATTRIBUTE",
        "verify": "srstylo.jobs.authorship:VERIFY",
        "evaluate": "srstylo.jobs.authorship:EVALUATE",
        "sweep": "srstylo.jobs.authorship:SWEEP",
        "train": "srstylo.jobs.authorship:TRAIN",
        "explore": "srstylo.jobs.exploration:EXPLORE",
        "contrast": "srstylo.jobs.exploration:CONTRAST",
        "concordance": "srstylo.jobs.exploration:CONCORDANCE",
        "reuse": "srstylo.jobs.exploration:REUSE",
        "frequencies": "srstylo.jobs.exploration:FREQUENCIES",
        "distances": "srstylo.jobs.exploration:DISTANCES",
        "features": "srstylo.jobs.linguistic:FEATURES",
        "ablate": "srstylo.jobs.linguistic:ABLATE",
        "train-annotator": "srstylo.jobs.linguistic:TRAIN_ANNOTATOR",
        "syllabify": "srstylo.jobs.syllables:SYLLABIFY",
        "hyphenate": "srstylo.jobs.syllables:HYPHENATE",
        "inventory": "srstylo.jobs.syllables:INVENTORY",
        "readability": "srstylo.jobs.syllables:READABILITY",
        "compare": "srstylo.jobs.syllables:COMPARE",
        "sample-words": "srstylo.jobs.syllables:SAMPLE_WORDS",
        "metre": "srstylo.jobs.syllables:METRE",
        "transliterate": "srstylo.jobs.text:TRANSLITERATE",
        "restore": "srstylo.jobs.text:RESTORE",
        "normalize": "srstylo.jobs.text:NORMALIZE",
        "omissions": "srstylo.jobs.reading:OMISSIONS",
        "dictionary": "srstylo.jobs.text:DICTIONARY",
    },
)
