"""All that one phone shows, as JSON in named parts, so that only the parts that change are sent."""

from dataclasses import replace

from engine.games import game_of
from engine.records import SeatId
from engine.table import timer
from game.prompts.common.notices import notices
from game.prompts.common.story import told_on_screen
from game.prompts.context import Context
from game.prompts.prompt import WHOLE_FELT, PlaceFacts
from game.web.driver import PhoneDriver
from game.web.encoding import Json, node_json
from game.web.messages import MOST_FLOCK_CARDS
from game.web.tabs import part_played

_LOG_LINES = 3
"""At a table with no story, these stand in for its beat."""


def view_of(driver: PhoneDriver) -> Json:
    at, offer = driver.context, driver.offer()
    prompt, table = offer.prompt, at.table
    # A form needs the whole screen, just as it takes the whole felt.
    in_play = (
        table.started and not driver.at_the_door and not (prompt.sheet and prompt.sheet_box == WHOLE_FELT)
    )
    hand = driver.hand if in_play else None
    throwing = bool(driver.held_back.throwing & set(at.seats))
    seats = () if driver.at_the_door else at.awaited or at.session.seats
    countdown = timer(table) if at.session.status.counting and seats else None
    # Somebody at the door goes above the story. Marking a slow player away is less pressing.
    calls = {button.key for button in notices(at) if button.primary}
    # Only their first row may be in sight.
    standing = sorted((e for e in offer.buttons if e.key not in calls), key=lambda each: not each.primary)
    rows = [
        {
            "who": table.name(row.seat) if row.seat and len(at.seats) > 1 else "",
            "controls": node_json(list(row.controls), at.texts),
        }
        for row in prompt.choices
        if row.controls
    ]
    return {
        "table": {"title": table.title, "game": game_of(table).title, "mood": driver.game.mood},
        "turn": {
            "prompt": table.prompt,
            "opened": table.prompt_opened,
            "yours": bool(seats) and table.started and driver.game.has_the_move(at) and not throwing,
            "seconds": countdown.seconds if countdown else 0,
        },
        "me": _me(at, driver, seats[0]) if seats else None,
        "prompt": {
            "sentence": prompt.sentence,
            "tip": None if prompt.tip and prompt.tip.needs_felt else node_json(prompt.tip, at.texts),
            "rows": rows,
            "asides": node_json(list(prompt.asides), at.texts),
        },
        "stage": _stage(at, driver) if in_play else None,
        "sheet": node_json(prompt.sheet, at.texts),
        "calls": node_json([each for each in offer.buttons if each.key in calls], at.texts),
        "buttons": node_json([replace(each, primary=False) for each in standing], at.texts),
        "tabs": node_json(offer.tabs, at.texts),
        "dialog": node_json(offer.dialog, at.texts),
        "flock": at.flock[-MOST_FLOCK_CARDS:],
        "hand": hand.view(driver.lifted, throwing) if hand else None,
    }


def _stage(at: Context, driver: PhoneDriver) -> Json:
    game, beat = driver.game, driver.game.beat(at)
    log = told_on_screen(at.table, at.table.story[-_LOG_LINES:]) if game_of(at.table).free_play else []
    moment = driver.moments.current
    # The cards at the end are the honours, which the finale has yet to reveal.
    cards = () if moment and moment.finale else game.cards(at)
    return {
        "beat": node_json(beat and replace(beat, entry=None), at.texts),
        "moment": node_json(moment, at.texts),
        "cards": node_json([card for card in cards if not (beat and card.text == beat.text)], at.texts),
        "progress": game.progress(at),
        "log": node_json(log, at.texts),
    }


def _me(at: Context, driver: PhoneDriver, seat: SeatId) -> Json:
    player = at.table.seat(seat)
    facts = driver.game.place(at, seat) if at.table.started else PlaceFacts()
    known = {"name": player.name, "seat": player.colour, "part": part_played(at, player, facts)}
    return {**node_json(facts, at.texts), **known}
