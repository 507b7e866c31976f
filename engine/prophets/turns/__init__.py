"""The procedures of a turn, from the plan to the refresh."""
