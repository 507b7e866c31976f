"""The rules of Dark Prophets. `flow` gives the order of play."""
