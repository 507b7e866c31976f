"""What Dark Prophets keeps in view: the beat, the cards around it, and a bystander's buttons."""

from dataclasses import replace
from functools import partial

from engine.prophets.break_time import feeding
from engine.prophets.break_time.breaks import Break
from engine.prophets.cards import CARD_TEXT_LIMIT
from engine.prophets.ending import Ending, is_finished
from engine.prophets.state import find_prophet, players
from engine.prophets.story import question_text
from engine.prophets.turn import Turn
from engine.prophets.turns.pitches import PitchTwist
from engine.prophets.turns.plan import Planning
from engine.prophets.turns.twist import open_pitches
from engine.prophets.votes.vote import Vote
from engine.records import SeatId
from engine.story.entries import StoryEntry, tale_of
from engine.story.honours import honours
from engine.table import why_not
from engine.text import one_line
from game.prompts.common import talk
from game.prompts.common.story import whole_tale
from game.prompts.context import Context
from game.prompts.nodes import Button, Dialog, Text
from game.prompts.prophets import flock, story_cards
from game.prompts.prophets.drafts import Drafts
from game.prompts.prophets.votes.speaking import speakers
from game.prompts.stage import Beat, FeltCard, choosing_beat, colour_of, latest_beat
from game.prompts.text_entry import line_dialog
from game.prompts.wording import capital, name

_BREAK_CARDS = (
    FeltCard(
        "recuperate", "1 · Recuperate", "Roll for your unspent Plot. Each 6 saves one chip as a Reward."
    ),
    FeltCard("feed", "2 · Feed your traits", "They drain away. Each Reward buys one point back."),
    FeltCard(
        "advance",
        "3 · Advance",
        f"With full traits, pay {feeding.ADVANCE_COST} Rewards and roll to raise one.",
    ),
)


def beat(at: Context) -> Beat | None:
    table, latest = at.table, latest_beat(at.table)
    world, top = table.rules.world, table.top
    # While the table is set up, a player's form covers the stage.
    if world is None:
        return None if at.seats else Beat("The world", "Where does the story happen?")
    if vote := table.find_frame(Vote):
        return Beat("Yes or no?", capital(question_text(table, vote.question)).rstrip(".") + ".")
    if not table.rules.session:
        return None if at.awaited else choosing_beat(at, world.title, "Choose your Prophets.", players(table))
    if table.find_frame(Break):
        return None
    if is_finished(table):
        return Beat(world.title, "The End", tone="reached")
    if isinstance(top, Ending) and (latest is None or table.spoken):
        return Beat("The finale", "What becomes of them all?")
    hero = find_prophet(table, top.seat) if isinstance(top, Planning) else None
    if hero and not (latest and latest.entry and latest.entry.kind == "fact"):
        if latest and latest.entry and latest.aloud and latest.entry.detail and table.spoken:
            # The last chapter's ending is told for as long as the next has not begun.
            return replace(
                latest, text=f"{latest.entry.who} tells how it ends. Then it is {name(at, hero.seat)}’s turn."
            )
        label = f"Chapter {table.rules.chapter + 1} · {name(at, hero.seat)}’s turn"
        return Beat(
            label, f"What does {hero.sheet.name} set out to do?", colour_of(table, hero.seat), aloud=True
        )
    return latest


def cards(at: Context, drafts: Drafts) -> list[FeltCard]:
    table = at.table
    world, turn, planning = table.rules.world, table.find_frame(Turn), table.find_frame(Planning)
    if is_finished(table):
        given = drafts.kept("honours", lambda: honours(whole_tale(at)))
        return [
            FeltCard(f"honour:{n}", f"{each.title}: {each.who}", each.reason) for n, each in enumerate(given)
        ]
    if turn and turn.steps:
        return _of_turn(at, turn)
    if planning and world and (hero := find_prophet(table, planning.seat)):
        return [
            FeltCard("world", world.title, world.theme or world.setting),
            FeltCard("situation", hero.sheet.name, hero.sheet.situation or hero.sheet.career),
            *_commandments(at, planning.seat),
        ]
    return list(_BREAK_CARDS) if table.find_frame(Break) else []


def asides(at: Context, drafts: Drafts) -> list[Button]:
    buttons = talk.asides(at)
    if not at.typing:
        return buttons
    if pitcher := next((seat for seat in at.seats if not at.why_not(seat, PitchTwist("?"))), None):
        hint = "Offer an idea to whoever twists. It is free"
        buttons.append(Button("Pitch a twist…", partial(_open_pitch, at, pitcher), hint=hint))
    if (holders := flock.holders(at)) and len(at.seats) == 1:
        buttons.append(Button("Write a Flock card…", partial(flock.open_writer, at, drafts, holders[0])))
    if speakers(at) and at.table.rules.session and not at.table.find_frame(Ending):
        hint = "A person, place or thing for the story to remember"
        buttons.append(Button("Take a note…", partial(story_cards.open_new_card, at), hint=hint))
    return buttons


def _open_pitch(at: Context, seat: SeatId) -> None:
    def pitch(text: str) -> None:
        at.send(seat, PitchTwist(text))

    rule = Text("Everyone sees it, and whoever twists may take it up.", colour="dim")

    def dialog(now: Context) -> Dialog:
        # The host's table is ahead of the one that is shown while dice tumble.
        late = why_not(now.session.table, seat, PitchTwist("?"))
        return line_dialog(
            now,
            "Pitch a twist",
            "draft:pitch",
            pitch,
            rule,
            done="Pitch it",
            limit=CARD_TEXT_LIMIT,
            refusal=late,
        )

    at.open_dialog(dialog)


def _of_turn(at: Context, turn: Turn) -> list[FeltCard]:
    lines = {entry.kind: entry for entry in tale_of(at.table.story)}
    plan, twist = lines.get("plan"), lines.get("twist")

    def words(line: StoryEntry | None, text: str) -> str:
        return text or (line and (line.caption or line.title)) or "Told aloud. Tap to write it down."

    heading, text = f"{name(at, turn.protagonist)}’s plan", words(plan, turn.goal)
    if len(turn.steps) > 1:
        index = min(turn.twists - bool(turn.antagonist), len(turn.steps) - 1)
        heading += f" · step {index + 1} of {len(turn.steps)}"
        text = f"{turn.steps[index].rstrip('.')}. The goal: {text}" if turn.steps[index] else text
    laid = [FeltCard("plan", heading, text, plan), *_commandments(at, turn.protagonist)]
    if turn.twist is not None:
        laid.append(
            FeltCard("twist", f"{name(at, turn.antagonist)}’s twist", words(twist, turn.twist), twist)
        )
    elif pitches := open_pitches(at.table):
        laid.append(
            FeltCard("pitches", "Pitched twists", "\n".join(f"{name(at, p.seat)}: {p.text}" for p in pitches))
        )
    return laid


def _commandments(at: Context, seat: SeatId) -> list[FeltCard]:
    hero = find_prophet(at.table, seat)
    if hero is None:
        return []
    return [
        FeltCard(
            "commandments",
            f"Commandments of {hero.sheet.god}",
            "\n".join(map(one_line, hero.sheet.commandments)),
        )
    ]
