"""The default method's features: n-grams of a text without its typography."""
