"""The dice process: it reads requests on standard input and writes tumbles on standard output."""

import os
import queue
import signal
import sys
import threading

import msgspec

from engine.felt.pieces import FELT, Die
from engine.throwing.throw import ThrowRequest
from net.server.dice_process import read_message, write_message


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    # On Windows a library can hang while it loads if another thread is already reading standard input.
    from engine.throwing.thrower import throw

    throw(ThrowRequest((Die(1, 1, 0, 0, 1),), *FELT.centre, 0, 0, FELT))
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    write_message(sys.stdout.buffer, b"")
    while True:
        request = msgspec.msgpack.decode(requests.get(), type=ThrowRequest)
        write_message(sys.stdout.buffer, msgspec.msgpack.encode(throw(request)))


def _listen(requests: queue.SimpleQueue[bytes]) -> None:
    """However the parent ends, its pipe closes. A thread notices that even in the middle of a throw."""
    try:
        while True:
            requests.put(read_message(sys.stdin.buffer))
    finally:
        os._exit(0)


if __name__ == "__main__":
    main()
