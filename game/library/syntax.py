"""Decodes and parses a TOML file, mending the typing slips that have only one meaning."""

import itertools
import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

import charset_normalizer

from game.library.problem import FileProblem

# Letting the library guess among more code pages misreads most Windows-1252 files.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "utf_16_le", "utf_16_be", "cp1252"]
_NOT_UNICODE = "this is not Unicode, so it was read as Windows-1252; if letters look wrong, save it as UTF-8"
_MOST_REPAIRS = 200
_MOST_PARSED = 1_200_000
"""Characters, over all repairs, each of which parses the file again as far as its line."""
_LONGEST_MENDED = 5000
_MOST_KEY_PARTS = 32
"""The parser's time and memory grow with the square of this."""
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+"""
_DEEP_KEY = re.compile(rf"(?:^|[{{,\[])[ \t]*+(?:{_KEY_PART}){{{_MOST_KEY_PARTS}}}", re.MULTILINE)
_UNQUOTED = re.compile(r"""\s*([\w.-]+)\s*=\s*([^\s"'\[{#][^#]*)""")
_POSITION = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")
_SPACED_KEY = re.compile(r"^(\s*)(\w+(?:[ -]+\w+)+)(?=\s*=)")
_CURLY_STRING = re.compile(r"""((?:^|[=\[,])\s*)[“”„]([^"]*?)[“”"](?=\s*(?:[,\]#]|$))""")
_LOUD_BOOLEAN = re.compile(r"(=\s*)(true|false)(?=\s*(?:#|$))", re.IGNORECASE)
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u3000]")
_PLAINER = {
    "Invalid value": 'a value cannot be read; text needs quotes, as in name = "Ada"',
    "Illegal character '\\n'": "a closing quote is missing",
    "Unterminated string": "a closing quote is missing",
    "Unclosed array": "a list lacks a comma, here or on the line above, or its closing ]",
    "Cannot overwrite a value": "this key is given twice",
    "Expected '=' after a key": "expected key = value",
    "Invalid statement": "expected key = value",
    "Expected newline or end": "something follows the value",
    "Unescaped '\\'": "write a backslash inside text as \\\\",
}


class UnquotedValue(FileProblem):
    """A value with no quotes that is no number either. The cure depends on what its key should hold."""

    def __init__(self, path: Path, line: int, keys: list[str], value: str) -> None:
        super().__init__(path, "a value cannot be read", line)
        self.keys = keys
        """From its section down."""
        self.value = value


def decode(path: Path, raw: bytes) -> tuple[str, FileProblem | None]:
    """The text, and a note for the user if its letters may have been misread."""
    # The library would take valid UTF-8 with rare or mixed letters for Windows-1252.
    is_utf8 = b"\0" not in raw and raw.decode(errors="ignore").encode() == raw
    encodings = ["utf_8"] if is_utf8 else _ENCODINGS
    found = charset_normalizer.from_bytes(raw, cp_isolation=encodings, preemptive_behaviour=False).best()
    if found is None:
        raise FileProblem(path, "this is not text, or is cut short; save it as UTF-8")
    text = str(found).replace("\ufeff", "").rstrip("\x1a\0")
    if "\0" in text:
        raise FileProblem(path, "this is not a text file")
    if text.startswith("{\\rtf"):
        raise FileProblem(path, "this is rich text; save it as plain text")
    note = FileProblem(path, _NOT_UNICODE) if found.encoding == "cp1252" and not raw.isascii() else None
    # A word at a time, since sorting a long run of accents takes the square of its length.
    text = re.sub(r"\S{1,200}", lambda word: unicodedata.normalize("NFC", word[0]), text)
    return re.sub(r"\r{0,3}\n|\r", "\n", text), note


def parse(path: Path, text: str) -> dict[str, Any]:
    """Only a line that the parser refuses is mended, so a valid file is read exactly as written."""
    lines = text.split("\n")
    parsed = 0
    for repairs in itertools.count(1):
        text = "\n".join(lines)
        if deep := _DEEP_KEY.search(text):
            cause = f"a key has more than {_MOST_KEY_PARTS} dotted parts"
            raise FileProblem(path, cause, text.count("\n", 0, deep.start()) + 1)
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            message = str(error)
        except (RecursionError, ValueError):
            raise FileProblem(path, "a value is too long or too deeply nested") from None
        position = _POSITION.search(message)
        number = int(position[1]) if position and position[1] else len(text.rstrip().split("\n"))
        line = lines[number - 1]
        if len(line) > _LONGEST_MENDED or (mended := _mend(line)) == line:
            raise _explained(path, _POSITION.sub("", message), lines, number)
        lines[number - 1] = mended
        parsed += sum(map(len, lines[:number]))
        if repairs > _MOST_REPAIRS or parsed > _MOST_PARSED:
            break
    raise FileProblem(path, 'too many lines have slips; use straight quotes, as in name = "Ada"', number)


def _explained(path: Path, message: str, lines: list[str], number: int) -> FileProblem:
    line = lines[number - 1]
    bad_value = message.startswith(("Invalid value", "Expected newline or end"))
    if bad_value and (found := _UNQUOTED.match(line)):
        section = next((each.strip("[] \t") for each in lines[number - 1 :: -1] if each.startswith("[")), "")
        return UnquotedValue(path, number, f"{section}.{found[1]}".strip(".").split("."), found[2].strip())
    cause = next((plain for start, plain in _PLAINER.items() if message.startswith(start)), message)
    if message.startswith("Expected newline or end") and line.count('"') > 2:
        cause += '; write a quote inside text as \\"'
    return FileProblem(path, cause, number)


def _mend(line: str) -> str:
    if line.lstrip().startswith("```"):  # Pasted from a chat message, fence and all.
        return ""
    line = _ODD_SPACE.sub(" ", line).replace("\u200b", "")
    line = _SPACED_KEY.sub(lambda found: found[1] + re.sub("[ -]+", "_", found[2]), line)
    line = _CURLY_STRING.sub(r'\1"\2"', line)
    return _LOUD_BOOLEAN.sub(lambda found: found[1] + found[2].lower(), line)
