"""What the sandbox paints on the felt."""
