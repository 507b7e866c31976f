"""Save files: their format, and writing and replaying them."""
