"""The prompts of a turn, from the plan to the refresh."""
