"""Drawing the felt and its pieces."""
