"""The habits behind an answer, with examples from the texts."""
