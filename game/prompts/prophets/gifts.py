"""Giving chips, which always asks first."""

from functools import partial

from msgspec.structs import replace

from engine.chips import kind_of
from engine.prophets.gifts import Give
from engine.prophets.payment import Payment, plot_first
from engine.prophets.state import players, plot, rewards
from engine.prophets.story import chips_text
from engine.records import SeatId
from game.prompts.context import Context
from game.prompts.nodes import Button, Column, Dialog, Row, Stepper
from game.prompts.prophets.drafts import Drafts
from game.prompts.targets import Lift, Target
from game.prompts.wording import name


def targets(at: Context, lift: Lift) -> list[Target]:
    gift = Payment(plot=lift.count) if kind_of(lift.pile) == "plot" else Payment(rewards=lift.count)
    return [
        Target(
            place.box.inset(4),
            f"Give to {name(at, place.seat)}",
            partial(_dropped, at, Give(place.seat, gift)),
            refusal=at.why_not(lift.seat, Give(place.seat, gift)),
        )
        for place in at.table.felt.layout.places
        if place.seat != lift.seat
    ]


def smallest_gift(at: Context, seat: SeatId) -> Give:
    receiver = next((other for other in players(at.table) if other != seat), seat)
    return Give(receiver, plot_first(at.table, seat, 1))


def open_gift(at: Context, seat: SeatId, first: Give) -> None:
    drafts = Drafts()

    def dialog(now: Context) -> Dialog:
        give = drafts.get("give", first)

        def change(kind: str, count: int) -> None:
            drafts.set("give", replace(give, gift=replace(give.gift, **{kind: count})))

        receivers = [
            Button(
                name(now, other),
                partial(drafts.set, "give", replace(give, receiver=other)),
                selected=other == give.receiver,
                key=f"receiver:{other}",
            )
            for other in players(now.table)
            if other != seat
        ]
        amounts = [
            Stepper("Plot", give.gift.plot, partial(change, "plot"), 0, plot(now.table, seat)),
            Stepper("Rewards", give.gift.rewards, partial(change, "rewards"), 0, rewards(now.table, seat)),
        ]
        label = f"Give {name(now, give.receiver)} {chips_text(give.gift) or 'nothing'}"
        confirm = now.closing_button(label, seat, give, primary=True, hotkey="y", key="give")
        body = Column([Row(receivers, justify="centre"), Row(amounts, gap=24, justify="centre")], gap=12)
        return now.dialog("A gift", body, confirm, width=560, back="Keep them")

    at.open_dialog(dialog)


def _dropped(at: Context, give: Give, lift: Lift) -> None:
    open_gift(at, lift.seat, give)
