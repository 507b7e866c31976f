"""Forms for the things a player brings to a table, shared by the library screen and the table's sheets."""

from game.forms.agent import AgentForm
from game.forms.flock import FlockForm
from game.forms.mission import MissionForm
from game.forms.prophet import ProphetForm
from game.forms.world import WorldForm

__all__ = ["AgentForm", "FlockForm", "MissionForm", "ProphetForm", "WorldForm"]
