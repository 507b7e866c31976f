"""Turn the events of Dark Prophets into entries of the story log."""

from typing import assert_never

from engine.options import OptionsSet
from engine.prophets import bumps, cards, ending, gifts, questions, session
from engine.prophets.break_time import advancement, breaks, recuperation
from engine.prophets.options import GENEROUS_BANK, OPTIONS, act_count
from engine.prophets.payment import Payment
from engine.prophets.setting_up import cast, world
from engine.prophets.sheet import Prophet
from engine.prophets.state import ProphetsTable, plot, prophet
from engine.prophets.turn import Turn
from engine.prophets.turns import (
    answer,
    auction,
    bid,
    call,
    intervention,
    narration,
    pitches,
    plan,
    refresh,
    rounds,
    twist,
)
from engine.prophets.votes import facts, vote
from engine.records import NOBODY, Event, SeatId
from engine.story.entries import Kind, StoryEntry
from engine.text import counted, listed, one_line

OUTCOMES = {
    "reached": "The goal is reached",
    "cost": "The goal is reached, at a cost",
    "failed": "The plan fails",
}


def tell(before: ProphetsTable, event: Event, after: ProphetsTable) -> list[StoryEntry]:
    return _tale(before, event, after) or _dice(event, after) or _business(before, event, after)


def question_text(table: ProphetsTable, question: questions.Question) -> str:
    """What a yes vote would mean, as a clause."""
    match question:
        case questions.OnWorld():
            return f"the story is set in {question.world.title}"
        case questions.OnFact():
            fact = f"“{question.text}”" if question.text else f"what {table.name(question.seat)} said"
            return f"{fact} is true"
        case questions.OnTrait():
            return f"{table.name(question.seat)} rolls {table.frame(Turn).trait(question.seat).title()}"
        case questions.OnMotion():
            return (
                f"“{question.text}”" if question.text else f"what {table.name(question.seat)} proposed aloud"
            )
        case questions.OnBreak():
            return "the table takes a break"
        case questions.OnFinish():
            return "the story ends here"
        case questions.OnOptions():
            return f"the options become {_options(question.options)}"
        case questions.OnCommandment():
            sheet = prophet(table, question.protagonist).sheet
            tenet = f"“{sheet.commandments[question.commandment]}”"
            return f"{sheet.name} kept {tenet} at a cost" if question.kept else f"{sheet.name} broke {tenet}"
        case _:
            assert_never(question)


def tally(table: ProphetsTable) -> str:
    """Who has won the turn's chips, as in "Ada won 2 chips, Bo and Cy 1"."""
    turn = table.frame(Turn)
    hero = turn.protagonist
    others = [seat for seat in dict.fromkeys((*turn.taken, turn.antagonist)) if seat and seat != hero]
    own, against = turn.score
    rivals = listed([table.name(seat) for seat in others]) or "the others"
    matched = "; the bank doubles them" if turn.taken and GENEROUS_BANK in table.options else ""
    return f"{table.name(hero)} won {counted(own, 'chip')}, {rivals} {against}{matched}"


def unopposed_steps(turn: Turn) -> str:
    """The steps of a successful plan that were never played, so that they do not go by unseen."""
    steps = turn.steps_left if len(turn.steps) > 1 and turn.outcome != "failed" else ()
    if not any(steps):
        return f"Nobody stops the last {counted(len(steps), 'step')} of the plan." if steps else ""
    return f"Nobody stops the rest: {'; '.join(step.rstrip('.') for step in steps if step)}."


def session_name(table: ProphetsTable) -> str:
    return f"{'Act' if act_count(table.options) else 'Session'} {table.rules.session}"


def chips_text(payment: Payment) -> str:
    amounts = ((payment.plot, f"{payment.plot} Plot"), (payment.rewards, counted(payment.rewards, "Reward")))
    return listed([text for count, text in amounts if count])


def _tale(before: ProphetsTable, event: Event, after: ProphetsTable) -> list[StoryEntry]:
    def said(
        kind: Kind, seat: SeatId, text: str | None, ref: int = 0, title: str = "", detail: str = ""
    ) -> list[StoryEntry]:
        return [] if text is None else [StoryEntry(kind, text, after.name(seat), seat, ref, 0, title, detail)]

    match event:
        case world.WorldAgreed(world=agreed):
            return [
                StoryEntry("world", "\n".join(filter(None, (agreed.setting, agreed.theme))), agreed.title)
            ]
        case cast.ProphetEntered(seat=seat):
            sheet = prophet(after, seat).sheet
            return [
                StoryEntry(
                    "cast",
                    _introduction(sheet, after.name(seat)),
                    sheet.name,
                    seat,
                    title=sheet.god,
                    detail="\n".join(map(one_line, sheet.commandments)),
                )
            ]
        case session.SessionOpened():
            return [
                StoryEntry("part", "The Prophets are apart, in their everyday lives.", session_name(after))
            ]
        case breaks.BreakBegun():
            why = (
                []
                if before.rules.break_agreed or act_count(before.options)
                else [StoryEntry("note", "A whole lap went by with no contest.")]
            )
            return [*why, StoryEntry("part", "The Prophets go home to their jobs and their Gods.", "A break")]
        case plan.PlanStated(seat=seat):
            title = f"Chapter {after.rules.chapter}: {prophet(after, seat).sheet.name}"
            return [
                StoryEntry("chapter", "", title, seat),
                *said("plan", seat, _plan(event), title=_card_name(after, event.card)),
            ]
        case twist.TwistTold():
            pitched = (pitch.seat for pitch in twist.open_pitches(before) if pitch.text == event.text)
            credit = next((f"pitched by {after.name(each)}" for each in pitched if each != event.seat), "")
            return said("twist", event.seat, event.text, title=_card_name(after, event.card), detail=credit)
        case answer.TwistAnswered():
            return said("answer", event.seat, event.text)
        case intervention.GodInvoked(seat=seat):
            sheet = prophet(after, seat).sheet
            call_ = f"{sheet.name} calls on {sheet.god}: “{sheet.commandments[event.commandment]}”"
            return said("narration", seat, call_) + _note(after, seat, f"bids {event.bid.total} on their God")
        case narration.TurnJudged():
            turn = after.frame(Turn)
            score = tally(after) if turn.twists else ""
            text = f"{OUTCOMES[event.outcome]}. {unopposed_steps(turn)}".rstrip()
            return [StoryEntry("result", text, "", turn.protagonist, title=score, detail=event.outcome)]
        case narration.Narrated():
            outcome = before.frame(narration.Narrating).outcome or ""
            # A player who is away tells nothing, and the chapter closes all the same.
            return said(
                "narration", event.seat, (event.text or "") if outcome else event.text, detail=outcome
            )
        case cards.CardAdded():
            return said("card", event.seat, event.text, event.number, event.name, event.kind)
        case cards.CardCorrected() if card := cards.find_card(after, event.number):
            kind: Kind = "fact" if card.kind == "fact" else "card"
            return said(kind, event.seat, event.text, event.number, event.name, card.kind)
        case vote.VoteFlipped(seat=seat, voter=voter):
            whose = "their own vote back" if seat == voter else f"{after.name(voter)}’s vote"
            matter = question_text(before, before.frame(vote.Vote).question)
            return said("bribe", seat, f"{after.name(seat)} buys {whose} on whether {matter}.")
        case advancement.AdvanceJudged(seat=seat, trait=trait, risen=True):
            hero = prophet(after, seat)
            text = f"{hero.sheet.name} raises {trait.title()} to {hero.score(trait).maximum}."
            return [*_dice(event, after), *said("advance", seat, text)]
        case facts.FactStated():
            return said("fact", event.seat, event.text, event.number)
        case vote.VoteClosed(question=questions.OnFact() as fact, passed=False):
            return said("struck", fact.seat, fact.text, fact.number)
        case bumps.Ascended(seat=seat):
            sheet = prophet(after, seat).sheet
            text = f"The Number of the Best! {sheet.name} ascends, and is one with {sheet.god}."
            return [StoryEntry("ascension", text, sheet.name, seat)]
        case ending.EpiloguesSought():
            return [StoryEntry("part", "", "Epilogues")]
        case ending.EpilogueTold():
            return said("epilogue", event.seat, event.text)
        case ending.StoryPickedUp():
            return [StoryEntry("part", "", "The story goes on")]
        case _:
            return []


def _dice(event: Event, after: ProphetsTable) -> list[StoryEntry]:
    def roll(seat: SeatId, text: str) -> list[StoryEntry]:
        return [StoryEntry("roll", text, after.name(seat), seat)]

    match event:
        case bumps.Rolled():
            return roll(event.seat, "throws " + " ".join(map(str, sorted(event.faces, reverse=True))))
        case bumps.Bumped() | bumps.BumpedAlone():
            return roll(event.seat, f"bumps a {event.was} to {event.now}")
        case rounds.RoundSettled() if event.narrator != NOBODY:
            won = ((seat, event.taken.count(seat)) for seat in dict.fromkeys(event.taken))
            return [entry for seat, count in won for entry in roll(seat, f"wins {counted(count, 'Reward')}")]
        case recuperation.Recuperated():
            saved = f"saves {event.saved} Plot as {'a Reward' if event.saved == 1 else 'Rewards'}"
            parts = [
                text
                for count, text in ((event.saved, saved), (event.lost, f"loses {event.lost} Plot"))
                if count
            ]
            return roll(event.seat, listed(parts))
        case advancement.AdvanceJudged(seat=seat, trait=trait):
            score = prophet(after, seat).score(trait).maximum
            return roll(
                seat,
                f"raises {trait.title()} to {score}" if event.risen else f"fails to raise {trait.title()}",
            )
        case _:
            return []


def _business(before: ProphetsTable, event: Event, after: ProphetsTable) -> list[StoryEntry]:
    match event:
        case plan.TurnPassed(seat=seat):
            return _note(after, seat, "passes" if plot(after, seat) else "has no Plot, and passes")
        case plan.SecondWindGiven():
            names = listed([after.name(seat) for seat in event.seats])
            return [StoryEntry("note", f"Second wind: the bank gives {names} 1 Plot.")]
        case auction.OddChipAdded():
            return [StoryEntry("note", "The bank adds a chip, so that somebody wins.")]
        case bid.BidPlaced():
            return _note(after, event.seat, f"bids {event.count} Plot")
        case call.ScreenTimeBought():
            return _note(after, event.seat, f"buys screen time for {counted(event.count, 'fact')}")
        case call.CallClosed(rivals=()):
            return [StoryEntry("note", "Nobody twists, so the bid goes back.")]
        case auction.BidRaised():
            return _note(after, event.seat, f"offers {event.bid} more for the twist")
        case auction.WayGiven():
            return _note(after, event.seat, "gives way")
        case auction.RoleWon():
            return _note(after, event.seat, f"pays {event.paid} Plot to twist")
        case intervention.InterventionWon():
            return _note(
                after, event.seat, f"has the stronger God, and wins {counted(event.stakes, 'Reward')}"
            )
        case refresh.Refreshed() if event.count:
            return _note(after, event.seat, f"moves {counted(event.count, 'Reward')} to Plot")
        case gifts.GiftGiven():
            return _note(after, event.seat, f"gives {after.name(event.receiver)} {chips_text(event.gift)}")
        case pitches.TwistPitched():
            return _note(after, event.seat, "pitches a twist")
        case facts.FactDisputed():
            return _note(after, event.seat, "objects to a fact")
        case vote.VoteClosed() if not (event.passed and isinstance(event.question, questions.OnWorld)):
            verdict = "Agreed" if event.passed else "Not agreed"
            return [StoryEntry("vote", f"{verdict}: {question_text(before, event.question)}")]
        case OptionsSet() if before.started:
            return [StoryEntry("note", f"The options are now {_options(event.options)}.")]
        case _:
            return []


def _note(table: ProphetsTable, seat: SeatId, text: str) -> list[StoryEntry]:
    return [StoryEntry("note", f"{table.name(seat)} {text}.", seat=seat)]


def _card_name(table: ProphetsTable, number: int) -> str:
    card = cards.find_card(table, number)
    return (card.name or card.text) if card else ""


def _introduction(sheet: Prophet, player: str) -> str:
    played = "" if player == sheet.name else f", played by {player}"
    return f"{sheet.career} and Prophet of {sheet.god}{played}. {sheet.situation}".strip()


def _plan(event: plan.PlanStated) -> str:
    steps = [f"{number}. {step}" for number, step in enumerate(event.steps, 1) if step]
    return "\n".join([event.goal, *steps]).strip() if len(steps) > 1 else event.goal


def _options(keys: tuple[str, ...]) -> str:
    return listed([option.title for option in OPTIONS if option.key in keys]) or "none"
