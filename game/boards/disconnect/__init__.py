"""What Disconnect paints on the felt."""
