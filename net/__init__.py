"""Hosting, joining and saving a table."""
