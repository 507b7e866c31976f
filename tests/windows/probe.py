"""Runs the `prophets` command, and keeps a description of what its window shows in the file $PROBE.

All input comes from the X server. The dice are seeded, so that a test meets the same faces each time.
"""

import hashlib
import os
from pathlib import Path

import msgspec

from game.app import App
from game.felt.view import FeltView
from tests.seeded import seeded_main

REPORT = Path(os.environ["PROBE"])
tracks = []
reported_at = [0.0]


def describe(app):
    screen = app.screen
    ui = app.dialog_ui if app.has_dialog else getattr(screen, "ui", None)
    boxes = [box for box in ui._stage.named().values() if box.is_control and box.visible] if ui else []
    view = {
        "now": app.now,
        "screen": type(screen).__name__,
        "controls": [
            (
                box.label,
                getattr(box.node, "key", None),
                box.visible.center,
                getattr(box.node, "disabled", None),
            )
            for box in boxes
        ],
        "texts": (ui.texts() if ui else []) + list(app.toasts.texts),
        "tracks": tracks,
    }
    if felt := getattr(screen, "felt", None):
        view |= {
            "sentence": screen.prompt.sentence,
            "status": screen.session.status.state,
            "seats": screen.session.seats,
            "busy": felt.busy,
            "origin": felt.to_window((0, 0)),
            "scale": felt.scale,
            "game": felt.shown.game,
            "table": msgspec.msgpack.encode(felt.shown),
        }
    return view


def step(app, *args, usual=App.step):
    drew = usual(app, *args)
    if app.now - reported_at[0] > 0.05:
        reported_at[0] = app.now
        REPORT.with_suffix(".new").write_bytes(msgspec.msgpack.encode(describe(app)))
        REPORT.with_suffix(".new").replace(REPORT)
    return drew


def receive(felt, update, usual=FeltView.receive):
    if track := getattr(update, "track", b""):
        tracks.append(hashlib.sha256(track).hexdigest())
    usual(felt, update)


if __name__ == "__main__":
    App.step, FeltView.receive = step, receive
    seeded_main()
