"""Downloading a site's pages."""
