"""Where the tests are running."""

import os

UNDER_WINE = os.name == "nt" and "WINEPREFIX" in os.environ
