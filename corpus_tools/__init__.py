"""Newspaper pages in, a clean bylined corpus out."""
