"""The table of letters."""

from functools import cache


@cache
def letter_table() -> dict[str, str]:
    """The Latin for each Cyrillic letter."""
    from transliterate.contrib.languages.sr import data  # slow, and Latin text does without it

    latin, cyrillic = data.mapping
    digraphs = {letter: pair for pair, letter in data.pre_processor_mapping.items()}
    return dict(zip(cyrillic, latin, strict=True)) | digraphs
