"""How pieces move on screen."""
