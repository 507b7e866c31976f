"""The story's column in the window: folded, with or without the bookkeeping, or large for a TV."""

from engine.games import game_of
from engine.state import AnyTable
from game.prompts.common.story import last_line, story_column
from game.prompts.nodes import Button, Column, Grow, Node, Row, Text

_ONE_LINE = 30


class StorySide:
    """Keeps the column's tree for as long as the story is the same, since it is long."""

    def __init__(self) -> None:
        self._bookkeeping = False
        self._built: tuple[object, object, Node] | None = None

    def tree(self, table: AnyTable, progress: str, *, folded: bool, tv: bool) -> Node:
        # A free table has no story, only its log.
        free = game_of(table).free_play
        if folded:
            return last_line(table)
        look = self._bookkeeping or free, tv
        if self._built is None or self._built[0] is not table.story or self._built[1] != look:
            self._built = table.story, look, story_column(table, look[0], "large" if tv else "body")
        if free:
            return self._built[2]
        log = Button(
            "Log",
            self._switch,
            selected=self._bookkeeping,
            compact=True,
            hint="Show the bids, rolls and votes too",
        )
        if len(progress) > _ONE_LINE:
            progress = "\n".join(progress.rsplit(" · ", 1))
        heading = Text(progress or "The story so far", "body" if tv else "small", "accent", max_lines=2)
        return Column([heading if tv else Row([Grow(heading), log], wrap=False), Grow(self._built[2])], gap=4)

    def _switch(self) -> None:
        self._bookkeeping = not self._bookkeeping
