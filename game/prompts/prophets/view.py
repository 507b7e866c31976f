"""Dark Prophets at the table: which panel answers for which procedure."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import pygame

from engine.presence import SetHabit
from engine.prophets import bumps
from engine.prophets.break_time.advancement import Advancement
from engine.prophets.break_time.feeding import Feeding
from engine.prophets.break_time.recuperation import Recuperation
from engine.prophets.break_time.rest import RestingAtBreak
from engine.prophets.ending import Ending, StoryFinished
from engine.prophets.pause import Pause
from engine.prophets.questions import QuestionRaised
from engine.prophets.setting_up.casting import Casting
from engine.prophets.setting_up.world import ChoosingWorld
from engine.prophets.state import CHIP_KINDS, find_prophet, plot_pile
from engine.prophets.turns.answer import Answering
from engine.prophets.turns.auction import Auction
from engine.prophets.turns.bid import Bidding
from engine.prophets.turns.call import TwistCall
from engine.prophets.turns.intervention import Intervention
from engine.prophets.turns.narration import Narrating
from engine.prophets.turns.plan import Planning
from engine.prophets.turns.refresh import Refreshing
from engine.prophets.turns.rounds import Round
from engine.prophets.turns.traits import ShowingTraits
from engine.prophets.turns.twist import Twisting
from engine.prophets.votes.vote import Vote
from engine.records import Event, SeatId
from engine.table import pause_reason
from game.boards.prophets import captions, cards
from game.boards.prophets.ascension import Ascension
from game.boards.prophets.countdown import Countdown
from game.felt.scene import Prop
from game.prompts.context import Context
from game.prompts.prompt import GameView, PlaceFacts, Prompt
from game.prompts.prophets import (
    answer,
    auction,
    bid,
    call,
    ending,
    facts,
    feeding,
    gifts,
    intervention,
    motions,
    narration,
    places,
    plan,
    refresh,
    rest,
    rolls,
    setting_up,
    traits,
    twist,
    vote,
)
from game.prompts.prophets.drafts import Drafts
from game.prompts.prophets.gestures import ring_box
from game.prompts.prophets.speaking import speakers
from game.prompts.targets import Lift, Target
from game.screens.table.dialogs import open_chronicle
from game.widgets import Button, Node, Toggle

PROMPTS: dict[type, Callable[[Context, Drafts], Prompt]] = {
    ChoosingWorld: setting_up.world_prompt,
    Casting: setting_up.casting_prompt,
    Planning: plan.prompt,
    Bidding: bid.prompt,
    TwistCall: call.prompt,
    Auction: auction.prompt,
    Twisting: twist.prompt,
    Answering: answer.prompt,
    Intervention: intervention.prompt,
    ShowingTraits: traits.prompt,
    Round: rolls.prompt,
    Narrating: narration.prompt,
    Refreshing: refresh.prompt,
    Vote: vote.prompt,
    Recuperation: rolls.prompt,
    Feeding: feeding.prompt,
    Advancement: rolls.prompt,
    Pause: rest.pause_prompt,
    RestingAtBreak: rest.prompt,
    Ending: ending.prompt,
}
_TARGETS: dict[type, Callable[[Context, Lift], list[Target]]] = {
    Bidding: bid.targets,
    TwistCall: call.targets,
    Auction: auction.targets,
    Answering: answer.targets,
    Intervention: intervention.targets,
    Round: rolls.targets,
    Vote: vote.targets,
    Recuperation: rolls.targets,
    Feeding: feeding.targets,
    Advancement: rolls.targets,
}


class View(GameView):
    mood = "occult"
    rack = CHIP_KINDS

    def __init__(self) -> None:
        self.ascension: Ascension | None = None
        self._drafts = Drafts()
        self._countdown = Countdown()

    def prompt(self, at: Context) -> Prompt:
        table = at.table
        self._countdown.follow(at)
        if not isinstance(table.top, Vote):
            self._drafts.follow((table.rules.chapter, type(table.top), getattr(table.top, "step", None)))
        panel = PROMPTS.get(type(table.top))
        # Only a paused table rests anywhere else, and only someone waiting for a seat is shown it.
        prompt = (
            Prompt("The table is waiting for players.")
            if panel is None or pause_reason(table)
            else panel(at, self._drafts)
        )
        if prompt.sheet or not table.rules.world:
            return prompt
        return replace(prompt, choices=[*prompt.choices, *setting_up.latecomer_choices(at)])

    def place(self, at: Context, seat: SeatId) -> PlaceFacts:
        return places.place(at, seat)

    def character_sheet(self, at: Context, seat: SeatId) -> Node:
        return places.character_sheet(at, seat)

    def props(self, at: Context) -> Sequence[Prop]:
        if isinstance(at.table.top, Feeding):
            return feeding.sheet_props(at)
        markers = vote.markers(at) if isinstance(at.table.top, Vote) else []
        return [*captions.captions(at), *cards.cards(at), *markers]

    def targets(self, at: Context, lift: Lift) -> Sequence[Target]:
        if not lift.pile or not find_prophet(at.table, lift.seat) or pause_reason(at.table):
            return []
        panel = _TARGETS.get(type(at.table.top))
        what = (
            "Only Plot can be bid"
            if lift.pile != plot_pile(lift.seat)
            else "There is nothing for you to bid on"
        )
        closed_ring = Target(ring_box(at), "Bid", round=True, refusal=f"{what} just now.")
        return [
            *(panel(at, lift) if panel else ()),
            *refresh.targets(at, lift),
            *gifts.targets(at, lift),
            closed_ring,
        ]

    def dice_lifted(self, at: Context, seat: SeatId) -> None:
        rolls.dice_lifted(at, seat)

    def standing_buttons(self, at: Context) -> Sequence[Button]:
        hint = "Propose a break or an ending, give chips, or play another Prophet"
        business = Button("More…", partial(motions.open_business, at), compact=True, hotkey="k", hint=hint)
        return [facts.state_button(at), business, *facts.objection_buttons(at)] if speakers(at) else []

    def menu_items(self, at: Context) -> Sequence[Node]:
        return [
            Toggle(
                "Never ask me to bump" if at.is_you(seat) else f"{at.table.name(seat)}: never ask me to bump",
                "never-bump" in at.table.seat(seat).habits,
                partial(_set_never_bump, at, seat),
            )
            for seat in at.seats
        ]

    def witness(self, at: Context, event: Event) -> None:
        if isinstance(event, bumps.Ascended) and (risen := find_prophet(at.table, event.seat)):
            colour, dice = at.table.seat(event.seat).colour, bumps.sixes(at.table, event.seat)
            self.ascension = Ascension(risen.sheet, colour, dice, at.app.settings.reduced_motion)
            at.app.sounds.play("ascension")
        elif isinstance(event, QuestionRaised) and event.question in at.session.table.rules.agenda:
            at.app.toast(captions.vote_to_come(at, event.question))
        elif isinstance(event, StoryFinished) and at.seats and not at.guest:
            open_chronicle(at)

    def update(self, dt: float) -> bool:
        shining = self.ascension is not None
        if self.ascension:
            self.ascension.age += dt
            self.ascension = None if self.ascension.is_over else self.ascension
        return self._countdown.update(dt) or shining

    def draw_over(self, surface: pygame.Surface, felt: pygame.Rect, scale: float) -> None:
        self._countdown.draw(surface, felt, scale)
        if self.ascension:
            self.ascension.draw(surface, felt, scale)


def _set_never_bump(at: Context, seat: SeatId, on: bool) -> None:
    at.send(seat, SetHabit("never-bump", on))
