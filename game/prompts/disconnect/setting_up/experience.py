"""Experience: spending it on ratings, and keeping the Agent for another day."""

from functools import partial

from engine.disconnect.roles import agent_of, agents
from engine.disconnect.setting_up.experience import RaiseSkill, affordable
from engine.disconnect.sheet import RAISE_COST
from engine.disconnect.state import SKILLS, experience_of, rating
from engine.records import SeatId
from engine.sheet import folded
from engine.text import listed
from game.library import AGENTS, FileProblem, Veteran
from game.prompts.context import Context
from game.prompts.nodes import Button
from game.prompts.prompt import Tip
from game.prompts.targets import Lift, Target, track_box
from game.prompts.wording import hotkey


def raise_buttons(at: Context, seat: SeatId) -> list[Button]:
    """None at all for an Agent who cannot afford a raise."""
    return [
        at.button(f"Raise {skill.title()}", seat, RaiseSkill(skill), hotkey=hotkey(at, seat, str(number)))
        for number, skill in enumerate(SKILLS, 1)
        if affordable(at.table, seat)
    ]


def tip(at: Context) -> Tip | None:
    seat = next((seat for seat in at.seats if affordable(at.table, seat)), None)
    place = at.table.felt.layout.place(seat) if seat else None
    if seat is None or place is None:
        return None
    track = track_box(place, SKILLS.index(affordable(at.table, seat)[0]))
    line = (
        f"Drop Experience on a skill: {RAISE_COST} chips raise it by 1, for one more die in each such test."
    )
    return Tip("disconnect:experience", line, (at.table.felt.layout.home(experience_of(seat)), track.centre))


def targets(at: Context, lift: Lift) -> list[Target]:
    seat, place = lift.seat, at.table.felt.layout.place(lift.seat)
    if lift.pile != experience_of(seat) or place is None or seat not in agents(at.table):
        return []

    def track(index: int, command: RaiseSkill) -> Target:
        label = f"{command.skill.title()} +1 for {RAISE_COST}"
        return Target(
            track_box(place, index),
            label,
            lambda dropped: at.send(seat, command, dropped.stack),
            refusal=at.why_not(seat, command),
        )

    return [track(index, RaiseSkill(skill)) for index, skill in enumerate(SKILLS)]


def keep_button(at: Context, *seats: SeatId) -> list[Button]:
    veterans = [
        Veteran(agent_of(at.table, seat), at.table.count(experience_of(seat)))
        for seat in seats
        if seat in at.seats and seat in agents(at.table)
    ]
    if not (at.library and veterans):
        return []
    label = "Keep my Agent" if len(veterans) == 1 else "Keep our Agents"
    hint = "With ratings and Experience, to play at another table"
    return [Button(label, partial(_keep, at, veterans), hint=hint, hotkey="k", key="keep")]


def _keep(at: Context, veterans: list[Veteran]) -> None:
    try:
        for veteran in veterans:
            earlier = (entry.path for entry in AGENTS.list().entries if _grew_into(entry.item, veteran))
            AGENTS.save(veteran, next(earlier, None))
    except FileProblem as problem:
        at.notify(str(problem))
    else:
        kept = listed([f"{each.agent.name} ({each.experience} Experience)" for each in veterans])
        at.notify(f"Kept in your library: {kept}.")


def _grew_into(old: Veteran, new: Veteran) -> bool:
    """Only an earlier state of the same Agent is replaced, so that nothing earned elsewhere is lost."""
    raises = [rating(new.agent, skill) - rating(old.agent, skill) for skill in SKILLS]
    same = folded(old.agent.name) == folded(new.agent.name) and old.agent.corporation == new.agent.corporation
    return same and min(raises) >= 0 and new.experience + RAISE_COST * sum(raises) >= old.experience
