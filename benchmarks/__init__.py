"""Every published figure, measured."""
