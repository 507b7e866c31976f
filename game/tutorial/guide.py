"""Run the tutorial's script at a table, as the prompts of that table."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from engine.dice import Throw
from engine.felt.pieces import Box
from engine.prophets.turns.rounds import Round
from engine.records import NOBODY, Event, SeatId
from engine.table import finished, why_not
from game.app import App
from game.felt.view import FeltView
from game.prompts.context import Context
from game.prompts.nodes import Button, Column, Node, Row, Text, TextField
from game.prompts.prompt import MIDDLE, Choices, Prompt, Tip
from game.prompts.prophets.prompts import ProphetsPrompts
from game.prompts.targets import Lift, Target
from game.tutorial.options import LocalTable
from game.tutorial.script import step_for
from game.tutorial.script_dice import WATCHING
from game.tutorial.step import Progress, ScriptedMove, Step, StepChoice

_OWN_LINE = "own-line"
_LONGEST_LINE = 160


class Guide(ProphetsPrompts):
    """Holds the script's step for the table as shown, offers its choices, and makes its scripted moves."""

    def __init__(self, app: App, table: LocalTable, progress: Progress) -> None:
        super().__init__()
        self._app, self._host, self._session = app, table.host, table.session
        self.learnt = progress
        self.step = Step()
        self.settled = False
        """Whether the screen has caught up with the host."""
        self._shown_at = app.now
        self._step_for: object = None

    @property
    def is_over(self) -> bool:
        return self.settled and finished(self._session.table)

    @property
    def has_moved(self) -> bool:
        """Whether a scripted move is waiting to be polled."""
        return self._host.table.moves != self._session.table.moves

    def follow(self, felt: FeltView, paused: bool = False) -> bool:
        """Call it after each update of the felt. True if the step has changed."""
        table, before = self._session.table, self.step
        self.settled = not (paused or felt.busy) and felt.shown.moves == table.moves
        inputs = table.moves, self.settled, len(self.learnt.told)
        if self._step_for != inputs:
            self._step_for = inputs
            self._adopt(step_for(table, self.learnt) if self.settled else self._passing_step(felt))
        move = self.step.move
        if move and self.settled and self._app.now - self._shown_at >= move.seconds:
            self._perform(move)
        return self.step is not before

    def buttons(self, at: Context) -> list[Button]:
        return [
            Button(
                choice.label,
                partial(self._choose, at, choice),
                primary=choice.kind == "line" or isinstance(choice.command, str),
                hotkey=str(number),
                detail=choice.detail,
                align="left" if choice.kind == "line" else "centre",
                key=f"choice-{number}",
            )
            for number, choice in enumerate(self.step.choices, 1)
        ]

    def prompt(self, at: Context) -> Prompt:
        step, buttons = self.step, self.buttons(at)
        if step.gesture or not buttons:
            tip = Tip(step.headline, "", step.gesture, flick=step.skill == "Throw") if step.gesture else None
            stop = "" if step.headline.endswith(("!", "…")) else "."
            return Prompt(f"{step.headline}{stop} {step.line}", [Choices(NOBODY, buttons)], step.topic, tip)
        body: list[Node] = [Text(step.headline, "heading", align="centre"), Text(step.line, align="centre")]
        if step.invented:
            tell = partial(self._tell, at)
            hint = "In your own words"
            body.append(TextField(_OWN_LINE, hint, limit=_LONGEST_LINE, on_submit=tell, autofocus=True))
            told = Button("Tell it", lambda: tell(at.texts.text(_OWN_LINE)), primary=True)
            buttons = [*(replace(each, hotkey=None) for each in buttons), told]
        picking = step.choices[0].kind == "line"
        body += buttons if picking else [Row(buttons, justify="centre")]
        tray = at.table.felt.layout.tray
        box = MIDDLE if at.compact else Box(MIDDLE.x, tray.y, MIDDLE.width, tray.height)
        return Prompt(step.headline, topic=step.topic, sheet=Column(body), sheet_box=box)

    def targets(self, at: Context, lift: Lift) -> Sequence[Target]:
        """The table's own. Those that the step does not ask for say so."""
        asked = self.step.gesture and any(choice.seat == lift.seat for choice in self.step.choices)
        if not lift.pile:
            return ()
        not_now = f"Not yet. {self.step.headline}"
        return [
            each if asked else replace(each, refusal=each.refusal or not_now)
            for each in super().targets(at, lift)
        ]

    def standing_buttons(self, at: Context) -> Sequence[Button]:
        return ()

    def witness(self, at: Context, event: Event) -> None:
        self.learnt.witness(event)

    def dice_lifted(self, at: Context, seat: SeatId) -> None:
        """At an ordinary table this keeps the roll, which here would skip the lesson on bumping."""

    def _passing_step(self, felt: FeltView) -> Step:
        """While the felt catches up with the host, whose table may give the dice away."""
        table = self._session.table
        if table.prompt_opened != felt.shown.prompt_opened:
            return WATCHING if self.step.skill == "Throw" else Step()
        # One side may throw while the other's dice still tumble.
        throwing = isinstance(table.top, Round) and table.top.to_throw
        return step_for(table, self.learnt) if throwing else self.step

    def _adopt(self, step: Step) -> None:
        old = self.step
        if not step.headline:
            step = replace(step, headline=old.headline, line=old.line, skill=old.skill)
        if step.choices and not old.choices:
            self._app.sounds.play("chime")
        if step.move != old.move:
            self._shown_at = self._app.now
        self.step = step

    def _perform(self, move: ScriptedMove) -> None:
        self.step = replace(self.step, move=None, choices=())
        if isinstance(move.command, str):
            self.learnt.told.add(move.command)
        elif not why_not(self._host.table, move.seat, move.command):
            self._host.move(move.command, move.seat)

    def _choose(self, at: Context, choice: StepChoice) -> None:
        if isinstance(choice.command, str):
            self.learnt.told.add(choice.command)
        elif isinstance(choice.command, Throw):
            at.throw(choice.seat)
        else:
            at.send(choice.seat, choice.command)

    def _tell(self, at: Context, text: str) -> None:
        if not text.strip():
            at.notify("Type a few words first. Anything will do.")
        elif self.step.invented:
            at.send(self.step.choices[0].seat, self.step.invented(text))
