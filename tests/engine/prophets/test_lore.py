"""A table's own world: adding to it, and hearing it come back."""

from random import Random

import pytest

import assets
from engine.bots import Bot
from engine.fold import new_table
from engine.prophets.deck import ProphetsDeck, ProphetsScene
from engine.prophets.lore import Lore, proper_names
from engine.prophets.options import PRESETS
from engine.prophets.setting_up.world import ProposeWorld
from engine.prophets.sheet import World, WorldDetail
from engine.prophets.votes.vote import CastVote
from engine.prophets.votes.world_details import AddToWorld, StrikeFromWorld
from engine.records import NOBODY
from engine.simulation import next_choice, perform, seating
from engine.table import finished
from tests.engine.prophets.staging import ADA, BO, CY, WORLD, Stage

DATA = assets.deck("prophets")
DECK, WHOLE_DECK = ProphetsDeck.load(DATA), ProphetsDeck.load(DATA, grown_up=True)
GROWN_UP_GODS = {"Alcohol", "Glory", "Honor", "Temper", "Technology", "Sex"}
SPRAWL = World("The Sprawl", "Hackers hide in the Undermarket.", "", (WorldDetail("person", "Vera Chrome"),))


def party_in(world, players):
    random, table = Random(1), new_table("prophets", "Test")
    bot, told = Bot(assets.deck, random), {}
    for command in seating(players, PRESETS["party"].options):
        table = perform(table, NOBODY, command, random)[1]
    table = perform(table, 1, ProposeWorld(world), random)[1]
    while not finished(table):
        table = perform(table, *next_choice(table, bot, random), random)[1]
        told |= {
            each.number: each.text
            for each in table.story
            if each.kind in ("plan", "twist", "answer", "narration")
        }
    return table, list(told.values())


def test_bots_in_a_home_made_world_tell_its_story_and_never_repeat_a_line():
    table, lines = party_in(SPRAWL, 5)
    whole = " ".join(lines)
    assert all(name in whole for name in ("Vera Chrome", "the Undermarket"))
    assert any(f"“{line.splitlines()[0]}”" in whole for line in lines), "an earlier chapter comes back"
    assert len(set(lines)) == len(lines)
    assert not [foe for foe in ("the goose", "the aunt", "Eel", "ostrich") if foe in whole]
    assert not GROWN_UP_GODS & {each.sheet.god for each in table.rules.characters}


def test_grown_up_content_is_offered_only_when_asked_for():
    assert (len(DECK.worlds), len(WHOLE_DECK.worlds)) == (6, 9)
    assert {p.god for p in WHOLE_DECK.prophets} - {p.god for p in DECK.prophets} == GROWN_UP_GODS
    assert {p.god for p in DECK.fitting_prophets(Random(1), WHOLE_DECK.worlds[-1], [])} == GROWN_UP_GODS
    assert not GROWN_UP_GODS & {p.god for p in DECK.fitting_prophets(Random(1), DECK.worlds[0], [])}


def test_an_invented_prophet_follows_the_god_that_was_typed():
    tea, money = (DECK.invent(Random(1), god) for god in ("Tea", "god of money"))
    assert tea.problem() is None and all("Tea" in line for line in (*tea.commandments, tea.situation))
    assert money.commandments == next(p for p in DECK.prophets if p.god == "Wealth").commandments


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Rain falls. Spies meet at the Iron Gate.", [("the Iron Gate", True)]),
        ("Everyone owes Mayor Ortega's bank, and I'm broke.", [("Mayor Ortega", False)]),
        ("The old Doge left a pretty English village on Friday.", [("the Doge", False)]),
        ("Mexico City is burning", []),
        ("It was torn from the Book of Everything, out of spite.", [("the Book of Everything", False)]),
        ("雨の街", []),
    ],
)
def test_names_are_found_inside_sentences(text, names):
    assert proper_names(text) == names


def test_anyone_adds_to_a_world_and_then_everyone_votes_afresh():
    stage = Stage(until="world").do(ADA, ProposeWorld(WORLD)).do(BO, CastVote(True))
    stage.do(
        CY, AddToWorld("place", "the sluice"), AddToWorld("fact", "It rains."), AddToWorld("thing", "a pun")
    )
    assert stage.awaited == (ADA, BO, CY)
    assert "already" in stage.why_not(BO, AddToWorld("place", "The Sluice"))
    assert "at most 40" in stage.why_not(BO, AddToWorld("person", "x" * 41))
    cards = stage.do(BO, StrikeFromWorld("a pun")).all_vote().table.rules.cards
    assert [(c.kind, c.name, c.text, c.seat) for c in cards] == [
        ("place", "the sluice", "", CY),
        ("fact", "", "It rains.", CY),
    ]
    assert "its vote" in stage.why_not(BO, AddToWorld("place", "the pier"))


def test_the_card_that_was_played_as_a_twist_is_the_foe():
    scene = ProphetsScene(SPRAWL, DECK.prophets[0], twist="Our own twist", foe="Vera")
    told = " ".join(answer.text for answer in DECK.answers(Random(1), scene, 99))
    assert "at Vera" in told and "the opposition" not in told


def test_a_ready_prophets_situation_gives_no_names():
    indigo = next(each for each in DECK.prophets if "Keep Out" in each.situation)
    scene = ProphetsScene(SPRAWL, indigo, lore=Lore(names=("Keep Out",), prophets=(indigo.name,)))
    assert not any("Keep Out" in plan.goal for plan in DECK.plans(Random(1), scene, 99))
