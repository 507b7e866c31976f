"""Decodes and parses a TOML file, mending the typing slips that have only one meaning."""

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
    "Expected newline or end": 'something follows the value; write a quote inside text as \\"',
    "Unescaped '\\'": "write a backslash inside text as \\\\",
}


def decode(path: Path, raw: bytes) -> tuple[str, FileProblem | None]:
    """The text, and a note for the user if its letters may have been misread."""
    found = charset_normalizer.from_bytes(raw, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
    if found is None:
        raise FileProblem(path, "this is not text, or is cut short; save it as UTF-8")
    text = str(found).replace("\ufeff", "").rstrip("\x1a\0")
    if "\0" in text:
        raise FileProblem(path, "this is not a text file")
    if text.startswith("{\\rtf"):
        raise FileProblem(path, "this is rich text; save it as plain text")
    note = FileProblem(path, _NOT_UNICODE) if found.encoding == "cp1252" and not raw.isascii() else None
    return unicodedata.normalize("NFC", re.sub(r"\r*\n|\r", "\n", text)), note


def parse(path: Path, text: str) -> dict[str, Any]:
    """Only a line that the parser refuses is mended, so a valid file is read exactly as written."""
    lines = text.split("\n")
    for _ in range(_MOST_REPAIRS):
        try:
            return tomllib.loads("\n".join(lines))
        except tomllib.TOMLDecodeError as error:
            number, cause = _explain(str(error), len(text.rstrip().split("\n")))
        except (RecursionError, ValueError):
            raise FileProblem(path, "a value is too long or too deeply nested") from None
        mended = _mend(lines[number - 1])
        if mended == lines[number - 1]:
            break
        lines[number - 1] = mended
    raise FileProblem(path, cause, number)


def _explain(message: str, last_line: int) -> tuple[int, str]:
    position = _POSITION.search(message)
    number = int(position[1]) if position and position[1] else last_line
    plainer = next((plain for start, plain in _PLAINER.items() if message.startswith(start)), None)
    return number, plainer or _POSITION.sub("", message)


def _mend(line: str) -> str:
    if line.lstrip().startswith("```"):  # Pasted from a chat message, fence and all.
        return ""
    line = _ODD_SPACE.sub(" ", line).replace("\u200b", "")
    line = _SPACED_KEY.sub(lambda found: found[1] + re.sub("[ -]+", "_", found[2]), line)
    line = _CURLY_STRING.sub(r'\1"\2"', line)
    return _LOUD_BOOLEAN.sub(lambda found: found[1] + found[2].lower(), line)
