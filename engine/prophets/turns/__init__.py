"""The steps of one turn, from the plan to the refresh."""
