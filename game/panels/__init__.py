"""What each game shows at the table: its prompts, places, cards and drop targets."""
