"""Nodes and dice as the JSON that the page renders."""

from dataclasses import fields, is_dataclass
from functools import cache, lru_cache
from typing import Any

import segno

from engine.felt.pieces import Die
from game.prompts.context import Texts
from game.prompts.nodes import Picture, TextField

Json = dict[str, Any]


def node_json(value: Any, texts: Texts) -> Any:
    """A dataclass becomes its name and those fields that are not at their defaults. A callback is `true`."""
    if isinstance(value, str | int | float):
        return value
    if isinstance(value, list | tuple):
        return [node_json(each, texts) for each in value if each is not None]
    if not is_dataclass(value):
        return callable(value) or value
    kind: Any = type(value)
    node = {"type": kind.__name__}
    for name, default in _defaults(kind):
        if (field := getattr(value, name)) != default:
            node[name] = node_json(field, texts)
    if isinstance(value, TextField):
        node |= {"value": texts.text(value.key, value.initial), "limit": node_json(value.limit, texts)}
    elif isinstance(value, Picture) and value.subject == "qr":
        node["state"] = [_qr_rows(*value.state)]
    return node


def die_json(die: Die) -> Json:
    shown = {"face": die.face, "sides": die.sides, "label": die.label, "kind": die.kind, "look": die.colour}
    return {"id": die.id, "kept": die.kept, "cup": bool(die.cup), **shown}


@lru_cache(maxsize=2)
def _qr_rows(link: str) -> list[str]:
    """A "1" for each dark module, so that one guest can show the code to the next."""
    return ["".join(map(str, row)) for row in segno.make_qr(link, error="l").matrix_iter(border=4)]


@cache
def _defaults(kind: Any) -> list[tuple[str, object]]:
    return [(field.name, field.default) for field in fields(kind)]
