"""Registers the free table as a game, and says who may move which piece there."""

from engine.felt.pieces import Die, Stack
from engine.procedure import Game
from engine.records import Refusal, SeatId
from engine.sandbox import accounts, claims, cups, dice, markers, pad, pots, rack, setting_up, story, throws
from engine.sandbox.holders import seat_of
from engine.sandbox.layout import layout
from engine.sandbox.state import SandboxRules, SandboxTable


def may_move(table: SandboxTable, seat: SeatId, piece: Stack | Die) -> Refusal | None:
    """Anything but what is in another player's place or cup, or under a cup."""
    owner = seat_of(piece.holder) if isinstance(piece, Stack) else piece.cup
    if seat not in table.playing:
        return "Only seated players can move the pieces."
    if owner and owner != seat:
        return f"Those {'chips' if isinstance(piece, Stack) else 'dice'} are {table.name(owner)}’s."
    return "Lift your cup first." if isinstance(piece, Die) and piece.covered else None


def keeps_seats(table: SandboxTable) -> bool:
    setup = table.rules.setup
    return setup.places or setup.has_pad or bool(setup.cup)


GAME = Game(
    key="sandbox",
    title="Sandbox",
    blurb="A free table for any game of chips and dice.",
    opening=SandboxRules(),
    procedures=tuple(
        module.PROCEDURE
        for module in (throws, setting_up, dice, cups, rack, claims, pots, accounts, pad, markers)
    ),
    layout=layout,
    tell=story.tell,
    fewest_players=1,
    free_play=True,
    may_move=may_move,
    typed_rolls=throws.TYPED_ROLLS,
    keeps_seats=keeps_seats,
    follow_up=claims.follow_up,
    secrets=cups.SECRETS,
)
