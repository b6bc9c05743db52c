"""The ruseti method's features, and the annotators that they need."""
