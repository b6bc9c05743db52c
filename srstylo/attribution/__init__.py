"""Profiles, measures, the methods and saved models."""
