"""Quotation marks, dashes and apostrophes, in all the shapes that printers and keyboards give them.

Any string here can go into the brackets of a pattern; one that has a hyphen must come last.
Saved models depend on this table: see `features/token_rules.py` before changing it.
"""

# Each opening mark, and those that may close it.
QUOTE_PAIRS = {"„": '“”"', "“": '”“"', "”": "”", '"': '"”“', "»": "«", "«": "»"}
DOUBLE_QUOTES = "".join(QUOTE_PAIRS)
OPENING_DOUBLE, CLOSING_DOUBLE = '„“"»«', '“”"»«'
OPENING_QUOTES, CLOSING_QUOTES = f"{DOUBLE_QUOTES}‚‘'", f"{CLOSING_DOUBLE}’'"

# The one that words are spelled with, the two that are meant as such, and all that serve for it.
APOSTROPHE = "’"
TRUE_APOSTROPHES = "’'"
LETTER_APOSTROPHE = "ʼ"  # a letter to Unicode, and so to `str.isalpha` and `\w`
APOSTROPHES = f"{TRUE_APOSTROPHES}‘`´′{LETTER_APOSTROPHE}"

DASHES = "–—―"
SPEECH_OPENERS = f"{OPENING_DOUBLE}{DASHES}-"
HYPHENS = "\u2010\u2011-"
SOFT_HYPHEN = "\xad"
# What may divide a word at the end of a line. Scanners write ¬.
DIVIDING_HYPHENS = f"{SOFT_HYPHEN}¬{HYPHENS}"
# These do not show, and a word goes on through them.
INVISIBLE_JOINERS = f"{SOFT_HYPHEN}\u200b\u200c\u200d\u2060\ufeff"

# Each mark of a plain keyboard, and all that it stands for.
TYPED_AS = {
    '"': f"{DOUBLE_QUOTES}‟″",
    "'": f"{APOSTROPHES}‚‹›",
    "-": f"{DASHES}‒−{HYPHENS}",
}
