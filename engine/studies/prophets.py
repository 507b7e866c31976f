"""Games between bots, counted up for a designer: what twists, goals and breaks come to."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice
from random import Random
from typing import Any

from engine.bots import Bot, DeckReader
from engine.fold import Move
from engine.games import MOST_SEATS
from engine.prophets import bumps
from engine.prophets.break_time import advancement, feeding
from engine.prophets.options import DRAFT_OPTIONS
from engine.prophets.setting_up import cast
from engine.prophets.state import ProphetsTable
from engine.prophets.turns import auction, intervention, narration, plan, rounds
from engine.records import NOBODY, Event, SeatId
from engine.simulation import self_play
from engine.studies.checks import chips_unaccounted, summary
from engine.table import finished

_MOST_MOVES = 50_000
_COLUMNS = (
    ("rounds_a_twist", "Rounds a twist", "{:.2f}"),
    ("rounds_a_twist_p95", "95% within", "{}"),
    ("goals_reached", "Goals reached", "{:.0%}"),
    ("turns_skipped", "Turns skipped", "{}"),
    ("full_refills", "Full refills", "{:.0%}"),
    ("advances", "Advances", "{}"),
    ("ascensions", "Ascensions", "{}"),
)


def study(
    players: int | None,
    games: int,
    seed: int,
    options: Sequence[str] | None,
    read_deck: DeckReader,
    on_game: Callable[[], None],
) -> dict[str, Any]:
    """With no `players` the tables have 2 to 8, and with no `options` each game draws its own."""
    totals: Counter[str] = Counter()
    groups: dict[str, defaultdict[str, Counter[str]]] = {
        key: defaultdict(Counter) for key in ("spread", "option")
    }
    random = Random(seed)
    bot = Bot(read_deck, random)
    for _ in range(games):
        chosen = [each.key for each in DRAFT_OPTIONS if random.random() < 0.5] if options is None else options
        seats = players or random.randint(2, MOST_SEATS)
        for spread, counts in _one_game(self_play("prophets", seats, bot, random, chosen), totals).items():
            totals.update(counts)
            groups["spread"][spread].update(counts)
            for option in DRAFT_OPTIONS:
                groups["option"][f"{option.title} {'on' if option.key in chosen else 'off'}"].update(counts)
        on_game()
    return {
        "games": games,
        **{key: totals[key] for key in ("finished", "moves", "chips_unaccounted")},
        "overall": _figures(totals),
        **{
            f"by_{key}": {name: _figures(group[name]) for name in sorted(group)}
            for key, group in groups.items()
        },
    }


def report(result: dict[str, Any]) -> str:
    lines = summary(result)
    sections = {
        "": {"All Prophets": result["overall"]},
        "Wrath/Career/Prophecy": result["by_spread"],
        "Option": result["by_option"],
    }
    for title, rows in sections.items():
        lines += ["", _row(title, [heading for _, heading, _ in _COLUMNS])]
        for name, figures in rows.items():
            lines.append(
                _row(
                    name, ["-" if figures[k] is None else form.format(figures[k]) for k, _, form in _COLUMNS]
                )
            )
    lines += [
        "",
        "Rounds are those of twists settled by dice. Goals reached include those reached at a cost.",
        "A turn is skipped when its player has no Plot.",
    ]
    return "\n".join(lines)


class _Tally:
    """One game's counts, for each starting spread of traits. A turn counts for its Protagonist."""

    def __init__(self) -> None:
        self.by_spread: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._spreads: dict[SeatId, str] = {}
        self._protagonist = NOBODY
        self._rounds = 0

    def count(self, event: Event, after: ProphetsTable) -> None:
        """`after` is the table once the event's whole move is over."""
        match event:
            case cast.ProphetEntered():
                (sheet,) = (each.sheet for each in after.rules.characters if each.number == event.number)
                self._spreads[event.seat] = f"{sheet.wrath}/{sheet.career_score}/{sheet.prophecy}"
            case plan.PlanStated():
                self._protagonist = event.seat
            case auction.RoleWon():
                self._add(self._protagonist, "twists")
                self._rounds = 0
            case intervention.InterventionWon():
                self._add(self._protagonist, "interventions")
            case rounds.RoundSettled():
                self._rounds += 1
                self._add(self._protagonist, "rounds", f"round {self._rounds}")
            case plan.TurnPassed():
                self._add(event.seat, "turns_skipped")
            case narration.TurnJudged():
                self._add(self._protagonist, "plans", event.outcome)
            case feeding.FeedingFinished(seat=seat):
                self._add(seat, "breaks", "hungry" if feeding.lacking(after, seat) else "refills")
            case advancement.AdvanceJudged():
                self._add(event.seat, "tries", "advances" if event.risen else "failures")
            case bumps.Ascended():
                self._add(event.seat, "ascensions")

    def _add(self, seat: SeatId, *names: str) -> None:
        self.by_spread[self._spreads[seat]].update(names)


def _one_game(moves: Iterator[tuple[Move, ProphetsTable]], totals: Counter[str]) -> dict[str, Counter[str]]:
    tally = _Tally()
    for move, table in islice(moves, _MOST_MOVES):
        for event in move.events:
            tally.count(event, table)
        totals.update(moves=1, finished=int(finished(table)), chips_unaccounted=chips_unaccounted(table))
    return tally.by_spread


def _figures(counts: Counter[str]) -> dict[str, float | None]:
    def share(part: int, whole: int) -> float | None:
        return round(part / whole, 3) if whole else None

    return {
        "rounds_a_twist": share(counts["rounds"], counts["twists"] - counts["interventions"]),
        "rounds_a_twist_p95": _rounds_within(counts, 0.95),
        "goals_reached": share(counts["reached"] + counts["cost"], counts["plans"]),
        "full_refills": share(counts["refills"], counts["breaks"]),
        **{key: counts[key] for key in ("plans", "twists", "breaks", "tries", "advances", "ascensions")},
        "turns_skipped": counts["turns_skipped"],
        "ties": counts["cost"],
    }


def _rounds_within(counts: Counter[str], share: float) -> int | None:
    """The fewest rounds within which this share of the twists that went to dice were settled."""
    twists = counts["round 1"]
    return (
        next(n for n in count(1) if twists - counts[f"round {n + 1}"] >= share * twists) if twists else None
    )


def _row(name: str, cells: Sequence[str]) -> str:
    return f"{name:<24}" + "".join(cell.rjust(len(c[1]) + 2) for cell, c in zip(cells, _COLUMNS, strict=True))
