"""The menu's Learn: the guided turns, in depth, with a way back to the menu."""

from game.app import App
from game.prompts.nodes import Button
from game.tutorial.options import Randomness, VisitOptions
from game.tutorial.story import GuidedStory
from net.server.dice_process import DiceProcess


class LearnScreen(GuidedStory):
    """A guided story with a dice process of its own."""

    def __init__(self, app: App) -> None:
        self._dice = DiceProcess()
        ways_out = [Button("Main menu", app.pop)]
        options = VisitOptions(Randomness(self._dice.submit), ways_out, typing=True, in_depth=True)
        super().__init__(app, options)

    def close(self) -> None:
        super().close()
        self._dice.close()
