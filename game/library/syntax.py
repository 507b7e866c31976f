"""From the bytes that an editor saved to a TOML table, mending the slips that have only one meaning."""

import codecs
import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

from game.library.problem import FileProblem

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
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


def decode(path: Path, raw: bytes) -> str:
    encoding = next((name for mark, name in _MARKS if raw.startswith(mark)), None) or _unmarked_utf16(raw)
    try:
        text = raw.decode(encoding) if encoding else "".join(map(_decode_line, raw.splitlines(keepends=True)))
    except UnicodeDecodeError:
        raise FileProblem(path, "this is not text, or is cut short; save it as UTF-8") from None
    text = text.replace("\ufeff", "").rstrip("\x1a\0")
    if "\0" in text:
        raise FileProblem(path, "this is not a text file")
    if text.startswith("{\\rtf"):
        raise FileProblem(path, "this is rich text; save it as plain text")
    return unicodedata.normalize("NFC", re.sub(r"\r*\n|\r", "\n", text))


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


def _unmarked_utf16(raw: bytes) -> str | None:
    if len(raw) < 2 or (raw[0] == 0) == (raw[1] == 0):
        return None
    return "utf-16-be" if raw[0] == 0 else "utf-16-le"


def _decode_line(line: bytes) -> str:
    """A line at a time, since a file that two editors have touched can hold both encodings."""
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("cp1252")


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
