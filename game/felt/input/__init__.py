"""Handling pieces by pointer and keyboard."""
