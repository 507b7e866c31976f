"""Agreeing on a world, and making Prophets."""
