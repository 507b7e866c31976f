"""The table options of Disconnect. Tables begun before they existed play on without them."""

from engine.procedure import Option

SUITED_ASPECTS = "suited-aspects"
SPOILS = "spoils"

OPTIONS = (
    Option(
        SUITED_ASPECTS,
        "Aspects suit a skill",
        "Its narrator picks the skill that an Aspect helps, and gets one more die from it.",
        default=True,
    ),
    Option(SPOILS, "Spoils", "The winner of an Opposed test adds a die to their Pool.", default=True),
)
