"""What is counted in a text: n-grams and linguistic features."""
