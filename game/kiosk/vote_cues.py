"""The guide's cues for a fact, the rival's objection to it, and buying the rival's vote."""

from engine.prophets.answer import Answering
from engine.prophets.facts import ObjectToFact, StateFact
from engine.prophets.narration import Narrating
from engine.prophets.questions import OnFact
from engine.prophets.state import CHIP_KINDS, chips
from engine.prophets.vote import AcceptOutcome, CastVote, FlipVote, Vote
from engine.table import waiting_on, why_not
from game.kiosk.cast import deck
from game.kiosk.cues import Choice, Cue, Deed, Drop, at_once, quoted
from game.kiosk.moment import Moment
from game.kiosk.story_cues import lines_to_pick
from game.table.places import marker_box


def interruption(now: Moment) -> Cue | None:
    """In the rival's own turn, once the twist is told or declined."""
    if not isinstance(now.table.top, Answering | Narrating) or now.turn.protagonist != now.rival:
        return None
    if fact := next((fact for fact in now.table.rules.facts if fact.seat != now.rival), None):
        return Cue("And so it is…", quoted(fact.text), deed=Deed(now.rival, ObjectToFact(fact.number), 1.2))
    able = [seat for seat in now.people if chips(now.table, seat)]
    if now.progress.fact_stated or not able:
        return None
    # A friend who is only watching this turn gets the floor.
    seat = min(able, key=lambda seat: (seat == now.turn.antagonist, now.progress.has(seat, "Throw")))
    lines = lines_to_pick(seat, deck().facts(now.random, now.scene(seat)), StateFact)
    line = "Anyone may make things up. It is true unless someone objects."
    return Cue(now.order(seat, "pick a fact about this world"), line, "Buy a vote", lines)


def voting(now: Moment, vote: Vote) -> Cue:
    awaited, buyer, rival = waiting_on(now.table), vote.question.seat, now.rival
    if vote.step == "cast":
        return at_once(awaited[0], CastVote(True))
    if awaited == (rival,) and isinstance(vote.question, OnFact):
        headline = f"Bought! {now.name(rival)} votes yes"
        return Cue(headline, quoted(vote.question.text), deed=Deed(rival, AcceptOutcome(), 2.5))
    flips: dict[str, FlipVote] = {kind: FlipVote(rival, kind) for kind in CHIP_KINDS}
    kind, place = now.handiest_kind(buyer), now.table.felt.layout.place(rival)
    if buyer == rival or buyer not in awaited or place is None or why_not(now.table, buyer, flips[kind]):
        return at_once(awaited[0], AcceptOutcome())
    return Cue(
        now.order(buyer, "drop a chip on the red cross to buy that vote"),
        f"{now.name(rival)} objects! A fact needs everyone’s yes, and every vote has its price.",
        "Buy a vote",
        (Choice("Buy it for me", buyer, flips[kind]), Choice("Give in", buyer, AcceptOutcome(), "decline")),
        (Drop(buyer, place, "Buy this vote", flips, round=False),),
        (now.chip_at(buyer, kind), marker_box(place).centre),
    )
