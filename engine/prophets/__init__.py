"""The rules of Dark Prophets."""
