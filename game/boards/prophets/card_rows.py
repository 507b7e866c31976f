"""The two rows of small cards that can be dragged: the story's, and a player's own Flock."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.felt.pieces import Box
from engine.prophets.turns.twist import Twisting
from engine.records import NOBODY, SeatId
from engine.story.entries import CARD_KINDS
from game.art import palette, props
from game.boards.card import HEADING_INK
from game.boards.painter import FeltPen, painted
from game.felt.scene import Prop
from game.prompts.context import Context
from game.prompts.prophets import flock, story_cards
from game.prompts.prophets.drafts import Drafts
from game.prompts.prophets.playing_cards import CARD_PROP, FLOCK_PROP, card_problem, card_title
from game.prompts.wording import name

_ROW_LABEL = 17
_SLOTS = 4
_LONGEST_BESIDE_KIND = 16
_FLOCK_FACE = (52, 26, 84, 255)


def story_row(at: Context, drafts: Drafts, row: Box) -> list[Prop]:
    every = story_cards.freshest(at)
    if not (at.table.rules.session and (every or (at.seats and at.typing))):
        return []
    seat = next((seat for seat in at.seats if not card_problem(at, seat)), next(iter(at.seats), NOBODY))
    tiles = [
        _tile(
            f"{CARD_PROP}{card.number}",
            slot,
            CARD_KINDS[card.kind],
            card_title(card),
            card.text,
            partial(story_cards.open_card, at, drafts, card.number),
            seat,
            chosen=card.number == drafts.get("card", 0),
        )
        for card, slot in zip(every, _slots(row)[:-1], strict=False)
    ]
    label = _label("story", row, "The story’s cards")
    if len(every) == len(tiles) and not (at.seats and at.typing):
        return [label, *tiles]
    if len(every) > len(tiles):
        last = f"All {len(every)}…", partial(story_cards.open_cards, at, drafts)
    else:
        last = "+ A person, place or thing", partial(story_cards.open_new_card, at)
    return [label, *tiles, _blank("story", _slots(row)[len(tiles)], *last)]


def flock_row(at: Context, drafts: Drafts, row: Box) -> list[Prop]:
    """At a shared screen a hand lies face up only while its player is the one to twist."""
    holders = flock.holders(at)
    twisting = isinstance(at.table.top, Twisting) and at.awaited
    if not holders or not (at.typing or drafts.flocks.hand(at, holders[0])):
        return []
    if len(holders) > 1 and not twisting:
        return [
            _label("flock", row, "The Flocks"),
            _blank("flock", _slots(row)[0], "Look at yours…", partial(flock.open_flock, at, drafts)),
        ]
    seat = holders[0]
    hand = drafts.flocks.hand(at, seat)
    tiles = [
        _tile(
            FLOCK_PROP + card.name,
            slot,
            "",
            card.name,
            card.twist,
            partial(flock.open_writer, at, drafts, seat, card),
            seat,
        )
        for card, slot in zip(hand, _slots(row)[:-1], strict=False)
    ]
    if len(hand) > len(tiles) or not at.typing:
        last = f"All {len(hand)}…", partial(flock.open_hand, at, drafts, seat)
    else:
        last = "+ Write a Flock card", partial(flock.open_writer, at, drafts, seat)
    whose = "Your" if at.is_you(seat) else f"{name(at, seat)}’s"
    title = f"{whose} Flock" + " · drag one into the ring to twist" * bool(hand)
    return [_label("flock", row, title), *tiles, _blank("flock", _slots(row)[len(tiles)], *last)]


def _slots(row: Box) -> Sequence[Box]:
    width = row.width // _SLOTS
    return [Box(row.x + width * n, row.y + _ROW_LABEL, width, row.height - _ROW_LABEL) for n in range(_SLOTS)]


def _label(key: str, row: Box, text: str) -> Prop:
    box = Box(row.x, row.y, row.width, _ROW_LABEL)
    return painted(
        f"row:{key}",
        box,
        lambda pen: pen.text(text, (box.x + 4, box.y + 10), 12, palette.GOLD, width=box.width - 8),
        text,
    )


def _tile(
    key: str,
    box: Box,
    kind: str,
    title: str,
    text: str,
    on_tap: Callable[[], None],
    seat: SeatId,
    chosen: bool = False,
) -> Prop:
    """A card of the story is parchment. One with no `kind` is of a Flock, and dark."""

    def paint(pen: FeltPen) -> None:
        face, short = box.inset(3), len(title) <= _LONGEST_BESIDE_KIND
        if kind:
            pen.sprite(props.card(face.width, face.height, pen.scale), (face.x, face.y))
            heading, middle = kind if short else "", (face.centre[0], face.y + 9)
            pen.text(heading, middle, 10, HEADING_INK, anchor="centre", face="heading", bold=True)
        else:
            pen.plate(face, _FLOCK_FACE, (*palette.GOLD, 220), radius=5, line=1.3)
        if chosen:
            pen.plate(box, None, (*palette.GOLD, 255), radius=5, line=3)
        top = 14 if kind and short else 2
        room = Box(face.x + 4, face.y + top, face.width - 8, face.height - top - 2)
        pen.fitted(
            title, room, (14, 12.5, 11), palette.INK if kind else palette.PARCHMENT, align="centre", bold=True
        )

    label = text if not text or text.startswith(title[:-1]) else f"{title}: {text}"
    return painted(
        key, box, paint, (kind, title, chosen), label=label or title, on_tap=on_tap, dragged_by=seat
    )


def _blank(key: str, box: Box, text: str, on_tap: Callable[[], None]) -> Prop:
    def paint(pen: FeltPen) -> None:
        pen.plate(box.inset(3), (0, 0, 0, 50), (*palette.GOLD, 120), radius=5)
        pen.fitted(text, box.inset(7), (12.5, 11), palette.PARCHMENT, align="centre", italic=True)

    return painted(f"more:{key}", box, paint, text, label=text.removeprefix("+ "), on_tap=on_tap)
