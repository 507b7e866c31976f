"""Disconnect's prompts, one module for each procedure of the rules."""
