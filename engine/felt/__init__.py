"""Where stacks and dice lie: the integer state that events are folded into."""
