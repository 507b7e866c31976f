"""A player's or watcher's end of the protocol. Like the server, it has no socket or clock of its own."""
