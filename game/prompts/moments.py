"""The story's big moments: "Previously", the end of a chapter, and the finale."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from engine.records import NOBODY
from engine.story.entries import BEATS, StoryEntry, tale_of, told
from engine.story.honours import honours
from engine.table import finished
from engine.text import mid_sentence
from game.colours import Rgb
from game.prompts.common.story import whole_tale
from game.prompts.common.talk import open_line
from game.prompts.context import Context
from game.prompts.forms.decks import sigil_of
from game.prompts.nodes import Button
from game.prompts.prompt import Choices, Prompt
from game.prompts.stage import TONES, Tone, beat_of, colour_of
from game.prompts.wording import shortened

_VERDICTS = {"reached": "The goal is reached", "cost": "Reached, at a cost", "failed": "The plan fails"}
_RECALLED = {"reached": "Reached.", "cost": "Reached, at a cost.", "failed": "It failed."}
_CHAPTERS_RECALLED, _LONGEST_RECALLED = 3, 100
_LETTERS_A_SECOND = 22
_GLANCE, _LONGEST, _SPOKEN_EPILOGUE = 3.0, 12.0, 45.0


@dataclass(frozen=True)
class Moment:
    """Fills the middle of the table for a few seconds. Play does not wait for it."""

    kicker: str
    """The small line above the title."""
    title: str
    text: str
    footer: str = ""
    tone: Tone = "plain"
    colour: Rgb | None = None
    finale: bool = False
    """It is one of a series that the prompt makes way for."""
    aloud: bool = False
    """It stays up for longer, while somebody tells it."""
    sigil: str = ""
    listed: bool = False
    """Each line of its text is an item."""
    line: StoryEntry | None = None
    """The epilogue that is being told aloud, to caption."""

    @property
    def seconds(self) -> float:
        if self.aloud:
            return _SPOKEN_EPILOGUE if self.finale else _LONGEST
        items = self.text.count("\n") + 1 if self.listed else 1
        return min(_GLANCE * items + len(self.text) / _LETTERS_A_SECOND, _LONGEST * items)


class MomentQueue:
    """Finds the moments in the story as it is shown, and plays each once."""

    def __init__(self) -> None:
        self.age = 0.0
        """How long the current one has been showing."""
        self._queue: list[Moment] = []
        self._told: int | None = None
        self._finished = False
        self._closed_at: int | None = None
        """The last line of the chapter whose end is showing."""
        self._in_the_way = False
        """Whether that hides a later chapter, in which a player here must move."""

    @property
    def current(self) -> Moment | None:
        return self._queue[0] if self._queue else None

    def follow(self, at: Context) -> None:
        """Call it whenever the table that is shown changes."""
        story, over = at.table.story, finished(at.table)
        if self._told is None:
            self._play([] if over or at.guest else previously(tale_of(story)))
        elif over and not self._finished:
            self._play(finale(at))
        elif told(story) < self._told or (self._finished and not over):
            self._play([])
        elif closing := [e for e in story if e.number >= self._told and e.kind == "narration" and e.detail]:
            self._play([chapter_end(at, closing[-1])])
            self._closed_at = closing[-1].number
        if self._closed_at is not None and at.awaited:
            self._in_the_way |= any(e.kind == "chapter" and e.number > self._closed_at for e in story)
        self._told, self._finished = told(story), over
        captions = {
            entry.number: entry.caption for entry in story if entry.kind == "epilogue" and entry.caption
        }
        self._queue = [
            replace(each, text=captions.get(each.line.number, each.text)) if each.line else each
            for each in self._queue
        ]

    def update(self, dt: float) -> None:
        if self.current:
            self.age += dt
            if self.age >= (_GLANCE if self._in_the_way else self.current.seconds):
                self.next()

    def prompt(self, at: Context) -> Prompt | None:
        """In place of the game's own while the finale plays, so that the chronicle is offered after it."""
        if not any(moment.finale for moment in self._queue):
            return None
        buttons = [
            Button("Next", self.next, primary=True, hotkey="space"),
            Button("Skip to the end", self.skip_all),
        ]
        sentence = "The finale: the epilogues, and then the honours."
        if line := self._queue[0].line:
            teller = "Tell" if at.is_you(line.seat) else f"{line.who}, tell"
            sentence = f"The finale. {teller} the table what becomes of {self._queue[0].title}."
            if at.seats and at.typing:
                buttons.insert(1, Button("Caption…", partial(open_line, at, line)))
        return Prompt(sentence, [Choices(NOBODY, buttons)])

    def next(self) -> None:
        self._play(self._queue[1:])

    def skip_all(self) -> None:
        self._play([])

    def _play(self, moments: list[Moment]) -> None:
        self._queue, self.age, self._closed_at, self._in_the_way = moments, 0, None, False


def chapter_end(at: Context, closing: StoryEntry) -> Moment:
    before = [entry for entry in reversed(at.table.story) if entry.number < closing.number]
    chapter = next((entry.who or entry.text for entry in before if entry.kind == "chapter"), "")
    result = next((entry for entry in before if entry.kind == "result"), closing)
    title = _VERDICTS.get(closing.detail) or f"{closing.who} wins the Scenario"
    text = closing.words or f"{closing.who} tells how it ends."
    # After its verdict, a result may name the steps that nobody twisted.
    rest = result.text.partition(". ")[2] if closing.detail in _VERDICTS else ""
    footer = " · ".join(filter(None, (result.title, rest)))
    return Moment(chapter, title, text, footer, TONES[closing.detail], aloud=not closing.words)


def previously(tale: Sequence[StoryEntry]) -> list[Moment]:
    """The last few chapters, a line each. If one chapter fills all that is kept, its last few lines."""
    starts = [index for index, entry in enumerate(tale) if entry.kind == "chapter"][-_CHAPTERS_RECALLED:]
    lines = [_recalled(tale[start:end]) for start, end in zip(starts, [*starts[1:], None], strict=False)]
    if not starts:
        told_lines = [entry for entry in tale if entry.kind in BEATS and entry.words]
        lines = [shortened(entry.words, _LONGEST_RECALLED) for entry in told_lines[-_CHAPTERS_RECALLED:]]
    return (
        [Moment("The story so far", "Previously…", "\n".join(lines), "Tap to play on", listed=len(lines) > 1)]
        if lines
        else []
    )


def finale(at: Context) -> list[Moment]:
    tale = whole_tale(at)
    last_part = max((index for index, entry in enumerate(tale) if entry.kind == "part"), default=0)
    cast = {entry.seat: entry for entry in tale if entry.kind == "cast"}
    epilogues = [
        Moment(
            "Epilogue",
            hero.who,
            beat.text,
            colour=beat.colour,
            finale=True,
            aloud=spoken,
            line=entry if spoken else None,
            sigil=sigil_of(hero.title) if hero.title else "",
        )
        for entry in tale[last_part:]
        if entry.kind == "epilogue"
        for beat, hero in [(beat_of(at.table, entry), cast.get(entry.seat, entry))]
        for spoken in [beat.aloud and at.table.spoken]
    ]
    return epilogues + [
        Moment(
            "The honours",
            f"{each.who}, {mid_sentence(each.title)}",
            each.reason,
            "",
            "reached",
            colour_of(at.table, each.seat),
            finale=True,
        )
        for each in honours(tale)
    ]


def _recalled(chapter: Sequence[StoryEntry]) -> str:
    name = (chapter[0].who or chapter[0].text).partition(": ")[2]
    goal = next((e.words.partition("\n")[0] for e in chapter if e.kind == "plan"), "")
    result = next((_RECALLED.get(e.detail, e.text) for e in chapter if e.kind == "result"), "")
    ending = next((e.words for e in chapter if e.kind == "narration" and e.detail), "")
    twist = next((e.words for e in reversed(chapter) if e.kind == "twist"), "")
    last = ending or result or (f"But: {twist}" if twist else "We are in the middle of it.")
    goal = shortened(goal, _LONGEST_RECALLED)
    stop = "." if goal.rstrip("”")[-1:].isalnum() else ""
    return " ".join(filter(None, (f"{name}:", goal + stop, shortened(last, _LONGEST_RECALLED))))
