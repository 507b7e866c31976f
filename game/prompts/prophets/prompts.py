"""Dark Prophets' prompts: which module answers for which procedure of the rules."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from engine.prophets.acts import progress_text
from engine.prophets.break_time.advancement import Advancement
from engine.prophets.break_time.feeding import Feeding
from engine.prophets.break_time.recuperation import Recuperation
from engine.prophets.break_time.rest import RestingAtBreak
from engine.prophets.ending import Ending
from engine.prophets.pause import Pause
from engine.prophets.questions import QuestionRaised
from engine.prophets.setting_up.casting import Casting
from engine.prophets.setting_up.world import ChoosingWorld
from engine.prophets.state import CHIP_KINDS, find_prophet, plot_pile
from engine.prophets.turn import Turn
from engine.prophets.turns.answer import Answering
from engine.prophets.turns.auction import Auction, WayGiven
from engine.prophets.turns.bid import Bidding
from engine.prophets.turns.call import TwistCall
from engine.prophets.turns.intervention import Intervention
from engine.prophets.turns.narration import Narrating
from engine.prophets.turns.plan import Planning
from engine.prophets.turns.refresh import Refreshing
from engine.prophets.turns.rounds import Round
from engine.prophets.turns.skipping import SkipTurn
from engine.prophets.turns.traits import ShowingTraits
from engine.prophets.turns.twist import TellTwist, Twisting
from engine.prophets.votes.vote import Vote
from engine.records import NOBODY, Event, SeatId
from engine.table import pause_reason
from game.prompts.common.menu import habit_toggle
from game.prompts.context import Context
from game.prompts.nodes import Button, Node
from game.prompts.prompt import Choices, GamePrompts, PlaceFacts, Prompt
from game.prompts.prophets import (
    ending,
    flock,
    gifts,
    on_stage,
    options,
    places,
    playing_cards,
    rolls,
    setting_up,
    story_cards,
)
from game.prompts.prophets.break_time import feeding, rest
from game.prompts.prophets.drafts import Drafts
from game.prompts.prophets.gestures import ring_box
from game.prompts.prophets.turns import (
    answer,
    auction,
    bid,
    call,
    intervention,
    narration,
    plan,
    refresh,
    traits,
    twist,
)
from game.prompts.prophets.votes import facts, motions, vote
from game.prompts.prophets.votes.speaking import speakers
from game.prompts.stage import Beat, FeltCard
from game.prompts.targets import Lift, Target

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
    Planning: plan.targets,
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


class ProphetsPrompts(GamePrompts):
    """Picks the prompt and the drop targets for the procedure on top of the stack."""

    mood = "occult"
    rack = CHIP_KINDS

    def __init__(self) -> None:
        self.drafts = Drafts()

    def prompt(self, at: Context) -> Prompt:
        table = at.table
        if not isinstance(table.top, Vote):
            self.drafts.follow((table.rules.chapter, type(table.top), getattr(table.top, "step", None)))
        self._follow_through(at)
        panel = PROMPTS.get(type(table.top))
        # Only a paused table rests anywhere else, and only someone waiting for a seat is shown it.
        prompt = (
            Prompt("The table is waiting for players.")
            if panel is None or pause_reason(table)
            else panel(at, self.drafts)
        )
        if prompt.sheet or not table.rules.world:
            return prompt
        choices = [*prompt.choices, *_skipping(at), *setting_up.latecomer_choices(at)]
        busy = at.awaited or any(row.controls for row in prompt.choices)
        return replace(prompt, choices=choices, asides=() if busy else on_stage.asides(at, self.drafts))

    def beat(self, at: Context) -> Beat | None:
        return self.typists.beat(at) or on_stage.beat(at)

    def cards(self, at: Context) -> Sequence[FeltCard]:
        return on_stage.cards(at, self.drafts)

    def progress(self, at: Context) -> str:
        return progress_text(at.table)

    def lobby(self, at: Context) -> Node:
        return options.how_long(at)

    def place(self, at: Context, seat: SeatId) -> PlaceFacts:
        return places.place(at, seat)

    def character_sheet(self, at: Context, seat: SeatId) -> Node:
        return places.character_sheet(at, seat)

    def targets(self, at: Context, lift: Lift) -> Sequence[Target]:
        if not find_prophet(at.table, lift.seat) or pause_reason(at.table):
            return []
        if not lift.pile:
            return playing_cards.targets(at, self.drafts, lift)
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
        cards = Button(
            "Cards",
            partial(story_cards.open_cards, at, self.drafts),
            hint="The story’s people, places, things and facts",
        )
        hand = Button(
            "Flock",
            partial(flock.open_flock, at, self.drafts),
            hint="Your private cards to twist with",
        )
        if not speakers(at):
            return [cards] if at.table.rules.cards else []
        return [
            facts.state_button(at),
            business,
            *([cards, hand] if at.typing else []),
            *facts.objection_buttons(at),
        ]

    def menu_items(self, at: Context) -> Sequence[Node]:
        return [habit_toggle(at, seat, "never-bump", "Never ask me to bump") for seat in at.seats]

    def witness(self, at: Context, event: Event) -> None:
        if isinstance(event, QuestionRaised) and event.question in at.session.table.rules.agenda:
            at.notify(vote.vote_to_come(at, event.question))
        elif isinstance(event, WayGiven):
            auction.witness(at, event)

    def _follow_through(self, at: Context) -> None:
        """Make the move that an earlier gesture promised, now that the table asks for it."""
        turn, top = at.table.find_frame(Turn), at.table.top
        if not (turn and at.awaited and isinstance(top, Bidding | Twisting) and top == at.session.table.top):
            return
        seat = at.awaited[0]
        move = self.drafts.ahead.pop(
            (seat, at.table.rules.chapter, turn.twists - isinstance(top, Twisting)), None
        )
        if isinstance(move, TellTwist) and move.card and not at.table.spoken:
            self.drafts.set("card", move.card)
        elif move and not at.why_not(seat, move):
            at.send(seat, move)


def _skipping(at: Context) -> list[Choices]:
    seats = [seat for seat in at.seats if not (at.awaited or at.why_not(seat, SkipTurn()))][:1]
    hint = "Only bots are in it. It is played out at once, and stays in the story."
    return [
        Choices(NOBODY, [at.button("Skip this turn", seat, SkipTurn(), hotkey="s", hint=hint)])
        for seat in seats
    ]
