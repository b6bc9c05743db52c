"""The text as the engine sees it, and the repairs on the way there."""
