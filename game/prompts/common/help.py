"""One topic of a game's help."""

from assets import Topic
from game.prompts.nodes import Column, Node, Panel, Text


def topic_page(topic: Topic) -> Node:
    label = Text("Our rulings, where the designer’s rules are silent", "label")
    rulings = Panel(Column([label, *map(Text, topic.rulings)]), fill="well") if topic.rulings else None
    return Column([*map(Text, topic.paragraphs), rulings], gap=10)
