"""Every sound of the table, synthesised."""

from game.sound.names import SoundName, chips_sound
from game.sound.player import Sounds

__all__ = ["SoundName", "Sounds", "chips_sound"]
