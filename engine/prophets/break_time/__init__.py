"""The procedures of a break between game sessions."""
