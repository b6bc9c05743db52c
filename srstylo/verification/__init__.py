"""Whether one author wrote a text, as a likelihood ratio learnt from other writers."""
