"""Drawing one frame of the felt."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pygame import Rect, Surface

from engine.felt import stacks
from engine.felt.pieces import CHIP_RADIUS, Die, Stack
from game.art.dice import ShadowMemory
from game.felt.animation.held import Held
from game.felt.input import hit_test
from game.felt.input.drop import Dropper
from game.felt.input.pick_up import Picker
from game.felt.input.pointer import KEYBOARD_HAND, MOUSE_HAND, Pointers
from game.felt.input.shared_cursors import RemoteCursors
from game.felt.piece_names import cutting_hint, describe
from game.felt.projection import Projection, whole
from game.felt.render import pieces
from game.felt.render.chips import chip_movers, rake_mover
from game.felt.render.overlays import Overlays, seat_colour
from game.felt.render.pieces import Background, RestingPieces, RestingStack
from game.felt.scene import Prop
from game.felt.sync.animator import Animator
from game.felt.sync.model import FeltModel
from game.prompts.targets import Target
from game.widgets import Theme

_KEY_HINTS = {
    "chips": "Tab, arrows: move · 1–9, A: count · T: toss · S: slide · G: restack · Enter: drop · Esc: back",
    "dice": "R: throw · arrows: move · A: all of this colour · Enter: drop · Esc: put back",
    "other": "Tab: next place · arrows: move · Enter: drop · Esc: put back",
}


@dataclass
class FrameRenderer:
    """Draws the layers in order: background, resting pieces, lit targets, moving pieces, overlays."""

    model: FeltModel
    animator: Animator
    pointers: Pointers
    remote: RemoteCursors
    picker: Picker
    dropper: Dropper
    _background: Background = field(default_factory=Background)
    _resting: RestingPieces = field(default_factory=RestingPieces)
    _movers: list[pieces.Mover] = field(default_factory=list)
    _shadows: ShadowMemory = field(default_factory=ShadowMemory)
    _stacks: list[RestingStack] = field(default_factory=list)
    _stacks_from: tuple[object, object] = None, None
    _covered: list[Rect] = field(default_factory=list)
    _prepared_for: object = None
    _changed: list[Rect] | None = None
    _was_plain: bool = False
    _shown: object = None
    _hovered: Stack | Die | None = None

    def expire(self) -> None:
        """Time has passed, so the next frame must be prepared afresh."""
        self._prepared_for = None

    def changed_areas(self, view: Projection, theme: Theme) -> list[Rect]:
        """Round the pieces that have moved since the last frame, or all the felt while a hand is at work."""
        self._prepare(view, theme)
        return [view.rect] if self._changed is None else self._changed

    def draw(self, surface: Surface, view: Projection, theme: Theme) -> None:
        self._prepare(view, theme)
        in_hands = self._in_hands
        overlays = Overlays(surface, view, min(theme.text_scale, 1.6))
        lit, aimed = self._targets()
        surface.blit(self._resting.surface, view.rect)
        for target in lit:
            overlays.light(target, target in aimed)
        if in_hands or self._hovered or self.picker.selection:
            self._draw_halos(overlays, aimed)
        pieces.draw_fading(surface, self.animator.dice.fading, view)
        pieces.draw_movers(surface, self._movers, self._resting, view)
        for held in in_hands:
            pieces.draw_card(surface, held, view)
            overlays.count(held)
        if lit or aimed:
            overlays.name_targets(lit, aimed, self.animator.dice.still)
        self._draw_hands(overlays)
        overlays.effects(self.model.effects, self.model.clock, self.model.playback.shown)

    @property
    def _in_hands(self) -> list[Held]:
        return (
            self.animator.homing
            + self.model.unconfirmed.in_hands
            + self.remote.in_hands
            + self.pointers.in_hands
        )

    def _prepare(self, view: Projection, theme: Theme) -> None:
        """Brings the cached layers up to date and draws each moving piece, once for a frame."""
        if self._prepared_for == (view, theme):
            return
        self._prepared_for, self._hovered, in_hands = (view, theme), self._under_mouse(), self._in_hands
        changed = [patch.move(view.left, view.top) for patch in self._show_still(view, theme, in_hands)]
        # Once the last frame's pictures are freed, the new ones take memory that is still in the cache.
        self._movers.clear()
        self._movers = self._moving(view)
        before, self._covered = self._covered, pieces.areas_of(self._movers)
        changed += pieces.swept(before, self._covered)
        # What a pointer or a remote hand has beside it is drawn straight on the window, and is not measured.
        shown = self.model.playback.shown if self.remote.cursors else None
        pointed = self._labelled_prop() or self.pointers.drags or self.picker.selection or self._hovered
        plain = not (pointed or in_hands or self.animator.dice.fading or shown is not self._shown)
        self._shown = shown
        self._changed, self._was_plain = changed if plain and self._was_plain else None, plain

    def _show_still(self, view: Projection, theme: Theme, in_hands: list[Held]) -> list[Rect]:
        scene, layout = self.model.scene, self.model.playback.felt.layout
        lifted = {held.prop.key for held in in_hands if held.prop and not held.dice}
        props: Sequence[Prop] = (
            [prop for prop in scene.props if prop.key not in lifted] if lifted else scene.props
        )
        repainted = self._background.show(
            view.scale, view.felt_height, scene.mood, layout, scene.rack, props, theme
        )
        if die := self.animator.dice.next_to_settle:
            pieces.die_piece(die, view.scale)
        stacks, dice = self._resting_stacks(), self.animator.dice.still
        return self._resting.show(self._background.surface, repainted, view.scale, stacks, dice)

    def _moving(self, view: Projection) -> list[pieces.Mover]:
        movers = pieces.die_movers(self.animator.dice.moving, view, self._shadows)
        movers += chip_movers(self.animator.chips.moving(), view)
        return movers + [rake_mover(rake, self.model.clock.now, view) for rake in self.animator.chips.rakes]

    def _resting_stacks(self) -> list[RestingStack]:
        felt, table, lying = self.model.felt, self.model.playback.shown, self.animator.chips.resting()
        if self._stacks_from[0] is lying and self._stacks_from[1] is felt:
            return self._stacks
        marks = {
            stack.at: seat_colour(table, owner)
            for stack in (felt.stacks if felt.layout.places else ())
            if (owner := stack.owner) and felt.layout.holder_at(stack.at) != stack.holder
        }
        self._stacks_from, self._stacks = (
            (lying, felt),
            [(at, kinds, marks.get(at)) for at, kinds in lying.items()],
        )
        return self._stacks

    def _targets(self) -> tuple[list[Target], list[Target]]:
        lit: list[Target] = []
        aimed: list[Target] = []
        for drag in self.pointers.drags.values():
            if drag.held:
                targets = self.dropper.targets(drag.held.lift)
                lit += [each for each in targets if each.label and not each.refusal and each not in lit]
                if drag.moved and (target := self.dropper.aim(drag.held)):
                    aimed.append(target)
        return lit, aimed

    def _draw_halos(self, overlays: Overlays, aimed: list[Target]) -> None:
        """Round what is selected, what held chips would join, and what the mouse could lift."""
        felt, picker = self.model.felt, self.picker
        ringed = {
            each: 0.9
            for each in (felt.pieces if picker.selection else ())
            if each.id in picker.selection and picker.is_free(each)
        }
        for held in () if aimed else self.pointers.in_hands:
            onto = stacks.merge_target(felt, held.columns[0].chips, whole(held.at)) if held.columns else None
            if onto and onto.id not in dict(held.stacks):
                ringed[onto] = 0.9
        if (piece := self._hovered) and picker.seat_for(piece):
            ringed.setdefault(piece, 0.4)
        for piece, opacity in ringed.items():
            overlays.halo(piece, opacity)
        if ringed:
            pieces.redraw_over(
                overlays.surface,
                [hit_test.box_of(piece) for piece in ringed],
                self._resting.resting,
                overlays.view,
            )

    def _draw_hands(self, overlays: Overlays) -> None:
        table = self.model.playback.shown
        for drag in self.pointers.drags.values():
            if drag.box:
                overlays.box(drag.box)
            if drag.hand == KEYBOARD_HAND and drag.held:
                kind = "chips" if drag.held.columns else "dice" if drag.held.lift.dice else "other"
                overlays.hint(_KEY_HINTS[kind], drag.at)
        for cursor in self.remote.cursors:
            overlays.cursor(cursor, table)
        hover, piece = self.pointers.hover, self._hovered
        if isinstance(piece, Stack) and hover is not None:
            label = describe(table, piece)
            if self.picker.seat_for(piece):
                cut = hit_test.cut_at(piece, hover)
                label += f"\n{cutting_hint(piece, cut)}" if cut > 1 or self.pointers.lingers else ""
                overlays.cut(piece, cut)
            overlays.above(label, (piece.x, hit_test.box_of(piece).y - 2))
        elif prop := self._labelled_prop():
            overlays.beside(prop.label, prop.box if prop.box.height > CHIP_RADIUS else prop.box.inset(-8))

    def _labelled_prop(self) -> Prop | None:
        """The one that the mouse has lingered on."""
        if self.pointers.hover is None or not self.pointers.lingers:
            return None
        props, piece = self.model.scene.props, self._hovered
        prop = (
            hit_test.prop_of(props, piece)
            if isinstance(piece, Die)
            else hit_test.prop_at(props, self.pointers.hover)
        )
        return prop if prop and prop.label else None

    def _under_mouse(self) -> Stack | Die | None:
        if self.pointers.hover is None or MOUSE_HAND in self.pointers.drags:
            return None
        piece = hit_test.piece_at(self.model.felt, self.pointers.hover)
        if isinstance(piece, Stack):
            return piece if piece.at in self.animator.chips.resting() else None
        return piece if piece in self.animator.dice.still else None
