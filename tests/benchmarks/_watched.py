"""The real command line in a 1080p window, which names each screen when it has first been drawn."""

import sys

from game import app, cli, window

drawn, draw = set(), app.App._draw


def draw_and_tell(self, screen):
    draw(self, screen)
    if type(screen) not in drawn:
        drawn.add(type(screen))
        print(type(screen).__name__, flush=True)


if __name__ == "__main__":
    app.App._draw = draw_and_tell
    window._comfortable_size = lambda: (1920, 1080)
    sys.exit(cli.main())
