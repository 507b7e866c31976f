"""Child processes of ours, which exchange messages with their parent over two pipes.

They need no socket and never import the main module. However the parent ends, its child's input closes.
"""

import contextlib
import os
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import IO

_LONGEST_MESSAGE = 1 << 22


class Pipes:
    """Sends and receives messages, each after a four-byte length."""

    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self._incoming, self._outgoing = incoming, outgoing

    def send(self, message: bytes) -> None:
        self._outgoing.write(len(message).to_bytes(4, "big") + message)
        self._outgoing.flush()

    def receive(self) -> bytes:
        prefix = self._incoming.read(4)
        size = int.from_bytes(prefix, "big")
        if len(prefix) < 4 or size > _LONGEST_MESSAGE or len(message := self._incoming.read(size)) < size:
            raise EOFError("the pipe closed, or carried something that is not a message")
        return message


class ChildProcess(Pipes):
    """Starts a command, and is the parent's end of its pipes."""

    def __init__(self, command: Sequence[str], stderr: int | None = None, **environment: str) -> None:
        ours = str(Path(__file__).resolve().parents[2])
        search_path = os.pathsep.join(filter(None, [ours, os.environ.get("PYTHONPATH")]))
        # A session of its own keeps the terminal's Ctrl-C for the parent, which then ends it in good order.
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            env={**os.environ, **environment, "PYTHONPATH": search_path},
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert self.process.stdout and self.process.stdin
        super().__init__(self.process.stdout, self.process.stdin)

    def end(self, grace: float = 0) -> None:
        """Close its input, and kill it unless it ends by itself within so many seconds."""
        with contextlib.suppress(OSError):
            self._outgoing.close()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(grace)
        self.process.kill()
        self.process.wait()
        self._incoming.close()


def pipes_to_parent() -> Pipes:
    """The child's end, taken away from standard input and output.

    A stray print would garble a message, and on Windows a thread that waits on standard input stalls any
    library that is loaded meanwhile.
    """
    pipes = Pipes(os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"))
    with Path(os.devnull).open("r+b") as nothing:
        os.dup2(nothing.fileno(), 0)
        os.dup2(nothing.fileno(), 1)
    return pipes
