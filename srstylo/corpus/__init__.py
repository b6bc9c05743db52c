"""Documents, corpora and one reader per format."""
