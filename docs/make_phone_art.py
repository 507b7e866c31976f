"""Renders the phones' pictures, colours and fonts into assets/web/art, from the window's own art.

Run `uv run --with "fonttools[woff]" python -m docs.make_phone_art` after changing that art.
"""

import os
import shutil
from functools import partial
from importlib.resources import files
from pathlib import Path

from msgspec.structs import asdict

os.environ["SDL_VIDEODRIVER"] = "dummy"

import pygame
from PIL import Image

from engine.dice_looks import LOOKS
from engine.felt.die_kinds import FACES
from game.art import props
from game.art.clay import TURNS, chip
from game.art.cloth import backdrop
from game.art.cup import cup
from game.art.dice import die_icon
from game.art.palette import CHIP_STYLES, WHITE
from game.art.sigils import SEAT_SIGILS, SIGILS, sigil
from game.art.vignettes import SCENES, world_picture
from game.colours import SEAT_COLOURS
from game.widgets.theme import COLD, WARM

ART = Path(__file__).parents[1] / "assets/web/art"
MOODS = {"occult": WARM, "corporate": COLD, "casino": WARM}
_CHIP_TURNS = 3
_LATIN = [*range(0x20, 0x180), *range(0x2010, 0x2027), 0x2212]


def stylesheet():
    """Every colour and picture, by the name that the host sends."""

    def rule(selector, **values):
        return f"{selector} {{ {' '.join(f'--{name}: {value};' for name, value in values.items())} }}"

    def url(name):
        return f'url("/art/{name}.webp")'

    rules = ["/* Written by docs/make_phone_art.py. */"]
    for mood, palette in MOODS.items():
        colours = {name: "rgb({} {} {})".format(*rgb) for name, rgb in asdict(palette).items()}
        rules.append(
            rule(f'[data-mood="{mood}"]', **colours, cloth=url(f"cloth-{mood}"), paper=url(f"card-{mood}"))
        )
    for seat, (name, rgb) in enumerate(zip(SEAT_SIGILS, SEAT_COLOURS, strict=True)):
        rules.append(
            rule(f'[data-seat="{seat}"]', sigil=url(f"sigil-{name}"), tint="rgb({} {} {})".format(*rgb))
        )
    rules += [rule(f'[data-sigil="{name}"]', sigil=url(f"sigil-{name}")) for name in SIGILS]
    rules += [rule(f'[data-chip="{kind}"]', chip=url(f"chip-{kind}")) for kind in CHIP_STYLES]
    return "\n".join(rules) + "\n"


def pictures():
    """A function that draws each picture, by name."""
    found = {"icon": partial(props.window_icon, 192)}
    found |= {f"sigil-{name}": partial(_sigil, name) for name in SIGILS}
    found |= {f"cloth-{mood}": partial(_cloth, mood) for mood in MOODS}
    found |= {f"card-{mood}": partial(_card, mood) for mood in MOODS}
    found |= {f"chip-{kind}": partial(_chips, style) for kind, style in CHIP_STYLES.items()}
    found |= {f"cup-{seat}": partial(_cups, band) for seat, band in enumerate(SEAT_COLOURS)}
    found |= {f"scene-{name}": partial(_scene, name) for name in SCENES}
    for look in LOOKS:
        found |= {f"die-{look}-{kind.replace('%', '100')}": partial(_faces, look, kind) for kind in FACES}
    return found


def _sigil(name):
    return _strip([sigil(name, 44, 1, WHITE)], 96, 96)


def _cups(band):
    return _strip([cup(down, band, 3.4) for down in (False, True)], 320, 320)


def _scene(name):
    return world_picture(name, 720, 140).image


def _cloth(mood):
    return backdrop((1280, 1000), mood).subsurface(190, 0, 900, 1000)


def _faces(look, kind):
    side, faces = 176 if kind == "d6" else 112, range(1, len(FACES[kind]) + 1)
    return _strip([die_icon(face, side * 0.8, look, 1, kind) for face in faces], side, side)


def _strip(sprites, width, height, anchor=0.5):
    strip = pygame.Surface((width * len(sprites), height), pygame.SRCALPHA)
    for index, sprite in enumerate(sprites):
        sprite.draw(strip, ((index + 0.5) * width, height * anchor))
    return strip


def _chips(style):
    turns = range(0, TURNS, TURNS // _CHIP_TURNS)[:_CHIP_TURNS]
    return _strip([chip(style, turn, 94, 16, 0.9) for turn in turns], 192, 192, anchor=0.455)


def _card(mood):
    card = props.card(300, 110, 2, mood)
    return card.image.subsurface(-card.left, -card.top, 600, 220)


def _save(surface, name):
    image = Image.frombytes("RGBA", surface.size, pygame.image.tobytes(surface, "RGBA"))
    (image.convert("RGB") if name.startswith("cloth") else image).save(
        ART / f"{name}.webp", quality=78, method=5
    )


def _font(package, source, name, axes):
    """Latin letters only. The phone has fonts of its own for other scripts."""
    from fontTools import subset
    from fontTools.ttLib import TTFont
    from fontTools.varLib.instancer import instantiateVariableFont

    font = TTFont(files(package) / "files" / source, recalcTimestamp=False)
    subsetter = subset.Subsetter(subset.Options(layout_features=["kern", "liga", "lnum"]))
    subsetter.populate(unicodes=_LATIN)
    subsetter.subset(font)
    font = instantiateVariableFont(font, axes)
    font.flavor = "woff2"
    font.save(ART / f"{name}.woff2")
    shutil.copyfile(files(package) / "LICENSE", ART / f"{package.removeprefix('fontpkg_')}-licence.txt")


def main():
    pygame.display.init()
    pygame.display.set_mode((1, 1))
    shutil.rmtree(ART, ignore_errors=True)
    ART.mkdir(parents=True)
    (ART / "art.css").write_text(stylesheet(), encoding="utf-8")
    for name, draw in pictures().items():
        _save(draw(), name)
    _font("fontpkg_cinzel", "Cinzel[wght].ttf", "cinzel", {"wght": 700})
    _font("fontpkg_literata", "Literata[opsz,wght].ttf", "literata", {"opsz": 12, "wght": (400, 700)})
    _font("fontpkg_literata", "Literata-Italic[opsz,wght].ttf", "literata-italic", {"opsz": 12, "wght": 400})


if __name__ == "__main__":
    main()
