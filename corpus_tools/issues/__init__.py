"""Whole issues of a paper, cut into articles: lines, then blocks, then cuts."""
