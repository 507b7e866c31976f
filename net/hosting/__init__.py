"""The authority of a table. It has no socket or clock of its own: bytes and time in, bytes out."""
