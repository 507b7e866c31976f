"""The steps that only Learn has, which explain the game behind the gestures. Each is None elsewhere."""

from engine.prophets.state import RolledTrait, prophet
from engine.prophets.turns.answer import AnswerTwist
from engine.prophets.turns.twist import TellTwist
from engine.records import SeatId
from engine.text import counted
from game.prompts.forms.decks import prophets_deck
from game.tutorial.step import Step, StepChoice, StepContext, quoted


def traits(now: StepContext) -> Step | None:
    """A player's answer to a twist, by Wrath or by Career."""
    hero = now.turn.protagonist
    if not now.progress.in_depth or hero == now.rival or now.progress.has(hero, "Throw"):
        return None
    sheet = prophet(now.table, hero).sheet

    def answer(trait: RolledTrait, dice: int) -> StepChoice:
        text = prophets_deck().answers(now.random, now.scene(), 2, trait)[-1].text
        detail = f"{trait.title()}: {counted(dice, 'die', 'dice')}"
        return StepChoice(text, hero, AnswerTwist(text, trait), "line", detail)

    line = (
        f"Wrath is the power of your God, {sheet.god}. Career is what "
        f"your job, {sheet.career}, has taught you. The score that you use is how many dice you throw."
    )
    choices = answer("wrath", sheet.wrath), answer("career", sheet.career_score)
    return Step(now.order(hero, "pick your way round the twist"), line, choices=choices, topic="answer")


def flock(now: StepContext, seat: SeatId, idea: str, trait: RolledTrait) -> Step | None:
    """A twist in the player's own words."""
    if not now.progress.in_depth or now.progress.has(seat, "Twist"):
        return None
    line = (
        f"Twists come from your Flock: all who serve {now.god(seat)}. It never runs out, "
        "and in a game you can write cards for it while you wait. "
        f"Make up one of them, and how they get in the way of {quoted(now.turn.goal)}"
    )
    stuck = StepChoice("I’m stuck: make one up for me", seat, TellTwist(idea, trait), "decline")
    headline = now.order(seat, "invent what goes wrong")
    return Step(
        headline, line, "Twist", (stuck,), invented=lambda text: TellTwist(text, trait), topic="twist"
    )


def rewards(now: StepContext) -> Step | None:
    line = (
        "Gold Rewards can turn back into purple Plot now, to bid again. In a real game, keep some. "
        "At the break, Wrath and Career drop to 0, and each Reward buys one die back. "
        "Five more buy a try at a higher score."
    )
    told = now.explanation("rewards", "Why Rewards are worth keeping", line, "feed")
    return told if now.progress.in_depth else None
