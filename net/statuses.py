"""A client's condition in the words that its player sees."""

from net import limits
from net.addresses import typed
from net.client.client import Client
from net.errors import TableError
from net.hosting.host import Host
from net.session import Status


def of_host(host: Host | None) -> Status:
    """For a node that has no client."""
    if host is None:
        return Status("connecting", "Looking for the table…")
    trouble, addresses = host.clerk.trouble, tuple(map(typed, host.steward.addresses))
    return Status("paused" if trouble else "live", trouble, addresses=addresses, hosting=True)


def live(client: Client, hosting: bool) -> Status:
    roster = client.roster
    return Status(
        "paused" if roster.paused else "live",
        roster.paused,
        disconnected=roster.disconnected,
        watchers=roster.watchers,
        addresses=tuple(map(typed, roster.addresses)),
        hosting=hosting,
        coded=bool(client.ledger and client.ledger.code),
        overdue=roster.overdue,
        counting=roster.counting,
        starts_at=roster.starts_at,
    )


def lost(client: Client, now: float, may_take_over: bool, handed_over: bool, distrusted: str) -> Status:
    if client.ledger is None:
        return Status("connecting", "Connecting to the table…")
    heir = client.ledger.table.find_seat(client.roster.heir)
    if may_take_over:
        text = "The host is not answering. Wait for it, or continue the game on this machine."
    elif distrusted:
        text = distrusted
    elif handed_over:
        text = "The table is moving to another machine…"
    elif now - client.heard < limits.HOST_SILENCE:
        text = "The connection was lost. Reconnecting…"
    elif heir:
        text = f"The host is not answering. Still trying; {heir.name} can continue the game."
    else:
        text = "The host is not answering. Still trying; check this machine’s network."
    return Status("reconnecting", text, may_take_over)


def closed(failure: TableError | None) -> Status:
    return Status("closed", str(failure) if failure else "The table is closed.")
