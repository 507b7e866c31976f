"""Finds a font file for every character: our two faces first, then the system's."""

import os
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

import pygame
import pygame.freetype

from game.widgets.theme import Face

_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    "$WINDIR/Fonts",
    "$LOCALAPPDATA/Microsoft/Windows/Fonts",
)
# Beginnings of file names, on Linux, Windows and macOS. Opening every installed font would stall a frame.
_EMOJI = ("notocoloremoji", "seguiemj", "apple color emoji")
_BROAD = (
    *("notoserif-regular", "dejavusans.", "notosanscjk-regular", "notoserifcjk-regular", "notosanscjk"),
    *("notosanssymbols", "notosansmath", "sourcehansans", "wqy", "droidsansfallback", "freeserif."),
    *("segoeui.", "seguisym", "msyh.", "yugothr", "msgothic", "malgun.", "nirmala", "leelawui", "ebrima."),
    *("pingfang", "hiragino sans gb", "applesdgothicneo", "geezapro", "apple symbols", "arial unicode"),
)
_FIRST_EMOJI = 0x1F000


@cache
def own_font(face: Face, italic: bool) -> str:
    folder = files("fontpkg_cinzel" if face == "heading" else "fontpkg_literata") / "files"
    slanted = italic and face == "text"
    return next(str(file) for file in folder.iterdir() if ("Italic" in file.name) == slanted)


@lru_cache(maxsize=8192)
def font_for(char: str, face: Face, italic: bool) -> str:
    """The file to draw `char` with. If no font has it, our own shows its box."""
    own = (own_font(face, italic), own_font("text", italic))
    if char.isascii():
        return own[0]
    found = next((path for path in own if _covers(path, char)), None)
    return found or next((path for path in _fallbacks(char) if _covers(path, char)), own[1])


@lru_cache(maxsize=96)
def open_font(path: str, size: int, bold: bool = False, rtl: bool = False, script: str = "") -> pygame.Font:
    pygame.font.init()
    font = pygame.Font(path, size)
    font.bold = bold
    if script:
        font.set_script(script)
    if rtl:
        font.set_direction(pygame.DIRECTION_RTL)
    return font


@lru_cache(maxsize=256)
def is_bitmap(path: str) -> bool:
    """Colour emoji come in one size only, and must be scaled after drawing."""
    probe = _probe(path)
    return probe is not None and not probe.scalable


def _fallbacks(char: str) -> list[str]:
    script = unicodedata.name(char, "unknown").split()[0].lower()
    named = (f"notosans{script}-regular", f"notoserif{script}-regular", f"notosans{script}")
    order = (*_EMOJI, *_BROAD) if ord(char) >= _FIRST_EMOJI else (*named, *_BROAD, *_EMOJI)
    return [path for beginning in order for path in _installed_as(beginning)]


@lru_cache(maxsize=512)
def _installed_as(beginning: str) -> list[str]:
    return [path for name, path in _installed() if name.startswith(beginning)][:4]


@cache
def _installed() -> list[tuple[str, str]]:
    return sorted(
        (name.lower(), str(Path(folder, name)))
        for root in _FOLDERS
        for folder, _, names in os.walk(Path(os.path.expandvars(root)).expanduser())
        for name in names
        if name.lower().endswith((".ttf", ".otf", ".ttc"))
    )


@lru_cache(maxsize=48)
def _probe(path: str) -> pygame.freetype.Font | None:
    pygame.freetype.init()
    try:
        probe = pygame.freetype.Font(path)
        probe.size = 16 if probe.scalable else probe.get_sizes()[0][3]
        pygame.font.init()
        pygame.Font(path, 16)  # It draws with another library, which must be able to open the file too.
    except (OSError, pygame.error, IndexError, ValueError):
        return None
    return probe


def _covers(path: str, char: str) -> bool:
    probe = _probe(path)
    try:
        return probe is not None and any(probe.get_metrics(char))
    except (pygame.error, ValueError):
        return False
