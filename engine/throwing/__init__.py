"""Simulating throws, in floats, apart from the integer state that events are folded into."""
