"""The prompts for facts, motions and votes."""
