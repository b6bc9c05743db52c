"""From Cyrillic to Latin and back."""
