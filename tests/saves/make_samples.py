"""Adds samples of the present save format: `python -m tests.saves.make_samples`. It never replaces one."""

import json
from pathlib import Path
from random import Random

import msgspec
from msgspec.structs import replace

import assets
from engine.bots import Bot
from engine.fold import story_of
from engine.games import GAME_KEYS, game_named
from engine.lobby import StartGame
from engine.presence import ComeBack, MarkAway
from engine.schema import schema
from engine.seats import AddBot, AddPlayer
from engine.simulation import next_choice, perform
from engine.table import Intent, play, why_not
from engine.takeback import AskTakeBack
from net.protocol import auth
from net.storage.format import FORMAT, encode_header, new_header
from net.storage.identity import token_for
from net.storage.replay import MoveRecord, opening_state, written

FOLDER = Path(__file__).parent
MOVES = {"prophets": 420, "disconnect": 110, "sandbox": 60}
ADA = 1


def facts(table, moves):
    """What a player would notice if it were lost. The state's own layout is free to change."""
    told = [
        entry
        for entry in story_of(table.game, table.title, moves)
        if entry.kind in ("plan", "twist", "aspect")
    ]
    return {
        "moves": table.moves,
        "players": [table.seat(seat).name for seat in table.playing],
        "options": list(table.options),
        "chips": table.chips.piles,
        "faces": [die.face for die in table.felt.dice],
        "told": [_as_released(entry).splitlines()[0] for entry in told],
    }


def _as_released(entry):
    rating = f" [{entry.detail}]" if entry.kind == "aspect" else ""
    return (entry.text or "(said aloud)") + rating


def event_shapes(game):
    return {
        kind.__struct_config__.tag: shape(msgspec.inspect.type_info(kind)) for kind in schema(game).by_event
    }


def shape(info):
    """A type as it is stored, with a record's fields in their order."""
    match info:
        case msgspec.inspect.StructType():
            fields = [[field.name, shape(field.type), field.required] for field in info.fields]
            return {"tag": info.tag, "fields": fields}
        case msgspec.inspect.UnionType():
            return {"any of": [shape(each) for each in info.types]}
        case msgspec.inspect.TupleType():
            return {"each of": [shape(each) for each in info.item_types]}
        case msgspec.inspect.VarTupleType():
            return {"many": shape(info.item_type)}
        case msgspec.inspect.LiteralType():
            return {"any of": list(info.values)}
    return type(info).__name__


def played(table, device):
    random = Random(FORMAT)
    bot, game = Bot(assets.deck, random), game_named(table.game)
    move, table = play(table, Intent(device, 0, 0, AddPlayer("Zoë 龍")))
    yield move, table
    script = [] if game.free_play else [(ADA, AddBot("Bo")), (ADA, AddBot("Cy")), (ADA, StartGame())]
    asides = {30: AskTakeBack(1), 40: MarkAway(ADA), 45: ComeBack(), 50: AddBot("Di")}
    while table.moves < MOVES[game.key]:
        due = min(asides, default=None)
        if script:
            choice = script.pop(0)
        elif due and table.moves >= due and not why_not(table, ADA, asides[due]):
            choice = ADA, asides.pop(due)
        else:
            choice = next_choice(table, bot, random)
        move, table = perform(table, *choice, random)
        yield move, table


def make(game, path):
    header = new_header(f"{FORMAT:016x}", game, "A sample", b"sample key")
    header = replace(header, holder="sample", player="Zoë 龍", lan=False, portable=True)
    state, data, moves = opening_state(game, header.title, header.origin), encode_header(header), []
    for move, table in played(state.table, auth.device_of(token_for(header))):
        record, state = written(state, MoveRecord("", 0, move.seat, move.events), table)
        data, moves = data + record, [*moves, move]
    path.write_bytes(data)
    lines = [f" {json.dumps(tag)}: {json.dumps(each)}" for tag, each in event_shapes(game).items()]
    path.with_suffix(".events.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
    path.with_suffix(".json").write_text(json.dumps(facts(table, moves), indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    for key in GAME_KEYS:
        if not (sample := FOLDER / f"{key}-{FORMAT}.table").exists():
            make(key, sample)
