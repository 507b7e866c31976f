"""What to say when two releases meet."""


def mismatch(*, host: int, client: int) -> str:
    """Who must update, or nothing if the protocols are equal."""
    if host == client:
        return ""
    who = (
        "update Prophets’ Table on this machine" if host > client else "the host must update Prophets’ Table"
    )
    return f"The host speaks protocol {host} and this machine speaks {client}: {who}."
