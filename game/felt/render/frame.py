"""One frame of the felt, from the cloth up."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pygame import Surface

from engine.chips import owner_of
from engine.felt import stacks
from engine.felt.pieces import CHIP_RADIUS, Die, Stack
from game.felt.animation.chips import Site
from game.felt.animation.held import Load
from game.felt.input import hit_test as reach
from game.felt.input.drop import Dropping
from game.felt.input.keyboard import describe
from game.felt.input.pick_up import Lifting
from game.felt.input.pointer import KEYBOARD_HAND, MOUSE_HAND, Hands
from game.felt.input.shared_cursors import Others
from game.felt.projection import Projection, whole
from game.felt.render import pieces
from game.felt.render.overlays import Marks
from game.felt.render.pieces import Ground, StillLife
from game.felt.scene import Prop
from game.felt.sync.animator import Motion
from game.felt.sync.model import Tabletop
from game.prompts.targets import Target
from game.widgets import Theme

_KEY_HINTS = {
    "chips": "Tab: next place · arrows: move · 1–9, A: how many · Enter: drop · Esc: put back",
    "dice": "R: throw · arrows: move · A: all of this colour · Enter: drop · Esc: put back",
    "other": "Tab: next place · arrows: move · Enter: drop · Esc: put back",
}


@dataclass
class Picture:
    top: Tabletop
    motion: Motion
    hands: Hands
    others: Others
    lifting: Lifting
    dropping: Dropping
    _ground: Ground = field(default_factory=Ground)
    _still: StillLife = field(default_factory=StillLife)

    def draw(self, surface: Surface, view: Projection, theme: Theme) -> None:
        loads = [*self.motion.homing, *self.top.pending.loads, *self.others.loads, *self.hands.loads]
        marks = Marks(surface, view, min(theme.text_scale, 1.6))
        lit, aimed = self._targets()
        self._draw_still(surface, view, theme, loads)
        for target in lit:
            marks.light(target, target in aimed)
        self._draw_halos(marks, aimed)
        pieces.draw_fading(surface, self.motion.dice.fading, view)
        pieces.draw_movers(surface, self._movers(view, loads), self._still.standing, view)
        for load in loads:
            pieces.draw_card(surface, load, view)
            marks.count(load)
        marks.name_targets(lit, aimed, self.motion.dice.still)
        self._draw_hands(marks)
        marks.cues(self.top.cues, self.top.tempo, self.top.playback.shown)

    def _draw_still(self, surface: Surface, view: Projection, theme: Theme, loads: list[Load]) -> None:
        scene, layout = self.top.scene, self.top.playback.felt.layout
        lifted = {load.prop.key for load in loads if load.prop and not load.dice}
        props: Sequence[Prop] = (
            [prop for prop in scene.props if prop.key not in lifted] if lifted else scene.props
        )
        repainted = self._ground.show(view.scale, scene.mood, layout, scene.rack, props, theme)

        def labelled(site: Site) -> bool:
            return bool(owner_of(site[0])) and layout.home(site[0]) == site[1:]

        resting, dice = self.motion.chips.resting(), self.motion.dice.still
        self._still.show(self._ground.surface, repainted, view.scale, resting, dice, labelled)
        surface.blit(self._still.surface, view.rect)

    def _movers(self, view: Projection, loads: list[Load]) -> list[pieces.Mover]:
        movers = pieces.die_movers(self.motion.dice.moving, view)
        for flight in self.motion.chips.flights:
            movers += pieces.flight_movers(flight, self.top.tempo.now, view)
        for column in (column for load in loads for column in load.columns):
            movers += pieces.column_movers(column, view)
        return movers

    def _targets(self) -> tuple[list[Target], list[Target]]:
        lit: list[Target] = []
        aimed: list[Target] = []
        for grip in self.hands.grips.values():
            if grip.load:
                targets = self.dropping.targets(grip.load.lift)
                lit += [each for each in targets if each.label and not each.refusal and each not in lit]
                if grip.moved and (target := self.dropping.aim(grip.load)):
                    aimed.append(target)
        return lit, aimed

    def _draw_halos(self, marks: Marks, aimed: list[Target]) -> None:
        """Round what is selected, what held chips would join, and what the mouse could lift."""
        felt, lifting = self.top.felt, self.lifting
        everything: list[Stack | Die] = [*felt.stacks, *felt.dice]
        ringed = {each: 0.9 for each in everything if each.id in lifting.selection and lifting.is_free(each)}
        for load in () if aimed else self.hands.loads:
            onto = stacks.merge_target(felt, load.columns[0].pile, whole(load.at)) if load.columns else None
            if onto and onto.id not in dict(load.stacks):
                ringed[onto] = 0.9
        if (piece := self._hovered()) and lifting.seat_for(piece):
            ringed.setdefault(piece, 0.4)
        for piece, opacity in ringed.items():
            marks.halo(piece, opacity)
        if ringed:
            pieces.redraw_over(
                marks.surface, [reach.box_of(piece) for piece in ringed], self._still.standing, marks.view
            )

    def _draw_hands(self, marks: Marks) -> None:
        table = self.top.playback.shown
        for grip in self.hands.grips.values():
            if grip.box:
                marks.box(grip.box)
            if grip.hand == KEYBOARD_HAND and grip.load:
                kind = "chips" if grip.load.columns else "dice" if grip.load.lift.dice else "other"
                marks.hint(_KEY_HINTS[kind], grip.at)
        for cursor in self.others.cursors:
            marks.cursor(cursor, table)
        hover, piece = self.hands.hover, self._hovered()
        if isinstance(piece, Stack):
            marks.above(describe(table, piece), (piece.x, reach.box_of(piece).y - 2))
        elif hover is not None and self.hands.lingers:
            props = self.top.scene.props
            prop = reach.prop_of(props, piece) if piece else reach.prop_at(props, hover)
            if prop and prop.label:
                marks.beside(prop.label, prop.box if prop.box.height > CHIP_RADIUS else prop.box.inset(-8))

    def _hovered(self) -> Stack | Die | None:
        if self.hands.hover is None or MOUSE_HAND in self.hands.grips:
            return None
        piece = reach.piece_at(self.top.felt, self.hands.hover)
        if isinstance(piece, Stack):
            return piece if (piece.pile, *piece.at) in self.motion.chips.resting() else None
        return piece if piece in self.motion.dice.still else None
