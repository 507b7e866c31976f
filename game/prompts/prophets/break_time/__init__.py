"""The prompts of a break."""
