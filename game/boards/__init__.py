"""What each game paints on the felt."""
