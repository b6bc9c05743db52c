"""Metrics, significance, sweeps and the comparison of syllabifiers."""
