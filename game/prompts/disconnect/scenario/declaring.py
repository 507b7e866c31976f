"""Choosing a Skill Test: the skill, a rival or none, an Aspect, and then the words."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from engine.disconnect.layout import apron
from engine.disconnect.roles import agent_of, opposable
from engine.disconnect.scenario.declaring import DeclareTest, Declaring, rival_problem
from engine.disconnect.scenario.skill_tests import dice_for, suiting
from engine.disconnect.scenes import attempts
from engine.disconnect.state import SKILLS, best_skill, play_of, rating
from engine.disconnect.successes import chance_to_beat
from engine.felt.pieces import Box
from engine.records import NOBODY, SeatId
from game.prompts.context import Context
from game.prompts.disconnect.drafts import TurnDraft
from game.prompts.disconnect.scenario import dossier
from game.prompts.disconnect.scenario.dossier import AspectChoice
from game.prompts.disconnect.words import prospects, worth
from game.prompts.forms.decks import disconnect_deck
from game.prompts.nodes import Button, Column, Dialog, Node, Space, Text
from game.prompts.prompt import Choices, Prompt, Tip
from game.prompts.targets import Lift, Target
from game.prompts.text_entry import line_choices
from game.prompts.wording import dice, name, percent, shortened, told


class TestDraft:
    """The test that a seat at this device is putting together."""

    def __init__(self, at: Context, turn: TurnDraft, seat: SeatId) -> None:
        self._at, self._turn, self.seat = at, turn, seat
        self._play = play_of(at.table)

    @property
    def test(self) -> DeclareTest:
        agent = agent_of(self._at.table, self.seat)
        return self._turn.test or DeclareTest(best_skill(agent))

    @property
    def picking(self) -> AspectChoice:
        return AspectChoice(self.seat, self.test.aspect, lambda number: self._change(aspect=number))

    def prompt(self) -> Prompt:
        topic = "opposed" if self.test.rival else "skill-test"
        if self._turn.telling:
            return Prompt(
                told(self._at, self.seat, self._asking()), [Choices(self.seat, self._lines())], topic
            )
        controls = [*self._skills(), Space(6), *self._aspect_button(), *self._rival_button(), Space(6)]
        go = "Say it, and go" if self._at.table.spoken else "Go ahead"
        go += " with no Aspect" if self._dice_forgone() else ""
        controls.append(Button(go, self.go, primary=True, hotkey="return", key=f"{self.seat}:go"))
        return Prompt(
            told(self._at, self.seat, self._stakes()), [Choices(self.seat, controls)], topic, self._tip()
        )

    @property
    def summary(self) -> str:
        rival = self.test.rival
        aim = f"against {shortened(self._at.table.name(rival), 14)}" if rival else "alone"
        return f"{dice(self._dice())} {aim}: {self._chance(rival)}"

    def targets(self, lift: Lift) -> list[Target]:
        if lift.prop != dossier.HAND_PROP:
            return dossier.card_targets(self._at, self.picking, lift)
        return [self._place_target(place.seat, place.box) for place in self._at.table.felt.layout.places]

    def _place_target(self, seat: SeatId, place: Box) -> Target:
        rival = NOBODY if seat == self.seat else seat
        box = Box(place.x, min(place.y, apron(place).y), place.width, place.height + apron(place).height)
        label = f"Oppose {name(self._at, rival)}" if rival else "Act alone"
        refusal = rival_problem(self._at.table, self.seat, rival)
        return Target(box, label, lambda _: self._change(rival=rival), refusal=refusal)

    def _change(self, **changes: Any) -> None:
        """Picking an Aspect picks the skill that it suits, and picking another skill puts it back."""
        test, card = replace(self.test, **changes), self._play.aspect(changes.get("aspect", 0))
        skill = card.skill if card and card.skill else test.skill
        self._turn.test = replace(test, skill=skill, aspect=suiting(self._at.table, test.aspect, skill))

    def go(self) -> None:
        if self._at.table.spoken:
            self._at.send(self.seat, self.test)
        else:
            self._turn.telling = True

    def _dice(self) -> int:
        return dice_for(self._at.table, self.seat, self.test.skill, self.test.aspect)

    def _dice_forgone(self) -> int:
        """How many more dice the best Aspect would give, while none is picked."""
        fresh = () if self.test.aspect else self._play.fresh_aspects(self.seat)
        hands = (dice_for(self._at.table, self.seat, a.skill or self.test.skill, a.number) for a in fresh)
        return max([self._dice(), *hands]) - self._dice()

    def _chance(self, rival: SeatId) -> str:
        if not rival:
            return prospects(self._dice())
        table = self._at.table
        fresh = self._play.fresh_aspects(rival, self.test.skill) if table.seat(rival).present else ()
        theirs = dice_for(table, rival, self.test.skill, fresh[0].number if fresh else 0)
        win, lose = chance_to_beat(self._dice(), theirs), chance_to_beat(theirs, self._dice())
        return f"{percent(win)} to win, {percent(lose)} to lose"

    def _stakes(self) -> str:
        if rival := self.test.rival:
            stake = "The loser gives up a Pool die for each Success they trail by."
            return f"you and {name(self._at, rival)} both roll. {stake}"
        arrive = "" if self._play.entrant(self.seat).arrived else "your Agent arrives. "
        choose = f"{'Choose' if arrive else 'choose'} a skill, and an Aspect for more dice"
        if opposable(self._at.table, self.seat):
            return f"{arrive}{choose}. Act alone to add a Pool die, or oppose a rival to drain theirs."
        return f"{arrive}{choose}. A Success scores a peg, and grows your Pool."

    def _asking(self) -> str:
        test, agent = self.test, agent_of(self._at.table, self.seat)
        rival = f" against {agent_of(self._at.table, test.rival).name}" if test.rival else ""
        arrived, forgone = self._play.entrant(self.seat).arrived, self._dice_forgone()
        order = f"tell what {agent.name} tries{rival}" if arrived else f"tell how {agent.name} arrives"
        warning = f" with no Aspect. Go Back to pick one, for {dice(forgone)} more" if forgone else ""
        return f"{order}. Then you throw{warning}."

    def _skills(self) -> list[Node]:
        agent = agent_of(self._at.table, self.seat)
        return [
            Button(
                f"{skill.title()} +{rating(agent, skill)}",
                partial(self._change, skill=skill),
                selected=skill == self.test.skill,
                hotkey=str(number),
                key=f"{self.seat}:{skill}",
            )
            for number, skill in enumerate(SKILLS, 1)
        ]

    def _aspect_button(self) -> list[Node]:
        card = self._play.aspect(self.test.aspect)
        none_left = None if self._play.fresh_aspects(self.seat) else "You have exploited every Aspect."
        label = f"Aspect: {worth(card, self.seat)}" if card else "Exploit an Aspect…"
        pick = partial(dossier.open_picker, self._at, self.picking)
        return [
            Button(
                label, pick, selected=bool(card), disabled=none_left, hotkey="e", key=f"{self.seat}:exploit"
            )
        ]

    def _rival_button(self) -> list[Node]:
        table, rival = self._at.table, self.test.rival
        nobody = None if opposable(table, self.seat) else "No other Agent has arrived, so you act alone."
        label = f"Against {name(self._at, rival)}" if rival else "Oppose…"
        choose = partial(self._at.open_for_this_prompt, self._rivals)
        return [
            Button(
                label, choose, selected=bool(rival), disabled=nobody, hotkey="o", key=f"{self.seat}:oppose"
            )
        ]

    def _rivals(self, now: Context) -> Dialog:
        def choose(rival: SeatId) -> None:
            now.close_dialog()
            self._change(rival=rival)

        def button(number: int, rival: SeatId) -> Node:
            agent, skill = agent_of(now.table, rival), self.test.skill
            pool = f"Pool of {len(self._play.entrant(rival).pool)} · {skill.title()} {rating(agent, skill)}"
            return Button(
                name(now, rival),
                partial(choose, rival),
                selected=rival == self.test.rival,
                hotkey=str(number),
                detail=f"{pool} · {self._chance(rival)}",
                align="left",
                key=f"rival:{rival}",
            )

        rule = "An Agent with no Pool dice left is out. The chances assume that they use their best Aspect."
        rivals = [button(*each) for each in enumerate(opposable(now.table, self.seat), 1)]
        return now.dialog(
            "Oppose a rival",
            Column([Text(rule, "small", "dim"), *rivals]),
            Button("Act alone", partial(choose, NOBODY), hotkey="n"),
        )

    def _lines(self) -> list[Node]:
        at, seat, test = self._at, self.seat, self.test
        lines = attempts(disconnect_deck(), at.random(), at.table, seat, test, 2)
        back = Button(
            "Back", partial(setattr, self._turn, "telling", False), hotkey="backspace", key=f"{seat}:back"
        )
        give = line_choices(
            at,
            seat,
            "test",
            "What your Agent does",
            lines,
            lambda text: at.send(seat, replace(test, text=text)),
        )
        return [back, *give]

    def _tip(self) -> Tip | None:
        at, start = self._at, dossier.hand_box(self._at).centre
        rivals = [
            box for rival in opposable(at.table, self.seat) if (box := at.table.felt.layout.place(rival))
        ]
        has_a_card = bool(self.test.aspect)
        if rivals and not self.test.rival and (has_a_card or self._play.entrant(self.seat).arrived):
            line = "Drag your hand onto a rival to oppose them. The last Agent with Pool dice wins the Kitty."
            return Tip("disconnect:oppose", line, (start, rivals[0].centre), needs_felt=True)
        if not has_a_card and self._play.fresh_aspects(self.seat):
            line = "Drag a card from the Dossier to your hand: it adds its dice to this test."
            return Tip("disconnect:exploit", line, (dossier.first_card(at).centre, start), needs_felt=True)
        return None


def watching(at: Context, frame: Declaring) -> Prompt:
    doing = (
        "is choosing what to try" if play_of(at.table).entrant(frame.seat).arrived else "is about to arrive"
    )
    return Prompt(f"{name(at, frame.seat)} {doing}.", topic="skill-test")
