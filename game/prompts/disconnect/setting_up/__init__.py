"""Prompts before a Mission: Agents, the Mission and Experience."""
