"""A free table with every kind of piece, and moves of every kind to make at it."""

from msgspec.structs import replace

from engine.handling import GatherChips, MoveChips
from engine.rolls import plain_throw
from engine.sandbox import moves
from engine.sandbox.setup import ChipGroup, DiceGroup, Setup
from engine.spilling import TossChips
from engine.table import why_not
from engine.takeback import AnswerTakeBack, AskTakeBack
from tests.engine.tables import do, table_of

ADA, BO, CY = 1, 2, 3
KIT = Setup(
    "Everything",
    values=(("white", 1), ("red", 5), ("green", 25)),
    dice=(DiceGroup("d6", 3), DiceGroup("d20", 1, "onyx", (200, 300), 17)),
    places=True,
    buy_in=(ChipGroup("red", 5), ChipGroup("green", 3)),
    pot=True,
    cup=(DiceGroup("d6", 5),),
    markers=("Turn",),
    pad=("Ones", "Twos"),
    pad_grows=True,
)


def laid_out(*commands, setup=KIT, players=3):
    """The table after Ada has made these moves."""
    table = table_of("sandbox", players)
    for command in (moves.LayOut(setup), *commands):
        table = do(table, ADA, command)
    return table


def told(table, count=1):
    return [f"{entry.who} {entry.text}".strip() for entry in table.story[-count:]]


def whim(table, seat, random):
    """Any legal move, or None."""
    felt, number = table.felt, random.randrange(4)
    other, x, y = random.choice(table.playing), random.randrange(992), random.randrange(612)
    die = random.choice(felt.dice).id if felt.dice else 0
    stack = random.choice(felt.stacks).id if felt.stacks else 0
    choices = [
        *(moves.ShakeCup(), moves.Peek(), moves.Peek(), moves.LiftCup(), moves.PutInCup((die,))),
        *(
            moves.Bet(random.randrange(40)),
            moves.Pay(7, other),
            moves.BuyIn(number),
            moves.AddSidePot(number),
        ),
        moves.AwardPot(tuple(random.sample(table.playing, min(2, len(table.playing)))), number % 2),
        *(
            moves.DrawChips("red", number, (x, y)),
            moves.ReturnChips(stack, 1),
            moves.MakeChange(stack, number),
        ),
        *(MoveChips(stack, number, x, y), TossChips(((stack, number),), x, y, 900, -700), GatherChips(stack)),
        *(moves.AddDice(1, kind="d8"), moves.RemoveDice((die,)), moves.MoveDie(die, x, y)),
        *(moves.KeepDice((die,), bool(number)), moves.SetFace(die, number), plain_throw(table, seat)),
        *(moves.TypedRoll(notation="2d20kh1+d%"), moves.WriteScore(number, x), moves.PassMarker("Turn")),
        *(AskTakeBack(number), AnswerTakeBack(True), moves.TidyUp()),
    ]
    if table.rules.setup.name != KIT.name or random.random() < 0.1:
        choices += [moves.LayOut(KIT), moves.ClearFelt(), moves.SetOut()]
        choices.append(moves.AlterSetup(replace(KIT, pot=number > 0, cup=KIT.cup * (x > 300))))
    random.shuffle(choices)
    return next((command for command in choices if why_not(table, seat, command) is None), None)
