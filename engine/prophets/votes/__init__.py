"""Deciding together: facts, proposals and votes."""
