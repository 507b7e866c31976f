import re
from dataclasses import replace
from random import Random

import pytest

import assets
from engine.disconnect import deck as disconnect
from engine.lines import HeardLines, fill, recognise, slots_of
from engine.prophets.deck import ProphetsDeck, ProphetsScene
from engine.prophets.lore import Lore
from engine.prophets.sheet import Prophet, World
from engine.story.entries import StoryEntry
from game.art.sigils import SIGILS
from game.art.vignettes import SCENES
from game.prompts.forms.decks import sigil_of

DATA = assets.deck("prophets")
DECK = ProphetsDeck.load(DATA, grown_up=True)
MISSIONS = disconnect.DisconnectDeck.load(assets.deck("disconnect"))
SUITS = [DATA["common"], DATA["plain"], DATA["remembering"], *DATA["worlds"], *DATA["prophets"]]
TWISTS = [card for suit in SUITS for card in suit["twists"]]
PLANS = [card for suit in SUITS for card in suit["plans"]]
SLOTS = {
    **dict.fromkeys(("name", "fact", "won", "lost", "world"), "X"),
    "hero": "Ada",
    "rival": "Bo",
    "god": "Tea",
    "place": "the mill",
    "thing": "the cup",
    "person": "the cook",
}
ADA = Prophet("Ada", "Tea", ("Stir", "Sip", "Share"), "Potter", "", 3, 3, 2)
ALL = 1000


def strings(value):
    if isinstance(value, str):
        return [value]
    children = value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
    return [text for child in children for text in strings(child)]


def test_there_is_plenty_to_play_with_and_all_of_it_is_legal():
    assert len(DECK.worlds) >= 6
    assert len({prophet.god for prophet in DECK.prophets}) >= 16
    assert len({(prophet.wrath, prophet.prophecy) for prophet in DECK.prophets}) >= 12
    assert len({card["text"] for card in TWISTS}) >= 100
    assert len(MISSIONS.missions) >= 5
    assert len(MISSIONS.agents) >= 10
    assert not any(
        each.problem() for each in DECK.worlds + DECK.prophets + MISSIONS.missions + MISSIONS.agents
    )


def test_no_line_can_set_a_name_against_itself():
    for slots in map(slots_of, strings(DATA)):
        assert "name" not in slots or not slots & {"person", "place", "thing"}


def test_lines_fit_on_a_card():
    assert (
        max(
            map(
                len,
                strings([TWISTS, PLANS, DATA["common"], DATA["plain"], assets.deck("disconnect")["common"]]),
            )
        )
        <= 90
    )


def test_every_twist_is_met_by_its_own_answer_and_narration():
    for card in TWISTS:
        scene = ProphetsScene(None, ADA, twist=fill(card["text"], SLOTS))
        assert recognise(card["answer"], DECK.answers(Random(1), scene)[0].text) is not None
        assert recognise(card["gain"], DECK.narrations(Random(1), scene, True)[0]) is not None
        assert recognise(card["setback"], DECK.narrations(Random(1), scene, False)[0]) is not None


@pytest.mark.parametrize("outcome", ["reached", "cost", "failed"])
def test_every_plan_has_its_own_result_about_the_same_people(outcome):
    for card in PLANS:
        result = DECK.results(Random(1), ProphetsScene(None, ADA, goal=fill(card["goal"], SLOTS)), outcome)[0]
        named = set(re.findall(r"\{(\w+)\}", card["goal"])) | {"hero"}
        assert recognise(card[outcome], result) is not None, card["goal"]
        assert all(
            SLOTS[slot] == value for slot, value in recognise(card[outcome], result).items() if slot in named
        )


def test_every_line_can_be_told_in_ready_and_invented_worlds():
    rng, told = Random(1), []
    worlds = [*DECK.worlds, World("Ours"), None] * 3
    for world, hero in zip(worlds, [*DECK.prophets, ADA], strict=False):
        scene = ProphetsScene(world, hero, hero, "Our own goal", "Our own twist", lore=Lore(*[("It",)] * 8))
        told += [text for plan in DECK.plans(rng, scene, ALL) for text in (plan.goal, *plan.steps)]
        told += [answer.text for answer in DECK.answers(rng, scene, ALL)]
        told += DECK.twists(rng, scene, ALL) + DECK.facts(rng, scene, ALL) + DECK.epilogues(rng, scene, ALL)
        told += DECK.narrations(rng, scene, True, ALL) + DECK.narrations(rng, scene, False, ALL)
        told += [text for end in ("reached", "cost", "failed") for text in DECK.results(rng, scene, end, ALL)]
    assert not [text for text in told if "{" in text or text[0].islower()]


def test_forty_twists_go_by_without_a_repeat_even_in_an_invented_world():
    rng, used = Random(1), []
    for _ in range(40):
        used += DECK.twists(rng, ProphetsScene(World("Ours"), ADA, ADA, used=used), 1)
    assert len(set(used)) == 40


def test_a_line_counts_as_heard_whoever_it_was_about():
    scene = ProphetsScene(DECK.worlds[0], ADA)
    first = DECK.narrations(Random(1), scene, True, 1)
    again = DECK.narrations(Random(1), replace(scene, hero=DECK.prophets[0], used=first), True, 1)
    assert again[0].replace(DECK.prophets[0].name, "Ada") != first[0]


def test_lines_are_remembered_after_the_story_drops_them_but_not_into_a_new_game():
    memory = HeardLines()
    memory.heard([StoryEntry("twist", "A goose.", number=0), StoryEntry("roll", "throws 6", number=1)])
    assert memory.heard([StoryEntry("plan", "Run.", number=400)]) == ["A goose.", "Run."]
    assert memory.heard([StoryEntry("plan", "Begin.", number=0)]) == ["Begin."]


def test_braces_in_a_players_name_stay_as_typed():
    assert fill("{hero} waves.", {"hero": "{rival} \\1"}) == "{rival} \\1 waves."


def test_every_disconnect_line_can_be_told():
    rng, told = Random(1), []
    for mission in MISSIONS.missions:
        for scenario in mission.scenarios:
            scene = disconnect.DisconnectScene(mission, scenario, *MISSIONS.agents[:2], "A loose tile")
            assert MISSIONS.aspects(rng, scene)[0] in scenario.aspects
            for tell in (
                MISSIONS.arrivals,
                MISSIONS.scenario_endings,
                MISSIONS.mission_endings,
                MISSIONS.terms,
            ):
                told += tell(rng, scene, ALL)
            for skill in ("social", "physical", "mental"):
                told += MISSIONS.solitary(rng, scene, skill, ALL) + MISSIONS.opposed(rng, scene, skill, ALL)
    assert not [text for text in told if "{" in text]


def test_every_god_has_a_sigil_of_its_own_and_every_world_a_picture():
    sigils = [sigil_of(prophet.god) for prophet in DECK.prophets]
    assert len(set(sigils)) == len(sigils) and set(sigils) <= set(SIGILS)
    assert (sigil_of(" LOVE "), sigil_of("Honour")) == ("heart", "shield")
    assert sigil_of("茶") in set(SIGILS) - set(sigils)
    assert sorted(world["scene"] for world in DATA["worlds"]) == sorted(SCENES)
