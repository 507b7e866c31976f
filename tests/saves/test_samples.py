"""An earlier release's saves open whole. The TOML samples here are opened by their readers' tests."""

import json
import shutil
from functools import cache, reduce

import pytest

import net
from engine.fold import evolve, new_table
from engine.games import GAME_KEYS
from engine.table import waiting_on
from net.storage.format import FORMAT
from tests.saves.make_samples import ADA, FOLDER, event_shapes, facts

RELEASES = [f"{game}-{version}" for game in GAME_KEYS for version in range(1, FORMAT + 1)]
LATER_EVENTS = [f"{game}-1.1" for game in GAME_KEYS]
"""Each of these has a list of events. Release 1.1 added some without changing the format."""
SAMPLES = sorted(path.stem for path in FOLDER.glob("*.table"))
"""A letter after the format's number marks a game of unusual moves, kept for the events that it holds."""
NEVER_WRITTEN = {
    # Only Dark Prophets bumps dice.
    "disconnect-1": {"die-tipped"},
    # Nor has the sandbox a lobby, bots, or latecomers who wait for a seat.
    "sandbox-1": {
        "die-tipped",
        "ready-set",
        "order-set",
        "options-set",
        "game-started",
        "bot-set",
        "seat-admitted",
        "seat-given",
    },
}
"""Every table's events that no move of that game can lead to. Another game's sample replays each."""


def stored(name):
    return json.loads((FOLDER / name).read_text(encoding="utf-8"))


def still_reads(old, new):
    """Whether all that was stored in the shape `old` is understood by the shape `new`."""
    if old == new or not (isinstance(old, dict) and isinstance(new, dict)):
        return old == new
    if "fields" in old and "fields" in new:
        kept, added = new["fields"][: len(old["fields"])], new["fields"][len(old["fields"]) :]
        same = all(
            a[0] == b[0] and still_reads(a[1], b[1]) for a, b in zip(old["fields"], kept, strict=False)
        )
        whole = old["tag"] == new["tag"] and len(kept) == len(old["fields"])
        return whole and same and not any(required for *_, required in added)
    if "any of" in old:
        return all(any(still_reads(a, b) for b in new.get("any of", ())) for a in old["any of"])
    return "many" in old and "many" in new and still_reads(old["many"], new["many"])


@pytest.fixture(scope="module")
def resumed(tmp_path_factory):
    """Each sample's own players, its table and its stored moves."""

    @cache
    def resume(sample):
        session = net.resume(shutil.copy(FOLDER / f"{sample}.table", tmp_path_factory.mktemp(sample)))
        try:
            players = [session.table.seat(seat).name for seat in session.seats]
            return players, session.table, list(session.moves())[: stored(f"{sample}.json")["moves"]]
        finally:
            session.close()

    return resume


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_released_save_resumes_with_its_seat_chips_dice_and_story(sample, resumed):
    players, table, moves = resumed(sample)
    assert players == ["Zoë 龍"]
    replayed = reduce(evolve, moves, new_table(table.game, table.title))
    assert facts(replayed, moves) == stored(f"{sample}.json")


def test_heaped_and_spilled_chips_lie_where_they_were_saved(resumed):
    stacks = resumed("sandbox-spills")[1].felt.stacks
    assert [[each.id, " ".join(each.chips), *each.at] for each in stacks] == stored(
        "sandbox-spills.stacks.json"
    )


def test_a_world_that_was_saved_undecided_still_waits_for_its_proposer(resumed):
    table = resumed("prophets-1u")[1]
    assert table.top.question.undecided and ADA in waiting_on(table) and table.rules.world is None


@pytest.mark.parametrize("release", RELEASES)
def test_every_released_event_is_replayed_from_a_stored_file(release, resumed):
    moves = [move for sample in SAMPLES if sample.startswith(release) for move in resumed(sample)[2]]
    replayed = {event.__struct_config__.tag for move in moves for event in move.events}
    assert set(stored(f"{release}.events.json")) - replayed == NEVER_WRITTEN.get(release, set())


def test_every_later_event_is_replayed_from_a_stored_file_of_some_game(resumed):
    moves = [move for sample in SAMPLES for move in resumed(sample)[2]]
    replayed = {event.__struct_config__.tag for move in moves for event in move.events}
    assert {tag for release in LATER_EVENTS for tag in stored(f"{release}.events.json")} == replayed


@pytest.mark.parametrize("release", RELEASES + LATER_EVENTS)
def test_released_events_keep_their_tags_and_the_order_of_their_fields(release):
    now = event_shapes(release.partition("-")[0])
    assert [
        tag for tag, old in stored(f"{release}.events.json").items() if not still_reads(old, now.get(tag))
    ] == []


def test_only_a_new_last_field_with_a_default_keeps_an_event_readable():
    def event(*fields):
        return {"tag": "t", "fields": [[name, "IntType", name != "optional"] for name in fields]}

    assert still_reads(event("a", "b"), event("a", "b", "optional"))
    assert not any(still_reads(event("a", "b"), event(*new)) for new in ("a", "ba", "abc"))
