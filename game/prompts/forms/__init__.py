"""Forms for the things a player brings to a table, shared by the library screen and the table's sheets."""

from game.prompts.forms.agent import AgentForm
from game.prompts.forms.flock import FlockForm
from game.prompts.forms.mission import MissionForm
from game.prompts.forms.prophet import ProphetForm
from game.prompts.forms.world import WorldForm

__all__ = ["AgentForm", "FlockForm", "MissionForm", "ProphetForm", "WorldForm"]
