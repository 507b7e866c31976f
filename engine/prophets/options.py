"""The table options of Dark Prophets."""

from engine.procedure import Option

DIVINE_INTERVENTION = "divine-intervention"
SCREEN_TIME = "screen-time"
COMMANDMENTS_BITE = "commandments-bite"
HUNGRY_PROPHECY = "hungry-prophecy"
GENEROUS_BANK = "generous-bank"

OPTIONS = (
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

PRESETS = {"Classic": (DIVINE_INTERVENTION,), "Campaign": (DIVINE_INTERVENTION, GENEROUS_BANK)}
