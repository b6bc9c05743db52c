"""Burrows's Delta and its relatives."""
