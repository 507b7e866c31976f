"""A player's or watcher's end of the protocol. Like the host, it has no socket or clock of its own."""
