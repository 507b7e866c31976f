"""What Dark Prophets paints on the felt."""
