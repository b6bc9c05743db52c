"""Models saved to disk, in this format and the earlier ones."""
