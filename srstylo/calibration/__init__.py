"""Held-out trials, and from them probabilities, rates and ratios."""
