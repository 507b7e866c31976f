"""Events turned into the story's entries, and the story into a chronicle."""
