"""The rules of Disconnect. `flow` gives the order of play."""
