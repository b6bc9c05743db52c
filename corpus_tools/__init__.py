"""Newspaper pages in, a clean bylined corpus out."""

import lazy_loader

# `build` and `fetch` name both a function and a package. A package is bound here only the first
# time it is imported, so unbinding the two now leaves their names to the functions.
from corpus_tools import build, fetch

del build, fetch

# The public names are listed in __init__.pyi and load on first use, so commands start quickly.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
