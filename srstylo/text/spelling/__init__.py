"""The Hunspell dictionary, and restoring lost diacritics."""
