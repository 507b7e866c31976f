"""Prompts while a Scenario is played."""
