"""Counting n-grams of bytes, characters, words or syllables."""
