"""Who wrote an article, according to its byline."""
