"""Games between bots, counted up for `prophets simulate`: one module a game."""
