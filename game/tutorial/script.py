"""The guided turns: for any state of the table, the one thing that happens next.

The rival is scripted and the small decisions are made for the visitors, but all go through the rules.
"""

from collections.abc import Callable, Iterable
from random import Random

import assets
from engine.bots import Bot
from engine.prophets.ending import Ending, TellEpilogue
from engine.prophets.gifts import Give
from engine.prophets.payment import Payment
from engine.prophets.questions import OnFact
from engine.prophets.state import CHIP_KINDS, chips, plot, plot_pile, prophet
from engine.prophets.turns.answer import Answering, AnswerTwist
from engine.prophets.turns.bid import Bidding, PlaceBid
from engine.prophets.turns.call import OfferTwist, PassTwist, TwistCall
from engine.prophets.turns.narration import Narrate, Narrating
from engine.prophets.turns.plan import PassTurn, Planning, StatePlan
from engine.prophets.turns.refresh import Refresh, Refreshing, most_refreshed
from engine.prophets.turns.rounds import Round
from engine.prophets.turns.traits import CloseWindow, ShowingTraits
from engine.prophets.turns.twist import TellTwist, Twisting
from engine.prophets.votes.facts import ObjectToFact, StateFact
from engine.prophets.votes.motions import ProposeFinish
from engine.prophets.votes.vote import AcceptOutcome, CastVote, FlipVote, Vote
from engine.records import NOBODY, Command, SeatId
from engine.simulation import next_choice
from engine.state import AnyTable
from engine.table import finished, waiting_on, why_not
from game.prompts.forms.decks import prophets_deck
from game.prompts.targets import marker_box
from game.tutorial import script_dice, script_rules
from game.tutorial.step import (
    Progress,
    ScriptedMove,
    Skill,
    Step,
    StepChoice,
    StepContext,
    at_once,
    quoted,
    reading_time,
)

_MOST_TURNS = 8
_PAIR_OFF_FROM = 4
"""With so many friends, a twist counts as a turn, or the story would outlast their patience."""
_MOST_NARRATIONS = 2
"""Among friends. Whoever wins more rounds than this has the rest told for them."""
_OUTCOMES = {"reached": "The plan works!", "cost": "The plan works, at a cost", "failed": "The plan fails!"}


def step_for(table: AnyTable, progress: Progress) -> Step:
    """`table` must be at rest between two moves."""
    now = StepContext(table, progress)
    if finished(table):
        return Step()
    return interruption(now) or _by_stage(now) or _left_to_a_bot(now)


def _by_stage(now: StepContext) -> Step | None:
    match now.table.top:
        case Planning(seat=seat):
            return planning(now, seat)
        case Bidding():
            return bidding(now)
        case TwistCall():
            return call(now)
        case Twisting():
            return twisting(now)
        case Answering():
            return answering(now)
        case ShowingTraits():
            return at_once(NOBODY, CloseWindow())
        case Round() as roll:
            return script_dice.throwing(now, roll) if roll.to_throw else script_dice.bumping(now)
        case Narrating() as frame:
            return narrating(now, frame)
        case Refreshing():
            return refreshing(now)
        case Vote() as vote:
            return voting(now, vote)
        case Ending():
            return ending(now)
        case _:
            return None


def _left_to_a_bot(now: StepContext) -> Step:
    """The guide steers clear of auctions and breaks, but would not be stuck in one."""
    random = Random(f"{now.progress.seed}/{now.table.moves}")
    choice = next_choice(now.table, Bot(assets.deck, random), random)
    return Step("The story moves on", now.last_said, move=ScriptedMove(*choice, 0.8) if choice else None)


def planning(now: StepContext, seat: SeatId) -> Step:
    if lesson := now.progress.turns and script_rules.rewards(now):
        return lesson
    if _has_run_its_course(now):
        return at_once(now.rival, ProposeFinish())
    world = now.table.rules.world
    if world and (welcome := now.explanation("world", f"Welcome to {world.title}", world.setting, "world")):
        return welcome
    plans = {
        plan.goal: StatePlan(plan.goal, plan.steps[:1])
        for plan in prophets_deck().plans(now.random, now.scene(seat))
    }
    if seat not in _owed_a_turn(now):
        return at_once(seat, PassTurn())
    if seat != now.rival:
        line = f"You are {now.name(seat)}, Prophet of {now.god(seat)}. What do you set out to do?"
        choices = lines_to_pick(seat, plans, plans.__getitem__)
        return Step(now.order(seat, "pick your plan"), line, choices=choices, topic="plan")
    return _loan(now) or at_once(seat, plans[min(plans, key=len)])


def bidding(now: StepContext) -> Step:
    hero, goal = now.turn.protagonist, quoted(now.turn.goal)
    if hero == now.rival:
        bid = ScriptedMove(hero, PlaceBid(1), reading_time(goal))
        return Step(f"Now {now.name(hero)} has a plan", goal, move=bid)
    headline = now.order(hero, "drag a purple chip into the ring")
    line = "That is your bid on the plan. In the ring it turns red: anyone may win it."
    return _push_a_chip(now, hero, PlaceBid(1), "Bid", headline, line)


def call(now: StepContext) -> Step:
    """Each friend is opposed by the next, so that all get like shares. The rival stands in."""
    hero, asked, people = now.turn.protagonist, waiting_on(now.table), now.people
    seat = people[(people.index(hero) + 1) % len(people) if hero in people else 0]
    if now.table.frame(TwistCall).twisting or not {seat, now.rival} & set(asked):
        return at_once(asked[-1], PassTwist())
    if seat not in asked:
        return at_once(now.rival, OfferTwist())
    headline = now.order(seat, "spoil the plan! Drag a chip into the ring")
    line = "Then you both throw dice for the chips in the ring."
    declines = [StepChoice("Let it be", seat, PassTwist(), "decline")] * (not now.progress.in_depth)
    return _push_a_chip(now, seat, OfferTwist(), "Twist", headline, line, *declines)


def twisting(now: StepContext) -> Step:
    seat, twists = now.turn.antagonist, prophets_deck().twists(now.random, now.scene())
    trait = prophet(now.table, seat).best_trait
    if seat == now.rival:
        return at_once(seat, TellTwist(twists[0], trait))
    if lesson := script_rules.flock(now, seat, twists[0], trait):
        return lesson
    lines = lines_to_pick(seat, twists, lambda text: TellTwist(text, trait))
    return Step(
        now.order(seat, "pick what goes wrong"), "Something gets in the way of the plan.", "Twist", lines
    )


def answering(now: StepContext) -> Step:
    hero, foe, twist = now.turn.protagonist, now.turn.antagonist, quoted(now.turn.twist or "")
    if lesson := script_rules.traits(now):
        return lesson
    trait = prophet(now.table, hero).best_trait
    answer = AnswerTwist(prophets_deck().answers(now.random, now.scene(), 1, trait)[0].text, trait)
    if foe != now.rival:
        return at_once(hero, answer)
    whose = "your" if now.is_you(hero) else "the"
    # The twist stays on its card, so the throw need not wait for slow readers.
    seconds = min(reading_time(twist), 2.5)
    return Step(f"{now.name(foe)} twists {whose} plan!", twist, move=ScriptedMove(hero, answer, seconds))


def narrating(now: StepContext, frame: Narrating) -> Step:
    turn, seat = now.turn, now.turn.narrator
    if frame.outcome:
        texts = prophets_deck().results(now.random, now.scene(), frame.outcome)
    else:
        texts = prophets_deck().narrations(now.random, now.scene(), seat == turn.protagonist)
    if seat == now.rival or (now.in_company and now.progress.narrations[seat] >= _MOST_NARRATIONS):
        headline = _OUTCOMES[frame.outcome] if frame.outcome else f"{now.name(seat)} wins the round"
        return Step(
            headline,
            quoted(texts[0]),
            move=ScriptedMove(seat, Narrate(texts[0]), reading_time(texts[0]) + 0.5),
        )
    if frame.outcome:
        headline = now.order(seat, "pick how it turns out")
        line = (
            "The ring is empty, and who won its chips decides how the plan went."
            if turn.twist
            else "Nobody spoiled the plan, so the bid comes back, purple again."
        )
    else:
        headline = now.order(seat, "you won the round! Pick what happens")
        line = "Whoever has more 6s tells the story. The chips that they won are gold now."
    return Step(headline, line, "Narrate", lines_to_pick(seat, texts, Narrate))


def refreshing(now: StepContext) -> Step:
    seat, *others = waiting_on(now.table)
    if _has_run_its_course(now):
        return at_once(seat, Refresh(0))
    if lesson := script_rules.rewards(now):
        return lesson
    line = "Gold Rewards turn back into purple Plot, for the next turn."
    refresh = Refresh(most_refreshed(now.table, seat))
    return Step("That was one turn", line, move=ScriptedMove(seat, refresh, 0.3 if others else 2.5))


def ending(now: StepContext) -> Step:
    seat = min(waiting_on(now.table), key=lambda seat: seat != now.rival)
    texts = prophets_deck().epilogues(now.random, now.scene(seat))
    if seat == now.rival:
        return at_once(seat, TellEpilogue(texts[0]))
    lines = lines_to_pick(seat, texts, TellEpilogue)
    return Step(now.order(seat, "pick your ending"), f"What becomes of {now.name(seat)}?", "Narrate", lines)


def lines_to_pick(
    seat: SeatId, texts: Iterable[str], command: Callable[[str], Command]
) -> tuple[StepChoice, ...]:
    return tuple(StepChoice(text, seat, command(text), "line") for text in texts)


def _owed_a_turn(now: StepContext) -> set[SeatId]:
    """Each friend. Someone who is alone also opposes a turn of the rival's."""
    owed = set(now.table.present) - now.progress.planned - ({now.rival} if now.in_company else set())
    return owed - now.progress.done.get("Twist", set()) if len(now.people) >= _PAIR_OFF_FROM else owed


def _has_run_its_course(now: StepContext) -> bool:
    return now.progress.turns >= _MOST_TURNS or not _owed_a_turn(now)


def _loan(now: StepContext) -> Step | None:
    """A visitor who has bumped every chip away gets some back from the rival, to twist with."""
    seat, rival = now.people[0], now.rival
    # One each for the twist and the vote, and more while no bump has been tried.
    wanted = 2 if now.progress.has(seat, "Bump") else 4
    count = min(wanted - plot(now.table, seat), plot(now.table, rival) - 2)
    if count < 1:
        return None
    gift = ScriptedMove(rival, Give(seat, Payment(plot=count)), 1.8)
    return Step(f"{now.name(rival)} gives you chips", "A good story needs an enemy who can pay.", move=gift)


def _push_a_chip(
    now: StepContext,
    seat: SeatId,
    command: Command,
    skill: Skill,
    headline: str,
    line: str,
    *others: StepChoice,
) -> Step:
    ring = now.table.felt.layout.ring
    assert ring
    if now.table.felt.in_ring(plot_pile(seat)):
        return at_once(seat, command)
    choices = StepChoice(f"{skill} for me", seat, command), *others
    return Step(headline, line, skill, choices, (now.chip_at(seat, "plot"), (ring.x, ring.y)))


def interruption(now: StepContext) -> Step | None:
    """A fact and its vote, in the last turn, once the twist is told or declined."""
    if not isinstance(now.table.top, Answering | Narrating) or not _has_run_its_course(now):
        return None
    if fact := next((fact for fact in now.table.rules.facts if fact.seat != now.rival), None):
        return Step(
            "And so it is…", quoted(fact.text), move=ScriptedMove(now.rival, ObjectToFact(fact.number), 1.2)
        )
    able = [seat for seat in now.people if chips(now.table, seat)]
    if now.progress.fact_stated or not able:
        return None
    seat = min(able, key=lambda seat: now.progress.narrations[seat] + now.progress.bumps[seat])
    lines = lines_to_pick(seat, prophets_deck().facts(now.random, now.scene(seat)), StateFact)
    line = "Anyone may make things up. It is true unless someone objects."
    return Step(now.order(seat, "pick a fact about this world"), line, "Buy a vote", lines)


def voting(now: StepContext, vote: Vote) -> Step:
    awaited, buyer, rival = waiting_on(now.table), vote.question.seat, now.rival
    if vote.step == "cast":
        return at_once(awaited[0], CastVote(True))
    if awaited == (rival,) and isinstance(vote.question, OnFact):
        headline = f"Bought! {now.name(rival)} votes yes"
        return Step(headline, quoted(vote.question.text), move=ScriptedMove(rival, AcceptOutcome(), 2.5))
    flips: dict[str, FlipVote] = {kind: FlipVote(rival, kind) for kind in CHIP_KINDS}
    kind, place = now.handiest_kind(buyer), now.table.felt.layout.place(rival)
    if buyer == rival or buyer not in awaited or place is None or why_not(now.table, buyer, flips[kind]):
        return at_once(awaited[0], AcceptOutcome())
    return Step(
        now.order(buyer, "drop a chip on the red cross to buy that vote"),
        f"{now.name(rival)} objects! A fact needs everyone’s yes, and every vote has its price.",
        "Buy a vote",
        (
            StepChoice("Buy it for me", buyer, flips[kind]),
            StepChoice("Give in", buyer, AcceptOutcome(), "decline"),
        ),
        (now.chip_at(buyer, kind), (now.chip_at(rival, "plot")[0], marker_box(place).centre[1])),
    )
