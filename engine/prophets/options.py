"""The table options of Dark Prophets, and the presets made of them."""

from collections.abc import Sequence

from engine.procedure import Option, Preset

DIVINE_INTERVENTION = "divine-intervention"
SCREEN_TIME = "screen-time"
COMMANDMENTS_BITE = "commandments-bite"
HUNGRY_PROPHECY = "hungry-prophecy"
GENEROUS_BANK = "generous-bank"
SECOND_WIND = "second-wind"
NO_TIES = "no-ties"
RISING_TENSION = "rising-tension"
ACTS = {"one-act": 1, "two-acts": 2, "three-acts": 3}

DRAFT_OPTIONS = (
    Option(
        DIVINE_INTERVENTION,
        "Divine Intervention",
        "Once a game session, settle a twist by bidding on your God instead of rolling.",
        default=True,
    ),
    Option(SCREEN_TIME, "Screen time", "Pay Plot in another’s turn for facts that nobody can object to."),
    Option(
        COMMANDMENTS_BITE,
        "Commandments bite",
        "Keeping a Commandment at a cost earns a Reward. Breaking one costs Wrath.",
    ),
    Option(HUNGRY_PROPHECY, "Hungry Prophecy", "Prophecy drains at a break too, and must be fed."),
    Option(GENEROUS_BANK, "Generous bank", "The bank matches every chip you win. Recommended for campaigns."),
)

"""Those that make the designer's loose notes playable."""
PARTY_OPTIONS = (
    Option(SECOND_WIND, "Second wind", "A player with no Plot gets a chip whenever a turn begins."),
    Option(NO_TIES, "No ties", "The bank adds a chip to a turn’s first ante, so that somebody wins."),
    Option(
        RISING_TENSION,
        "Rising tension",
        "Each round adds a die to both sides. From the third, whoever leads takes the rest.",
    ),
    Option("one-act", "One act", "A turn for everyone, then the finale.", group="acts"),
    Option("two-acts", "Two acts", "Two turns each, with a break between.", group="acts"),
    Option("three-acts", "Three acts", "Three turns each, with two breaks.", group="acts"),
)
OPTIONS = DRAFT_OPTIONS + PARTY_OPTIONS

PRESETS = {
    "party": Preset(
        "Party",
        "A whole story in one sitting",
        (GENEROUS_BANK, SECOND_WIND, NO_TIES, RISING_TENSION, "two-acts"),
    ),
    "classic": Preset("Classic", "The designer’s game, no set end", (DIVINE_INTERVENTION,)),
    "campaign": Preset("Campaign", "A saga over many evenings", (DIVINE_INTERVENTION, GENEROUS_BANK)),
}


def act_count(options: Sequence[str]) -> int:
    """How many acts the story has, or 0 if it has no set end."""
    return max((ACTS.get(key, 0) for key in options), default=0)
