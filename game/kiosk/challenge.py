"""The screen of the 30-second challenge: the clock, the score, and picking a name for the board."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import ceil

import pygame

from engine.booth import challenge
from engine.booth.challenge import CHIPS_PILE, DICE, SECONDS, BumpDie, sixes
from engine.dice_looks import ChooseDice
from engine.felt.pieces import Die, Point
from engine.lobby import StartGame
from engine.text import counted
from game.app import App
from game.art import ink
from game.art.palette import GOLD
from game.boards.board import Board
from game.felt.input.hit_test import piece_at
from game.felt.scene import Prop
from game.kiosk.signs import board_sign
from game.kiosk.usage import BoardScore, UsageFile
from game.prompts.context import Context
from game.prompts.nodes import Button, Column, Grow, Node, Row, Scroll, Space
from game.prompts.prompt import GamePrompts, Prompt
from game.prompts.prophets.gestures import around
from game.prompts.targets import Lift, Target
from game.tutorial.felt_screen import FeltScreen
from game.tutorial.large_text import banner, write
from game.tutorial.options import LocalTable, VisitOptions
from game.widgets import Canvas, Event, Pointer, Theme
from game.widgets.theme import is_upright

_VIRTUES = ("Lucky", "Bold", "Sly", "Merry", "Golden", "Wild", "Swift", "Grand", "Dizzy", "Brave", "Noble")
_BEASTS = ("Heron", "Fox", "Otter", "Moth", "Badger", "Raven", "Hare", "Newt", "Owl", "Lynx", "Wren", "Toad")
_NAMES_OFFERED = 6
_HURRY_SECONDS = 5


class _ChallengePrompts(GamePrompts):
    """Only drop targets: each loose die takes a chip."""

    mood = "occult"
    rack = ("plot",)

    def prompt(self, at: Context) -> Prompt:
        return Prompt("")

    def targets(self, at: Context, lift: Lift) -> Sequence[Target]:
        def bump(die: Die) -> Target:
            command, box = BumpDie(die.id), around((die.x, die.y - die.size // 5), die.size * 4 // 5)
            return Target(
                box,
                f"Make it a {die.face + 1}",
                lambda lifted: at.send(lift.seat, command, lifted.stack),
                round=True,
                refusal=at.why_not(lift.seat, command),
            )

        return [bump(die) for die in at.table.felt.loose_dice(lift.seat)] if lift.pile else []


class _ChallengeBoard(Board[GamePrompts]):
    """Paints the six slots for the kept dice."""

    def props(self, at: Context) -> Sequence[Prop]:
        return [Prop("shelf", challenge.SHELF, _paint_shelf)]


def _set_table(app: App, options: VisitOptions) -> LocalTable:
    table = LocalTable(app, options.randomness, "challenge", ["You"])
    for command in (ChooseDice("crimson"), StartGame()):
        table.host.move(command, table.session.seats[0])
    table.session.poll()
    return table


class ChallengeScreen(FeltScreen):
    """One try after another. The clock starts with the first throw, and dice in the air at 0 still count."""

    def __init__(self, app: App, options: VisitOptions, usage: UsageFile) -> None:
        self._options, self._usage, self._random = options, usage, options.randomness.fork()
        self._table = _set_table(app, options)
        super().__init__(
            app, self._table.session, _ChallengeBoard(app, _ChallengePrompts()), bool(options.link)
        )
        self._seat = self.session.seats[0]
        self._started: float | None = None
        self._stopped = 0.0
        self.points: int | None = None
        self._names: tuple[str, ...] = ()

    @property
    def seconds_left(self) -> int:
        used = (self._stopped or self.app.now) - self._started if self._started is not None else 0
        return max(ceil(SECONDS - used), 0)

    def handle(self, event: Event) -> None:
        if (self.felt.wants(event) or not self.ui.handle(event)) and self.seconds_left and not self._stopped:
            if isinstance(event, Pointer) and event.phase == "down" and (die := self._die_meant(event)):
                self.felt.handle(replace(event, pos=self.felt.to_window(die.at)))
                event = replace(event, phase="move")
            self.felt.handle(event)

    def update(self, dt: float) -> bool:
        moving, felt, app = self.view.update(dt), self.felt, self.app
        latest = self._table.session.table
        if self._started is None and (felt.awaits_track or latest.rules.throws):
            self._started = app.now
        if not self._stopped and (not self.seconds_left or sixes(felt.shown) == DICE):
            self._stopped = app.now
            felt.release_all()
        if self._stopped and self.points is None and not felt.busy:
            self._finish()
        return (
            self.update_panels(dt, felt.holding)
            or moving
            or (self._started is not None and self.points is None)
        )

    def close(self) -> None:
        self._table.close()

    def _die_meant(self, press: Pointer) -> Die | None:
        """Against the clock nobody should have to aim, so a press on the bare tray reaches for the dice."""
        lying, at = self.felt.shown.felt, self.felt.to_felt(press.pos)
        bare = lying.layout.tray.holds((at.x, at.y)) and not piece_at(lying, at, press.touch)
        return next(iter(lying.loose_dice(self._seat)), None) if bare else None

    def _again(self) -> None:
        self.close()
        self._table = _set_table(self.app, self._options)
        self.attach(self._table.session, self.view.board)
        self._started, self._stopped, self.points = None, 0.0, None

    def _finish(self) -> None:
        table = self._table.session.table
        self.points = challenge.score(table, self.seconds_left)
        self.app.sounds.play("ascension" if sixes(table) == DICE else "chime")
        self._options.on_finished()
        if self._usage.makes_the_board(self.points):
            self._deal_names()

    def _deal_names(self) -> None:
        virtues, beasts = (self._random.sample(words, _NAMES_OFFERED) for words in (_VIRTUES, _BEASTS))
        self._names = tuple(f"{virtue} {beast}" for virtue, beast in zip(virtues, beasts, strict=True))

    def _sign(self, name: str) -> None:
        if self._names and self.points:
            self._names = ()
            self._usage.add_score(BoardScore(name, self.points))

    @property
    def _best_die(self) -> Die | None:
        """The one that a chip would bring nearest to a 6."""
        table = self.felt.shown
        able = table.rules.throws and table.count(CHIPS_PILE) and not self.felt.busy
        return (
            max(table.felt.loose_dice(self._seat), key=lambda die: die.face, default=None) if able else None
        )

    def _words(self) -> tuple[str, str]:
        table, die = self.felt.shown, self._best_die
        if self.points is not None:
            sums = [f"{counted(sixes(table), 'six', 'sixes')} at {challenge.POINTS_A_SIX}"]
            if sixes(table) == DICE:
                sums.append(f"{counted(self.seconds_left, 'second')} left at {challenge.POINTS_A_SECOND}")
                sums.append(f"{counted(table.count(CHIPS_PILE), 'chip')} left at {challenge.POINTS_A_CHIP}")
            headline = f"{'Six 6s!' if sixes(table) == DICE else 'Time!'} {self.points:,} points"
            return headline + (". Pick a name for the board" if self._names else ""), ", ".join(sums) + "."
        if self._started is None:
            return (
                "Fling the dice to start the clock",
                "Get six 6s in 30 seconds. Each 6 is kept, and you throw the rest again.",
            )
        if die and die.face == 5:
            return "Drop a chip on a 5 to make it a 6", "Or save the chip for points, and throw again."
        return f"{DICE - sixes(table)} to go. Throw again!", "A chip that you drop on a die adds 1 to it."

    def _gesture(self) -> tuple[Point, Point] | None:
        """Each is shown until it has been made once."""
        table, die = self.felt.shown, self._best_die
        if self._started is None:
            x, y = max(each.at for each in table.felt.dice)
            path = (x, y), (x + 380, y - 60)
        elif die and die.face == 5 and table.count(CHIPS_PILE) == challenge.CHIPS and not self._stopped:
            path = min((stack.at for stack in table.felt.stacks), key=lambda at: abs(at[0] - die.x)), die.at
        else:
            return None
        (x1, y1), (x2, y2) = map(self.felt.to_window, path)
        return (round(x1), round(y1)), (round(x2), round(y2))

    def shown_state(self) -> object:
        return self.felt.shown, self.felt.busy, self.seconds_left, self.points, self._names

    def lay_out(self) -> None:
        self.felt.show(self.view.scene(lambda _: None))
        footer = Row(
            [Grow(replace(each, compact=True), minimum=90) for each in self._options.ways_out], gap=6
        )
        self.show(banner(*self._words()), Column([Grow(Scroll("challenge", self._side())), footer]))
        self.ghost.show(self._gesture(), trail=True, flick=self._started is None)

    def _side(self) -> Node:
        if self._names:
            names = [
                Grow(Button(name, partial(self._sign, name), primary=True), minimum=200)
                for name in self._names
            ]
            return Column([Row(names), Button("Other names", self._deal_names)], justify="centre")
        parts: list[Node]
        if self.points is not None:
            parts = [Button("Try again", self._again, primary=True, hotkey="r")]
        else:
            die, left, at = self._best_die, self.seconds_left, self.context()
            stopped = "Time is up." if self._stopped else None
            no_die = None if die else "That takes a chip, and a die that has been thrown."
            parts = [
                Canvas(partial(_paint_clock, left), height=130, state=(left,)),
                Button("Throw", partial(self.felt.throw, self._seat), hotkey="r", disabled=stopped),
                Button(
                    "Bump",
                    lambda: die and at.send(self._seat, BumpDie(die.id)),
                    hotkey="b",
                    disabled=stopped or no_die,
                ),
            ]
        board = board_sign(self._usage.today.best, 32)
        if is_upright(self.app.size):
            return Row([Grow(Column(parts)), Grow(board)], wrap=False, gap=24)
        return Column([*parts, Grow(Space()), board, Grow(Space())])


def _paint_clock(seconds: int, surface: pygame.Surface, rect: pygame.Rect, theme: Theme) -> None:
    colour = theme.colour("bad" if seconds <= _HURRY_SECONDS else "accent")
    write(
        surface,
        str(seconds),
        rect.inflate(0, theme.px(30)).move(0, -theme.px(12)),
        theme.px(104),
        colour,
        bold=True,
    )
    bar = rect.move_to(height=theme.px(10)).move_to(bottom=rect.bottom)
    surface.fill(theme.colour("well"), bar)
    surface.fill(colour, bar.move_to(width=bar.width * seconds // SECONDS))


def _paint_shelf(surface: pygame.Surface, rect: pygame.Rect, scale: float) -> None:
    shelf, side = challenge.SHELF, challenge.DIE_SIZE + 22
    for index in range(DICE):
        x, y = challenge.slot(index)
        slot = pygame.Rect(0, 0, side * scale, side * scale)
        slot.center = round(rect.x + (x - shelf.x) * scale), round(rect.y + (y - shelf.y - 12) * scale)
        ink.plate(side, side, scale, (0, 0, 0, 70), (*GOLD, 170)).draw(surface, slot.topleft)
        write(surface, "6", slot, 50 * scale, (150, 130, 76), face="heading", bold=True)
