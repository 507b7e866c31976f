"""Runs the `prophets` command with seeded dice.

With $TABLE_SEED set the table's id is seeded too, and so are the suggestions that follow from it.
"""

import os
import secrets
from random import Random

from game.cli import main


def seeded_main():
    secrets.randbelow = Random(1).randrange
    if seed := os.environ.get("TABLE_SEED"):
        ids = Random(seed)
        secrets.token_hex = lambda size: ids.randbytes(size).hex()
    main()


if __name__ == "__main__":
    seeded_main()
