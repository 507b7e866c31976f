"""Every command of the free table, in one place. Each is defined beside the pieces that it moves."""

from engine.dice import TypedRoll
from engine.sandbox.cups import LiftCup, Peek, PutInCup, ShakeCup
from engine.sandbox.dice import AddDice, KeepDice, MoveDie, RemoveDice, SetFace
from engine.sandbox.markers import PassMarker
from engine.sandbox.pad import WriteScore
from engine.sandbox.pots import AddSidePot, AwardPot, Bet, BuyIn, Pay
from engine.sandbox.rack import DrawChips, MakeChange, ReturnChips
from engine.sandbox.setting_up import AlterSetup, ClearFelt, LayOut, SetOut, TidyUp
from engine.sandbox.setup import CHIP_COLOURS

__all__ = [
    "CHIP_COLOURS",
    "AddDice",
    "AddSidePot",
    "AlterSetup",
    "AwardPot",
    "Bet",
    "BuyIn",
    "ClearFelt",
    "DrawChips",
    "KeepDice",
    "LayOut",
    "LiftCup",
    "MakeChange",
    "MoveDie",
    "PassMarker",
    "Pay",
    "Peek",
    "PutInCup",
    "RemoveDice",
    "ReturnChips",
    "SetFace",
    "SetOut",
    "ShakeCup",
    "TidyUp",
    "TypedRoll",
    "WriteScore",
]
