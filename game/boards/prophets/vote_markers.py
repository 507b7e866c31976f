"""The marker at each place that shows how its player votes."""

from functools import partial

import pygame

from engine.prophets.votes import vote
from game.art import ink, props
from game.felt.scene import Prop
from game.prompts.context import Context
from game.prompts.prophets.votes.vote import marker_boxes
from game.prompts.wording import name


def markers(at: Context) -> list[Prop]:
    found = []
    for seat, box in marker_boxes(at).items():
        ballot = at.table.frame(vote.Vote).ballot(seat)
        yes = ballot.yes if ballot else None
        said = "has not voted" if yes is None else "votes yes" if yes else "votes no"
        found.append(Prop(f"vote:{seat}", box, partial(_paint_marker, yes), yes, f"{name(at, seat)} {said}"))
    return found


def _paint_marker(yes: bool | None, surface: pygame.Surface, rect: pygame.Rect, scale: float) -> None:
    ink.disc(15, scale, (10, 30, 22, 255)).draw(surface, rect.center)
    props.vote_marker(yes, scale, 15).draw(surface, rect.center)
