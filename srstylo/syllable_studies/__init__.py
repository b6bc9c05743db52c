"""Syllables studied: inventories, gold lists, and strategies compared."""
