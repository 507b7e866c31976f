"""The limits and waits of the protocol. Times are in seconds."""

PROTOCOL = 2
"""Raise it with any change to the messages, the events or `evolve`."""

USUAL_PORT = 47474
USUAL_WEB_PORT = 4747
SPARE_PORTS = 8
"""How many ports are tried, from each usual one upwards."""

CLIENT_FRAME = 64 * 1024
HOST_FRAME = 16 * 1024 * 1024
CONNECTIONS = 64
WATCHERS = 32
MESSAGES_A_SECOND = 2000
"""A kibibyte counts as one more message. Ten fingers at 60 Hz come to 600."""
SEND_QUEUE = 4 * 1024 * 1024
COMMANDS_IN_FLIGHT = 32
HANDS = 16
COPY_BYTES = 3 * 1024 * 1024
"""How much of its copy a client hands in on one connection. More would break the rate limit."""
SAVE_BYTES = 256 * 1024 * 1024
"""About four million moves."""

HELLO_WAIT = 5.0
HEARTBEAT = 0.75
HOST_SILENCE = 3.0
CLIENT_SILENCE = 4.0
LEASE = 3.0
ANYONE_MAY_TAKE_OVER = 15.0
GATHERING = 2.0
"""How long a new host waits for the players' copies before it lets anyone move."""


def mismatch(*, host: int, client: int) -> str:
    """Who must update, or nothing if the protocols are equal."""
    if host == client:
        return ""
    who = (
        "update Prophets’ Table on this machine" if host > client else "the host must update Prophets’ Table"
    )
    return f"The host speaks protocol {host} and this machine speaks {client}: {who}."
