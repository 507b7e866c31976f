"""What this device's players have chosen but not yet sent."""

from dataclasses import dataclass, field

from engine.disconnect.scenario.declaring import DeclareTest
from engine.disconnect.state import Skill
from engine.records import SeatId
from game.prompts.forms.agent import AgentForm
from game.prompts.forms.mission import MissionForm


@dataclass
class TurnDraft:
    """The choices made during one prompt."""

    prompt: int = -1
    die: int = 0
    skill: Skill | None = None
    test: DeclareTest | None = None
    telling: bool = False


@dataclass
class DisconnectDrafts:
    """The present prompt's choices, and the forms that outlast it."""

    turn: TurnDraft = field(default_factory=TurnDraft)
    agents: dict[SeatId, AgentForm] = field(default_factory=dict)
    mission: MissionForm | None = None

    def for_prompt(self, prompt: int) -> TurnDraft:
        if self.turn.prompt != prompt:
            self.turn = TurnDraft(prompt)
        return self.turn
