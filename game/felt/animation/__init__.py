"""Where each chip and die is drawn at a given moment. Nothing here talks to the host."""
