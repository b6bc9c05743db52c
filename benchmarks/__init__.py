"""Every published figure, measured."""

import sys
from pathlib import Path

# The tests' helpers go by their own names, since textstat installs a package called `tests`.
sys.path.append(str(Path(__file__).parents[1] / "tests"))
