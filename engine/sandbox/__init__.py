"""Free chips and dice, with no rules."""
