"""From articles to a clean corpus."""
