"""Lets `python -m game.cli` run the command."""

import sys

from game.cli import main

sys.exit(main())
