"""The questions of the first screen, and the forms of their jobs."""
