"""Turn the events of Disconnect into entries of the story log."""

from msgspec.structs import replace

from engine.disconnect.roles import agent_of, agents
from engine.disconnect.scenario.aspects import AspectNarrated
from engine.disconnect.scenario.first_player import FirstPlayerFound, TieBreakBegan, TieBreakRolled
from engine.disconnect.scenario.opening import ScenarioTestRolled
from engine.disconnect.scenario.picking import ScenarioBegan
from engine.disconnect.scenario.promises import OfferAccepted, OfferDropped, ShareOffered
from engine.disconnect.scenario.skill_tests import (
    Defended,
    PoolDrained,
    PoolGrew,
    SkillTestBegan,
    SkillTestRolled,
)
from engine.disconnect.scenario.winning import EndingNarrated, NarratingEnding, ScenarioWon
from engine.disconnect.scenes import scenario_of
from engine.disconnect.setting_up.briefing import MissionBegan
from engine.disconnect.setting_up.casting import AgentChosen, GameMasterSet
from engine.disconnect.setting_up.experience import SkillRaised
from engine.disconnect.state import DisconnectTable, Share, play_of
from engine.disconnect.successes import RATING_NAMES, Faces, count_successes
from engine.records import Event, SeatId
from engine.story.entries import Kind, StoryEntry
from engine.text import counted, listed


def tell(before: DisconnectTable, event: Event, after: DisconnectTable) -> list[StoryEntry]:
    return (
        _setting_up(event, after)
        or _rolls(event, after)
        or _turns(before, event, after)
        or _shares(event, after)
    )


def successes_text(count: int) -> str:
    return counted(count, "Success", "Successes") if count else "no Success"


def _setting_up(event: Event, table: DisconnectTable) -> list[StoryEntry]:
    rules = table.rules
    match event:
        case MissionBegan() if rules.mission:
            return [
                StoryEntry("part", f"Mission {rules.missions}"),
                StoryEntry("world", rules.mission.briefing, rules.mission.title),
                *(_cast(table, seat) for seat in agents(table)),
            ]
        case AgentChosen() if rules.underway:
            return [_cast(table, event.seat)]
        case GameMasterSet(seat=seat) if seat and table.started:
            return [_note(table, seat, "is the Game Master")]
        case SkillRaised():
            return [
                _told(
                    table,
                    "advance",
                    event.seat,
                    f"{table.name(event.seat)} raises {event.skill.title()} to {event.rating}.",
                )
            ]
        case ScenarioBegan() if scenario := scenario_of(table):
            return [StoryEntry("chapter", f"Scenario {rules.scenarios}: {scenario.title}")]
        case _:
            return []


def _rolls(event: Event, table: DisconnectTable) -> list[StoryEntry]:
    match event:
        case ScenarioTestRolled() | SkillTestRolled():
            return [_roll(table, event.seat, _thrown(event.faces))]
        case TieBreakBegan():
            return [StoryEntry("note", f"{listed([table.name(seat) for seat in event.tied])} are tied.")]
        case TieBreakRolled():
            return [_roll(table, event.seat, f"throws a {event.die.face}")]
        case FirstPlayerFound():
            return [
                _note(table, event.seat, "keeps that die and plays first" if event.added else "plays first")
            ]
        case Defended() if event.aspect:
            return [_roll(table, event.seat, f"defends{_using(table, event.aspect)}")]
        case PoolGrew():
            return [_roll(table, event.seat, "adds a die to their Pool")]
        case PoolDrained():
            out = "" if play_of(table).entrant(event.seat).pool else ", and is out"
            return [
                _roll(table, event.seat, f"loses {counted(event.count, 'die', 'dice')} to the Kitty{out}")
            ]
        case _:
            return []


def _turns(before: DisconnectTable, event: Event, table: DisconnectTable) -> list[StoryEntry]:
    match event:
        case AspectNarrated():
            aspect = _told(table, "aspect", event.seat, event.text, RATING_NAMES[event.rating])
            return [replace(aspect, ref=play_of(table).dossier[-1].number)]
        case SkillTestBegan():
            return _attempt(before, event)
        case ScenarioWon():
            return _won(table, event)
        case EndingNarrated():
            ending = before.frame(NarratingEnding)
            return [
                _told(table, "epilogue" if ending.mission else "narration", ending.winner, event.text, "won")
            ]
        case _:
            return []


def _shares(event: Event, table: DisconnectTable) -> list[StoryEntry]:
    match event:
        case ShareOffered(offer=offer):
            return [_note(table, offer.giver, f"offers {_share(table, offer)}")]
        case OfferAccepted(offer=offer):
            terms = f": “{offer.terms}”" if offer.terms else "."
            text = f"Promises {_share(table, offer)}{terms}"
            return [_told(table, "narration", offer.giver, text)]
        case OfferDropped() if event.asking:
            return [_note(table, event.seat, f"asks for {counted(event.asking, 'chip')} instead")]
        case OfferDropped(offer=offer, seat=seat):
            return [
                _note(table, seat, "withdraws the offer" if seat == offer.giver else "declines the offer")
            ]
        case _:
            return []


def _attempt(table: DisconnectTable, event: SkillTestBegan) -> list[StoryEntry]:
    arrives = "" if play_of(table).entrant(event.seat).arrived else "arrives, and "
    skill = event.skill.title()
    deed = f"opposes {table.name(event.rival)} in {skill}" if event.rival else f"tests {skill} alone"
    return [
        replace(_told(table, "narration", event.seat, event.text), title=deed),
        _roll(table, event.seat, f"{arrives}{deed}{_using(table, event.aspect)}"),
    ]


def _won(table: DisconnectTable, event: ScenarioWon) -> list[StoryEntry]:
    if not event.winner:
        return [StoryEntry("note", "No Agent is left, so nobody wins the Scenario.")]
    pegs = table.rules.agent_state(event.winner).pegs
    prize = f"the Mission with {pegs} pegs" if event.mission else "the Scenario"
    takes = f", and takes {event.kept} Experience" if event.kept and event.winner in table.playing else ""
    paid = (_note(table, event.winner, f"pays {_share(table, share)}") for share in event.paid)
    return [
        StoryEntry(
            "result", f"{table.name(event.winner)} wins {prize}{takes}.", "", event.winner, detail="won"
        ),
        *paid,
    ]


def _cast(table: DisconnectTable, seat: SeatId) -> StoryEntry:
    agent = agent_of(table, seat)
    return StoryEntry(
        "cast", f"Agent of {agent.corporation}, played by {table.seat(seat).name}.", agent.name, seat
    )


def _told(table: DisconnectTable, kind: Kind, seat: SeatId, text: str, detail: str = "") -> StoryEntry:
    return StoryEntry(kind, text, table.name(seat), seat, detail=detail)


def _roll(table: DisconnectTable, seat: SeatId, text: str) -> StoryEntry:
    return _told(table, "roll", seat, text)


def _note(table: DisconnectTable, seat: SeatId, text: str) -> StoryEntry:
    return StoryEntry("note", f"{table.name(seat)} {text}.", seat=seat)


def _thrown(faces: Faces) -> str:
    shown = " ".join(map(str, sorted(faces, reverse=True)))
    return f"throws {shown} ({successes_text(count_successes(faces))})"


def _using(table: DisconnectTable, number: int) -> str:
    aspect = play_of(table).aspect(number)
    if aspect is None:
        return ""
    name = f"“{aspect.text}”" if aspect.text else f"a {RATING_NAMES[aspect.rating]} Aspect"
    return f", exploiting {name}"


def _share(table: DisconnectTable, share: Share) -> str:
    return f"{table.name(share.taker)} {counted(share.chips, 'chip')} of the Kitty"
