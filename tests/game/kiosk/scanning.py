"""Reads QR codes from the window, as a phone would."""

import shutil
import subprocess
import xml.etree.ElementTree as xml

import pygame
import pytest

from game.app import App

needs_scanner = pytest.mark.skipif(not shutil.which("zbarimg"), reason="zbarimg is not installed")


def scan(app, folder):
    app.step()
    App._draw(app, app.screen)
    pygame.image.save(app.surface, folder / "screen.bmp")
    command = ["zbarimg", "-q", "--xml", "-Sdisable", "-Sqrcode.enable", folder / "screen.bmp"]
    found = xml.fromstring(subprocess.run(command, capture_output=True).stdout)
    return {each.text for each in found.findall(".//{*}data")}
