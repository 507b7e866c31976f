"""Dark Prophets on screen: one module a prompt."""
