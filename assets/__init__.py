"""Built-in content."""
