"""The sub-commands by name."""

import click

from srstylo.messages import tr
from srstylo.plugins import Registry

commands: Registry[click.Command] = Registry(
    tr("command"),
    {
        "ui": "srstylo.cli.ui:ui",
        "demo": "srstylo.cli.authorship:demo",
        "attribute": "srstylo.cli.authorship:attribute",
        "verify": "srstylo.cli.verification:verify",
        "evaluate": "srstylo.cli.authorship:evaluate",
        "sweep": "srstylo.cli.authorship:sweep",
        "train": "srstylo.cli.authorship:train",
        "explore": "srstylo.cli.exploration:explore",
        "contrast": "srstylo.cli.exploration:contrast",
        "concordance": "srstylo.cli.exploration:concordance",
        "frequencies": "srstylo.cli.frequencies:frequencies",
        "distances": "srstylo.cli.frequencies:distances",
        "features": "srstylo.cli.linguistic:features",
        "ablate": "srstylo.cli.linguistic:ablate",
        "train-annotator": "srstylo.cli.linguistic:train_annotator",
        "syllabify": "srstylo.cli.syllables:syllabify",
        "inventory": "srstylo.cli.lab:inventory",
        "sample-words": "srstylo.cli.lab:sample_words",
        "compare": "srstylo.cli.lab:compare",
        "metre": "srstylo.cli.lab:metre",
        "normalize": "srstylo.cli.text:normalize",
        "transliterate": "srstylo.cli.text:transliterate",
        "restore": "srstylo.cli.spelling:restore",
        "dictionary": "srstylo.cli.spelling:dictionary",
        "plugins": "srstylo.cli.plugins:plugins",
    },
)
