"""The guided turns: for any state of the table, the one thing that happens next.

The rival is scripted and the small decisions are made for the visitors, but all go through the rules.
"""

from random import Random

import assets
from engine.bots import Bot
from engine.prophets.answer import Answering
from engine.prophets.bid import Bidding
from engine.prophets.call import Call
from engine.prophets.ending import Ending
from engine.prophets.narration import Narrating
from engine.prophets.plan import Planning
from engine.prophets.refresh import Refreshing
from engine.prophets.rounds import Round
from engine.prophets.traits import CloseWindow, ShowingTraits
from engine.prophets.twist import Twisting
from engine.prophets.vote import Vote
from engine.records import NOBODY
from engine.simulation import next_choice
from engine.state import AnyTable
from engine.table import finished
from game.kiosk import dice_cues, story_cues, vote_cues
from game.kiosk.cues import Cue, Deed, at_once
from game.kiosk.moment import Moment, Progress


def cue_for(table: AnyTable, progress: Progress) -> Cue:
    """`table` must be at rest between two moves."""
    now = Moment(table, progress)
    if finished(table):
        return Cue()
    return vote_cues.interruption(now) or _by_stage(now) or _left_to_a_bot(now)


def _by_stage(now: Moment) -> Cue | None:
    match now.table.top:
        case Planning(seat=seat):
            return story_cues.planning(now, seat)
        case Bidding():
            return story_cues.bidding(now)
        case Call():
            return story_cues.call(now)
        case Twisting():
            return story_cues.twisting(now)
        case Answering():
            return story_cues.answering(now)
        case ShowingTraits():
            return at_once(NOBODY, CloseWindow())
        case Round() as roll:
            return dice_cues.throwing(now, roll) if roll.to_throw else dice_cues.bumping(now)
        case Narrating() as narrating:
            return story_cues.narrating(now, narrating)
        case Refreshing():
            return story_cues.refreshing(now)
        case Vote() as vote:
            return vote_cues.voting(now, vote)
        case Ending():
            return story_cues.ending(now)
        case _:
            return None


def _left_to_a_bot(now: Moment) -> Cue:
    """The guide steers clear of auctions and breaks, but would not be stuck in one."""
    random = Random(f"{now.progress.seed}/{now.table.moves}")
    choice = next_choice(now.table, Bot(assets.deck, random), random)
    return Cue("The story moves on", now.last_said, deed=Deed(*choice, 0.8) if choice else None)
