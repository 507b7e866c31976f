"""The messages on the wire, their encoding and their limits."""
