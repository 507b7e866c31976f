"""The break between game sessions: recuperating, feeding traits and advancing."""
