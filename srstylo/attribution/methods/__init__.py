"""The built-in methods of attribution."""
