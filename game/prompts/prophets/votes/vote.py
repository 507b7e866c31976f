"""Casting, buying and accepting votes."""

from functools import partial
from typing import assert_never

from engine.chips import kind_of
from engine.felt.pieces import Box
from engine.prophets import questions
from engine.prophets.state import CHIP_KINDS, ChipKind, plot_pile
from engine.prophets.story import question_text
from engine.prophets.turn import Turn
from engine.prophets.votes import vote
from engine.prophets.votes.world_details import proposed_world
from engine.records import NOBODY, SeatId
from game.prompts.context import Context
from game.prompts.nodes import Button, Column, Dialog, Grow, Node, Row, Text
from game.prompts.prompt import Choices, Prompt, Tip
from game.prompts.prophets.drafts import Drafts
from game.prompts.prophets.gestures import any_chips_at, around
from game.prompts.prophets.votes import world_details
from game.prompts.prophets.wording import one_chip
from game.prompts.targets import Lift, Target, marker_box
from game.prompts.wording import capital, does, hotkey, name, shortened, waiting, whom, whose

_MOST_OFFERED = 2
_LONGEST_QUOTE = 60
_ASKED: dict[type, str] = {questions.OnFact: "Is it true?", questions.OnTrait: "Do you allow the trait?"}


def prompt(at: Context, drafts: Drafts) -> Prompt:
    asking = _casting(at) if at.table.frame(vote.Vote).step == "cast" else _buying(at)
    world = proposed_world(at.table)
    return world_details.prompt(at, world, asking) if world else asking


def targets(at: Context, lift: Lift) -> list[Target]:
    kind: ChipKind = "plot" if kind_of(lift.pile) == "plot" else "rewards"
    found = []
    for seat, box in marker_boxes(at).items():
        flip = vote.FlipVote(seat, kind)
        ally = None if seat in _opposed(at, lift.seat) else f"{name(at, seat)} already votes your way."
        drop, refusal = partial(_drop, at, flip), at.why_not(lift.seat, flip) or ally
        found.append(
            Target(box.inset(-8), _flip_label(at, lift.seat, seat), drop, round=True, refusal=refusal)
        )
    return found


def _casting(at: Context) -> Prompt:
    question = at.table.frame(vote.Vote).question
    rows = [
        Choices(
            seat,
            [
                at.button("Yes", seat, vote.CastVote(True), primary=True, hotkey=hotkey(at, seat, "y")),
                at.button("No", seat, vote.CastVote(False), hotkey=hotkey(at, seat, "n")),
            ],
        )
        for seat in at.awaited
    ]
    majority = isinstance(question, questions.OnTrait)
    asked = _ASKED.get(type(question), "Do you agree?") if rows else waiting(at)
    rule = "The majority decides." if majority else "It needs everyone’s yes."
    tip = (
        Tip("vote", "If the vote is split, votes can be bought with chips.")
        if rows and at.table.chips.piles
        else None
    )
    return Prompt(f"{_proposal(at, question)} {asked} {rule}", rows + _changes(at), "votes", tip)


def _changes(at: Context) -> list[Choices]:
    """They have no hotkey, so that a key pressed twice does not undo a vote."""
    buttons = []
    for ballot in (each for each in vote.counted_ballots(at.table) if each.seat in at.seats):
        seat, other = ballot.seat, vote.CastVote(not ballot.yes)
        change = "Change my vote" if at.is_you(seat) else f"{name(at, seat)}: change"
        label = f"{change} to {'Yes' if other.yes else 'No'}"
        buttons.append(at.button(label, seat, other, compact=True, key=f"{seat}:change"))
    return [Choices(NOBODY, buttons)] if buttons else []


def _proposal(at: Context, question: questions.Question) -> str:
    """Who wants a vote, and on what. The whole of a long question is on the stage."""
    if not question.seat:
        return "Every person here is out of Plot, and a break would bring more."
    seat, verb = question.seat, "propose"
    match question:
        case questions.OnWorld():
            what = question.world.title
        case questions.OnFact():
            seat, verb = question.objector, "object"
            what = f"to {_quoted(question.text) or f'what {whom(at, question.seat)} said'}"
        case questions.OnTrait():
            seat, verb, turn = question.objector, "object", at.table.find_frame(Turn)
            trait = turn.trait(question.seat).title() if turn else "that trait"
            what = f"to {whom(at, question.seat)} rolling {trait}"
        case questions.OnMotion():
            what = _quoted(question.text) or "what was said aloud"
        case questions.OnBreak():
            what = "a break"
        case questions.OnFinish():
            what = "to end the story"
        case questions.OnOptions():
            what = "to change the options"
        case questions.OnCommandment():
            verb, what = "say", f"that {shortened(question_text(at.table, question), _LONGEST_QUOTE)}"
        case _:
            assert_never(question)
    return f"{capital(does(at, seat, verb))} {what.rstrip('.')}."


def _quoted(text: str) -> str:
    return text and f"“{shortened(text, _LONGEST_QUOTE).rstrip('.')}”"


def _buying(at: Context) -> Prompt:
    ballots = vote.counted_ballots(at.table)
    ayes = sum(ballot.yes for ballot in ballots)
    fate = "passes" if vote.is_passing(at.table) else "fails"
    standing = f"{ayes} yes, {len(ballots) - ayes} no: as it stands, it {fate}."
    rows = [Choices(seat, _buying_controls(at, seat)) for seat in at.awaited]
    rows += _buying_back(at)
    if not at.awaited:
        return Prompt(f"{standing} Votes may still be bought. {waiting(at)}", rows, "votes")
    seat = at.awaited[0]
    gesture = any_chips_at(at, seat), marker_boxes(at)[next(iter(_opposed(at, seat)), seat)].centre
    tip = Tip(
        "buy-vote", "They keep your chip, and may pay you one of their own to turn the vote back.", gesture
    )
    return Prompt(f"{standing} Drop a chip on a vote to turn it over, or accept.", rows, "votes", tip)


def _buying_back(at: Context) -> list[Choices]:
    """For bought voters whose side is winning all the same, so that the table does not wait for them."""
    rows = []
    for seat in (seat for seat in at.seats if seat not in at.awaited):
        flips = (vote.FlipVote(seat, kind) for kind in CHIP_KINDS)
        if flip := next((flip for flip in flips if not at.why_not(seat, flip)), None):
            rows.append(Choices(seat, [_flip_button(at, seat, flip)]))
    return rows


def _opposed(at: Context, seat: SeatId) -> list[SeatId]:
    """The votes that now go against this seat's wish, its own first."""
    own = at.table.frame(vote.Vote).ballot(seat)
    against = (ballot.seat for ballot in vote.counted_ballots(at.table) if own and ballot.yes != own.first)
    return sorted(against, key=lambda voter: voter != seat)


def _buying_controls(at: Context, seat: SeatId) -> list[Node]:
    kinds = [kind for kind in CHIP_KINDS if vote.spendable(at.table, seat, kind)]
    opposed = _opposed(at, seat)
    offered = opposed[: _MOST_OFFERED if len(at.awaited) == 1 else 1]
    controls: list[Node] = [
        _flip_button(at, seat, vote.FlipVote(voter, kinds[0]), hotkey(at, seat, str(number)))
        for number, voter in enumerate(offered, 1)
    ]
    if len(kinds) > 1 or opposed != offered:
        more = partial(at.open_dialog, partial(_market, seat))
        controls.append(Button("Other ways…", more, hotkey=hotkey(at, seat, "m"), key=f"{seat}:more"))
    return [
        *controls,
        at.button("Accept", seat, vote.AcceptOutcome(), primary=True, hotkey=hotkey(at, seat, "space")),
    ]


def _market(seat: SeatId, at: Context) -> Dialog | None:
    if not isinstance(at.table.top, vote.Vote) or seat not in at.awaited:
        return None
    rows = [
        Row(
            [
                Grow(Text(f"{capital(whose(at, voter))} vote")),
                *(
                    at.button(
                        f"Pay {one_chip(kind)}", seat, vote.FlipVote(voter, kind), key=f"pay:{voter}:{kind}"
                    )
                    for kind in CHIP_KINDS
                ),
            ]
        )
        for voter in _opposed(at, seat)
    ]
    return at.dialog("Buy a vote", Column(rows), width=560)


def _flip_button(at: Context, seat: SeatId, flip: vote.FlipVote, digit: str | None = None) -> Button:
    label = f"{_flip_label(at, seat, flip.voter)}: {one_chip(flip.kind)}"
    return at.button(label, seat, flip, hotkey=digit, key=f"{seat}:buy-{flip.voter}")


def _flip_label(at: Context, seat: SeatId, voter: SeatId) -> str:
    return "Buy my vote back" if voter == seat else f"Buy {name(at, voter)}’s vote"


def _drop(at: Context, flip: vote.FlipVote, lift: Lift) -> int:
    return at.send(lift.seat, flip, lift.stack)


def marker_boxes(at: Context) -> dict[SeatId, Box]:
    """Above the Plot, since a tall stack of Rewards would hide them."""
    layout, voters = at.table.felt.layout, vote.voters(at.table)
    return {
        place.seat: around((layout.home(plot_pile(place.seat))[0], marker_box(place.box).centre[1]), 17)
        for place in layout.places
        if place.seat in voters
    }


def vote_to_come(at: Context, question: questions.Question) -> str:
    waits = isinstance(question, questions.OnBreak | questions.OnFinish) and at.table.find_frame(Turn)
    return f"{_proposal(at, question)} The table votes {'between turns' if waits else 'shortly'}."
