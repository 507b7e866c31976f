"""What a player is told and may do, as plain data. Nothing here needs a window."""
