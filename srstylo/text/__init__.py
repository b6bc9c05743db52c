"""Normalisation, transliteration, words, sentences and spelling."""
