"""What can be put to a vote."""

from engine.prophets.sheet import World
from engine.records import Event, Record, SeatId


class _Question(Record, frozen=True):
    seat: SeatId
    """Who stands behind it, and so votes yes. Nobody, if the table itself asks."""


class OnWorld(_Question, frozen=True, tag="on-world"):
    world: World
    undecided: bool = False
    """Whether its proposer has yet to vote, and so keeps it open to additions."""


class OnFact(_Question, frozen=True, tag="on-fact"):
    objector: SeatId
    number: int
    text: str


class OnTrait(_Question, frozen=True, tag="on-trait"):
    """Whether `seat` rolls the trait that they proposed. This one is decided by majority."""

    objector: SeatId


class OnMotion(_Question, frozen=True, tag="on-motion"):
    text: str


class OnBreak(_Question, frozen=True, tag="on-break"):
    pass


class OnFinish(_Question, frozen=True, tag="on-finish"):
    pass


class OnOptions(_Question, frozen=True, tag="on-options"):
    options: tuple[str, ...]


class OnCommandment(_Question, frozen=True, tag="on-commandment"):
    protagonist: SeatId
    commandment: int
    kept: bool


Question = OnWorld | OnFact | OnTrait | OnMotion | OnBreak | OnFinish | OnOptions | OnCommandment


class QuestionRaised(Event, frozen=True, tag="question-raised"):
    """It joins the agenda, and is voted on as soon as play can be interrupted."""

    question: Question
