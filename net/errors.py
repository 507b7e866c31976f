"""The error that opening a table or a save raises."""


class TableError(Exception):
    """A table or a save cannot be opened. The message is one line that names the cause and the cure."""

    def __init__(self, message: str, *, needs_code: bool = False) -> None:
        super().__init__(message)
        self.needs_code = needs_code


def cause(fault: OSError) -> str:
    """The system's words for a fault, to go inside a sentence."""
    words = fault.strerror or str(fault) or type(fault).__name__
    return words[0].lower() + words[1:]
