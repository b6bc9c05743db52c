"""The default method's features: n-grams of a text with its names and topic masked."""
