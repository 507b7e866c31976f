"""Dark Prophets' prompts, one module for each procedure of the rules."""
