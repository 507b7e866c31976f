"""An exhibitor's own felt colour and chip mark, which hold for the whole process."""

from dataclasses import dataclass

from pygame import Surface

from game.colours import Rgb


@dataclass
class Branding:
    """Set it before anything is drawn: sprites are cached without regard to it."""

    felt: Rgb | None = None
    """The colour of every cloth under the lamp."""
    chip_mark: Surface | None = None
    """A round picture, in place of each chip's inlay."""


BRANDING = Branding()
