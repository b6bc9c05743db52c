"""Strategies that divide a word into syllables."""
