"""The one reader and writer of every TOML file that a user may edit."""

import difflib
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import tomli_w
from msgspec import inspect

from game.library.problem import FileProblem
from game.library.syntax import UnquotedValue, decode, parse
from net.files import write_whole

T = TypeVar("T")
Trail = tuple[str | int, ...]
LARGEST_FILE = 256 * 1024
_WORDS = {"yes": True, "on": True, "true": True, "no": False, "off": False, "false": False}
_PLAINER = {
    "`str`": "text in quotes",
    "`int`": "a whole number",
    "`float`": "a number",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a section",
    "Invalid enum value": "cannot be",
    "Expected": "should be",
    ", got": ", not",
}


def write_toml(path: Path, table: Mapping[str, Any]) -> None:
    """All or nothing: a crash leaves the old file whole. Raises FileProblem."""
    content = tomli_w.dumps(table).encode("utf-8", errors="replace")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, content)
    except OSError as error:
        raise FileProblem(path, f"cannot be saved ({error.strerror or error})") from None


@dataclass(frozen=True)
class Document:
    """A parsed file, with its text kept so that a problem can name a line."""

    path: Path
    text: str
    table: dict[str, Any]
    note: FileProblem | None = None
    """A doubt about the file that did not stop it from loading."""
    unquoted: UnquotedValue | None = None
    """What stopped it from being parsed. `convert` reports it, knowing what the key should hold."""

    @classmethod
    def open(cls, path: Path) -> "Document":
        try:
            if path.exists() and not path.is_file():
                raise FileProblem(path, "this is not a file")
            with path.open("rb") as file:
                raw = file.read(LARGEST_FILE + 1)
        except OSError as error:
            raise FileProblem(path, f"cannot be read ({error.strerror or error})") from None
        if len(raw) > LARGEST_FILE:
            raise FileProblem(path, f"this is larger than {LARGEST_FILE // 1024} KiB")
        text, note = decode(path, raw)
        try:
            return cls(path, text, parse(path, text), note)
        except UnquotedValue as unquoted:
            return cls(path, text, {}, note, unquoted)

    def get(self, key: str) -> Any:
        return next((value for name, value in self.table.items() if _plain(name) == _plain(key)), None)

    def convert(self, shape: type[T]) -> T:
        if self.unquoted:
            raise FileProblem(self.path, _advice(self.unquoted, inspect.type_info(shape)), self.unquoted.line)
        table = self._fit(self.table, inspect.type_info(shape), ())
        try:
            return msgspec.convert(table, shape, strict=False)
        except msgspec.ValidationError as error:
            cause, _, where = str(error).partition(" - at `$")
        trail = tuple(key or int(index) for key, index in re.findall(r"\.([\w-]+)|\[(\d+)\]", where))
        for term, plain in _PLAINER.items():
            cause = cause.replace(term, plain)
        keys = [step for step in trail if isinstance(step, str)]
        raise self.problem(f"“{keys[-1]}” {cause}" if keys else cause, *trail)

    def problem(self, cause: str, *trail: str | int) -> FileProblem:
        """`trail` leads to the value at fault, as in "scenarios", 2, "title"."""
        return FileProblem(self.path, cause, self._line(trail))

    def _line(self, trail: Trail) -> int | None:
        heads = [_plain(re.split(r"[=\]]", line.strip().lstrip("["))[0]) for line in self.text.split("\n")]
        number, key = None, ""
        for step in trail:
            if isinstance(step, str):
                key = _plain(step)
            later = [n for n, head in enumerate(heads, 1) if head == key and n >= (number or 0)]
            index = step if isinstance(step, int) else 0
            number = later[index] if index < len(later) else number
        return number

    def _fit(self, value: Any, shape: inspect.Type, trail: Trail) -> Any:
        """Respell keys and values as `shape` expects them, leaving real mistakes for msgspec to find."""
        match shape, value:
            case inspect.StructType() | inspect.DataclassType(), dict():
                return self._fit_table(value, shape.fields, trail)
            case inspect.CollectionType(), list():
                return [self._fit(item, shape.item_type, (*trail, n)) for n, item in enumerate(value)]
            case inspect.CollectionType(), str():
                return self._fit([value] if value.strip() else [], shape, trail)
            case inspect.UnionType(), _:
                for member in shape.types:
                    value = self._fit(value, member, trail)
            case inspect.Metadata(), _:
                return self._fit(value, shape.type, trail)
            case inspect.LiteralType(), str():
                return next((v for v in shape.values if _plain(str(v)) == _plain(value)), value)
            case inspect.BoolType(), str():
                return _WORDS.get(_plain(value), value)
            case inspect.IntType() | inspect.FloatType(), str():
                return value.strip()
            case inspect.StrType(), int() if not isinstance(value, bool):
                return str(value)
        return value

    def _fit_table(self, table: dict[str, Any], fields: tuple[inspect.Field, ...], trail: Trail) -> Any:
        known = {_plain(field.encode_name): field for field in fields}
        fitted: dict[str, Any] = {}
        for key, value in table.items():
            field = known.get(_plain(key))
            if field is None:
                raise self.problem(_unknown(key, [field.encode_name for field in fields]), *trail, key)
            if field.encode_name in fitted:
                raise self.problem(f"“{field.encode_name}” is given twice", *trail, key, 1)
            fitted[field.encode_name] = self._fit(value, field.type, (*trail, key))
        for field in fields:
            if field.required and field.encode_name not in fitted:
                raise self.problem(f"“{field.encode_name}” is missing", *trail)
        return fitted


def _plain(key: str) -> str:
    return re.sub(r"""[\s_"'-]""", "", key).casefold()


def _unknown(key: str, names: list[str]) -> str:
    near = difflib.get_close_matches(key[:40].casefold(), names, n=1)
    cure = f"did you mean “{near[0]}”?" if near else f"the keys here are {', '.join(names)}"
    return f"unknown key “{key[:40]}”; {cure}"


def _advice(unquoted: UnquotedValue, shape: inspect.Type) -> str:
    for key in unquoted.keys:
        fields = _fields(shape)
        found = next((field for field in fields if _plain(field.encode_name) == _plain(key)), None)
        if found is None:
            return _unknown(key, [field.encode_name for field in fields]) if fields else unquoted.cause
        shape = found.type
    value = unquoted.value if len(unquoted.value) <= 40 else f"{unquoted.value[:40]}…"
    match _members(shape)[0]:
        case inspect.IntType() | inspect.FloatType():
            return f"“{key}” should be a number in plain digits, not “{value}”"
        case inspect.BoolType():
            return f"“{key}” should be true or false, not “{value}”"
        case inspect.CollectionType():
            return f"“{key}” should be a list in [ ], with commas between its items and any text in quotes"
    return f'text needs quotes, as in {key} = "{value}"'


def _fields(shape: inspect.Type) -> list[inspect.Field]:
    """The keys of a section, or of each in a list of sections."""
    fields: list[inspect.Field] = []
    for member in _members(shape):
        if isinstance(member, inspect.CollectionType):
            fields += _fields(member.item_type)
        fields += getattr(member, "fields", ())
    return fields


def _members(shape: inspect.Type) -> tuple[inspect.Type, ...]:
    shape = shape.type if isinstance(shape, inspect.Metadata) else shape
    return shape.types if isinstance(shape, inspect.UnionType) else (shape,)
