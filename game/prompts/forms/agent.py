"""Picking or making an Agent."""

from engine.disconnect.scenario.skill_tests import BASE_DICE
from engine.disconnect.sheet import HIGHEST_AT_FIRST, HIGHEST_RATING, RAISE_COST, SKILL_POINTS, Agent
from engine.disconnect.successes import chance_of_fifteen
from engine.sheet import folded
from engine.text import NAME_LIMIT
from game.library import AGENTS, Veteran
from game.prompts.forms.decks import disconnect_deck
from game.prompts.forms.form import Form, side_by_side
from game.prompts.forms.points import PointBuy
from game.prompts.nodes import Action, Button, Column, Node, Row, Text
from game.prompts.wording import percent

_MEANINGS = {
    "Social": "Charm, bluff and gossip.",
    "Physical": "Climbing, chasing and shoving.",
    "Mental": "Hacking, planning and noticing.",
}
_BLANK = Veteran(Agent("", "", 1, 1, 1))


class AgentForm(Form[Veteran]):
    """An Agent's name, corporation and skills, with any Experience that it has saved."""

    kind = "agent"
    pick_title = "Choose your Agent"
    write_title = "Make an Agent"
    done_label = "Play this Agent"
    shelf = AGENTS

    def _ready_made(self) -> list[Veteran]:
        return [Veteran(agent) for agent in disconnect_deck().agents]

    def draft(self) -> Veteran:
        agent = Agent(self._text("name"), self._text("corporation"), *self._skills.scores.values())
        return Veteran(agent, self._experience)

    def _load(self, item: Veteran | None) -> None:
        veteran = item or _BLANK
        agent, self._experience = veteran.agent, veteran.experience
        self._write(name=agent.name, corporation=agent.corporation)
        scores = {"Social": agent.social, "Physical": agent.physical, "Mental": agent.mental}
        points = max(SKILL_POINTS, sum(scores.values()))
        highest = HIGHEST_RATING if points > SKILL_POINTS else HIGHEST_AT_FIRST
        self._skills = PointBuy(scores, points, 0, highest)

    def _clash(self, item: Veteran) -> str | None:
        return self._name_problem(item.agent.name)

    def _problem(self, item: Veteran) -> str | None:
        return super()._problem(item) or ("Spend every point." if self._skills.left else None)

    def _name_problem(self, name: str) -> str | None:
        taken = name and folded(name) in map(folded, self.taken())
        return f"{name} is already at this table." if taken else None

    def _card(self, item: Veteran, pick: Action) -> Button:
        return Button(item.agent.name, pick, detail=described(item), align="left")

    def _fields(self) -> Node:
        names = [agent.name for agent in self._free()]
        firms = [agent.corporation for agent in self._free()]
        taken = self._name_problem(self._text("name"))
        return Column(
            [
                side_by_side(
                    self._field("name", "Name", "Who are you?", lambda: names, limit=NAME_LIMIT),
                    self._field(
                        "corporation", "Mega-Corporation", "Who pays you?", lambda: firms, limit=NAME_LIMIT
                    ),
                ),
                Text(taken, "small", "bad") if taken else None,
                self._skills.heading("Skills"),
                side_by_side(*self._skills.panels(_MEANINGS, _effect, self.key)),
                self._training() if self._experience else None,
            ]
        )

    def _training(self) -> Node:
        reason = None
        if self._experience < RAISE_COST:
            reason = f"A point costs {RAISE_COST} Experience."
        elif self._skills.points >= HIGHEST_RATING * len(_MEANINGS):
            reason = "Every skill is as high as it goes."
        buy = Button(f"Buy a point for {RAISE_COST}", self._buy_point, disabled=reason, key=f"{self.key}:buy")
        return Row([Text(f"{self._experience} Experience"), buy])

    def _buy_point(self) -> None:
        self._experience -= RAISE_COST
        self._skills.points += 1
        self._skills.highest = HIGHEST_RATING

    def _free(self) -> list[Agent]:
        return [each.agent for each in self._ready if not self._name_problem(each.agent.name)]

    def _suggest_rest(self) -> None:
        model = self.random.choice(self._free() or [self._ready[0].agent])
        self._write_blanks(name=model.name, corporation=model.corporation)
        self._skills.spend_rest()


def described(veteran: Veteran) -> str:
    agent = veteran.agent
    experience = f" · {veteran.experience} Experience" if veteran.experience else ""
    ratings = f"Social {agent.social} · Physical {agent.physical} · Mental {agent.mental}"
    return f"{agent.corporation}{experience}\n{ratings}"


def _effect(_skill: str, rating: int) -> str:
    dice = BASE_DICE + rating
    return f"{dice} dice: {percent(chance_of_fifteen(dice))} chance of 15"
