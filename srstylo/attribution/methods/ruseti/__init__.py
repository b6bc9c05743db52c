"""The method of Ruseti and Rebedea (2012)."""
