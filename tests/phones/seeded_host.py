"""Runs the `prophets` command with seeded dice."""

import secrets
from random import Random

from game.cli import main

if __name__ == "__main__":
    secrets.randbelow = Random(1).randrange
    main()
