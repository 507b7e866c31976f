"""Missions between bots, to see how long they last and whether a one-track strategy pays too well."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import sqrt
from random import Random
from typing import Any

from engine.bots import Bot, DeckReader
from engine.bots.disconnect import DisconnectBot, Strategy
from engine.disconnect.scenario.promises import OfferAccepted, OfferDropped, ShareOffered
from engine.disconnect.scenario.winning import ScenarioWon
from engine.disconnect.state import DisconnectTable
from engine.records import Event
from engine.simulation import self_play
from engine.studies.checks import chips_unaccounted, summary
from engine.table import finished

TOO_STRONG = 1.5
"""A strategy should not win more than so many times its fair share."""

_MATCHES: tuple[tuple[Strategy, Strategy], ...] = (
    ("always", "judge"),
    ("never", "judge"),
    ("always", "never"),
    ("never", "always"),
)
"""The strategy of one Agent, and that of all the others."""
_COUNTS = ("openings", "won_by_best_opening", "offers", "offers_haggled", "promises")
_ONE = {"always": "Always attacking", "never": "Never attacking"}
_OTHERS = {"judge": "attack on good odds", "always": "always attack", "never": "never attack"}


def study(
    players: int,
    games: int,
    seed: int,
    options: Sequence[str] | None,
    read_deck: DeckReader,
    on_game: Callable[[], None],
) -> dict[str, Any]:
    """Each game is one Mission. The matches take turns, and so does the seat of the odd Agent out."""
    random, totals = Random(seed), Counter[str]()
    cast, played, won = Bot(read_deck, random), Counter[int](), Counter[int]()
    cast.games["disconnect"] = agents = DisconnectBot(read_deck, random)
    for game in range(games):
        match, odd_seat = game % len(_MATCHES), game // len(_MATCHES) % players + 1
        one, others = _MATCHES[match]
        agents.strategies = {seat: one if seat == odd_seat else others for seat in range(1, players + 1)}
        for move, table in self_play("disconnect", players, cast, random, options):
            totals.update(name for event in move.events for name in _counted(event, table))
        totals.update(finished=finished(table), moves=table.moves, scenarios=table.rules.scenarios)
        totals.update(chips_unaccounted=chips_unaccounted(table))
        played[match] += 1
        won[match] += table.rules.champion == odd_seat
        on_game()
    strategies = [
        {"strategy": one, "against": others, "games": played[match], "wins": won[match]}
        for match, (one, others) in enumerate(_MATCHES)
        if played[match]
    ]
    counts = {
        key: int(totals[key]) for key in ("finished", "moves", "scenarios", "chips_unaccounted", *_COUNTS)
    }
    return {"games": games, **counts, "players": players, "strategies": strategies}


def report(result: dict[str, Any]) -> str:
    games, players = max(result["games"], 1), result["players"]
    lines = [
        *summary(result, f"Missions of {players} Agents"),
        f"A Mission took {result['scenarios'] / games:.1f} Scenarios, {result['moves'] / games:.0f} moves.",
        f"A fair share of the wins is {1 / players:.0%}.",
        f"The best opening roll won {result['won_by_best_opening'] / max(result['openings'], 1):.0%}"
        f" of {result['openings']:,} Scenarios.",
        f"Of {result['offers']:,} offers of a share, {result['offers_haggled']:,} were haggled over"
        f" and {result['promises']:,} accepted.",
    ]
    for match in result["strategies"]:
        share = match["wins"] / match["games"]
        margin = 2 * sqrt((1 - 1 / players) / players / match["games"])
        too_strong = (share - margin) * players > TOO_STRONG
        warning = f" That is more than {TOO_STRONG} times its share." if too_strong else ""
        lines.append(
            f"{_ONE[match['strategy']]} won {share:.0%} of {match['games']:,}"
            f" against Agents who {_OTHERS[match['against']]}"
            f" (luck: {100 * margin:.0f} points either way).{warning}"
        )
    return "\n".join(lines)


def _counted(event: Event, after: DisconnectTable) -> list[str]:
    match event:
        case ScenarioWon() if (play := after.rules.play) and play.first:
            return ["openings", *(["won_by_best_opening"] if event.winner == play.first else [])]
        case ShareOffered():
            return ["offers"]
        case OfferDropped() if event.asking:
            return ["offers_haggled"]
        case OfferAccepted():
            return ["promises"]
        case _:
            return []
