"""An earlier release's saves open whole. The TOML samples here are opened by their readers' tests."""

import json
import shutil
from functools import reduce

import pytest

import net
from engine.fold import evolve, new_table
from engine.games import GAME_KEYS
from net.header import FORMAT
from tests.saves.make_samples import FOLDER, event_shapes, facts

SAMPLES = [f"{game}-{version}" for game in GAME_KEYS for version in range(1, FORMAT + 1)]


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


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_released_save_resumes_with_its_seat_chips_dice_and_story(sample, tmp_path):
    expected = stored(f"{sample}.json")
    session = net.resume(shutil.copy(FOLDER / f"{sample}.table", tmp_path))
    try:
        assert [session.table.name(seat) for seat in session.seats] == ["Zoë 龍"]
        moves = list(session.moves())[: expected["moves"]]
    finally:
        session.close()
    table = reduce(evolve, moves, new_table(session.table.game, session.table.title))
    assert facts(table, moves) == expected


@pytest.mark.parametrize("sample", SAMPLES)
def test_released_events_keep_their_tags_and_the_order_of_their_fields(sample):
    now = event_shapes(sample.partition("-")[0])
    assert [
        tag for tag, old in stored(f"{sample}.events.json").items() if not still_reads(old, now.get(tag))
    ] == []


def test_only_a_new_last_field_with_a_default_keeps_an_event_readable():
    def event(*fields):
        return {"tag": "t", "fields": [[name, "IntType", name != "optional"] for name in fields]}

    assert still_reads(event("a", "b"), event("a", "b", "optional"))
    assert not any(still_reads(event("a", "b"), event(*new)) for new in ("a", "ba", "abc"))
