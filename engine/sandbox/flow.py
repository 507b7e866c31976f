"""Registers the sandbox as a game: its procedure, its felt layout and its log entries."""

from engine.felt.layout import Layout
from engine.felt.pieces import HEIGHT, WIDTH, Box
from engine.procedure import Game
from engine.records import Event
from engine.sandbox import moves
from engine.sandbox.moves import CHIP_COLOURS, LastThrow, SandboxTable, ThrowCounted
from engine.story.entries import StoryEntry

_RACK = Box(WIDTH // 2 - 174, 6, 348, 92)
DICE_BOX = Box(8, 6, 306, 92)
PLAQUE = Box(WIDTH - 314, 6, 306, 92)
"""Where the total of the last throw is shown."""
_TRAY = Box(0, _RACK.bottom + 2, WIDTH, HEIGHT - _RACK.bottom - 2)
_HOMES = {colour: (WIDTH // 2 - 150 + 60 * index, HEIGHT - 50) for index, colour in enumerate(CHIP_COLOURS)}
_LAYOUT = Layout(_TRAY, _RACK, _HOMES, fixtures=(DICE_BOX, PLAQUE), mixed=True)


def tell(before: SandboxTable, event: Event, after: SandboxTable) -> list[StoryEntry]:
    if not isinstance(event, ThrowCounted):
        return []
    faces = " + ".join(map(str, sorted(event.faces, reverse=True)))
    total = f" = {sum(event.faces)}" if len(event.faces) > 1 else ""
    return [StoryEntry("roll", f"throws {faces}{total}", after.name(event.seat), event.seat)]


GAME = Game(
    key="sandbox",
    title="Sandbox",
    blurb="Chips and dice with no rules, to stack, flick and throw.",
    opening=LastThrow(),
    procedures=(moves.PROCEDURE,),
    layout=lambda _: _LAYOUT,
    tell=tell,
    fewest_players=1,
    free_play=True,
    may_move=lambda *_: None,
)
