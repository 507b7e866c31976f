"""Preparing a private Flock entry."""

from collections.abc import Sequence

from engine.text import NAME_LIMIT, clean, one_line
from game.library import FlockEntry
from game.prompts.forms.decks import prophets_deck
from game.prompts.forms.form import Form, side_by_side
from game.prompts.nodes import Action, Button, Column, Node, Text
from game.prompts.wording import shortened

_NAME_FROM_TWIST = 24
_IDEAS = (
    FlockEntry("The Twins", "The Twins block both doors, and only one of them tells the truth."),
    FlockEntry("A Marching Band", "A marching band arrives, and follows wherever you go."),
    FlockEntry("The Landlady", "The landlady has come about the rent, and has brought a chair."),
    FlockEntry("A Bad Penny", "A bad penny turns up, and everything near it starts going wrong."),
    FlockEntry("The Understudy", "An understudy has learned your part, and is waiting for you to slip."),
)


def whole_card(name: str, twist: str, god: str) -> FlockEntry:
    """Half a card is completed from the other half, so that either will do."""
    name, twist = one_line(name), clean(twist)
    return FlockEntry(
        name or shortened(twist, _NAME_FROM_TWIST), twist or (name and f"{name} gets in the way."), god
    )


class FlockForm(Form[FlockEntry]):
    """A name and a twist, for one God or for any."""

    kind = "flock"
    pick_title = "Choose a Flock entry"
    write_title = "Prepare a Flock entry"
    done_label = "Save"

    def _ready_made(self) -> Sequence[FlockEntry]:
        return _IDEAS

    def draft(self) -> FlockEntry:
        return FlockEntry(self._text("name"), self._text("twist"), self._text("god"))

    def _load(self, item: FlockEntry | None) -> None:
        entry = item or FlockEntry("", "")
        self._write(name=entry.name, twist=entry.twist, god=entry.god)

    def _card(self, item: FlockEntry, pick: Action) -> Button:
        return Button(item.name, pick, detail=item.twist, align="left")

    def _fields(self) -> Node:
        gods = [prophet.god for prophet in prophets_deck().prophets]
        return Column(
            [
                Text("A follower, thing or idea to spring on others. Nobody sees it until you play it."),
                side_by_side(
                    self._field("name", "Name", "Who or what is it?", limit=NAME_LIMIT),
                    self._field(
                        "god", "God (optional)", "Any of your Prophets", lambda: gods, limit=NAME_LIMIT
                    ),
                ),
                self._field("twist", "Twist", "How does it get in the way?", lines=3),
            ]
        )

    def _suggest_rest(self) -> None:
        idea, name = self.random.choice(_IDEAS), self._text("name")
        twist = f"{name} turns up at the worst possible moment." if name else idea.twist
        self._write_blanks(name="A Surprise" if self._text("twist") else idea.name, twist=twist)
