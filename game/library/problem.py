"""What went wrong with a user's file."""

from pathlib import Path


class FileProblem(Exception):
    """A fault in a user's file, worded as file, line and cause."""

    def __init__(self, path: Path, cause: str, line: int | None = None) -> None:
        super().__init__(path, cause, line)
        self.path = path
        self.cause = cause
        self.line = line

    def __str__(self) -> str:
        # A file's name and its keys are somebody else's text, and may be printed in a terminal.
        where = f", line {self.line}" if self.line else ""
        return "".join(c if c.isprintable() else "?" for c in f"{self.path.name}{where}: {self.cause}")
