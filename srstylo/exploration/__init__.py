"""Which texts resemble each other, and what sets them apart."""
