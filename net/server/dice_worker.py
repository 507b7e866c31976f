"""The dice process's main loop: it receives throw requests and answers each with its tumble."""

import gc
import os
import queue
import signal
import threading

import msgspec

from engine.felt.pieces import FELT, Die
from engine.throwing.throw import ThrowRequest
from engine.throwing.thrower import throw, where_throws_are_fastest
from net.transport.child_process import Pipes, pipes_to_parent


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = pipes_to_parent()
    where_throws_are_fastest(lambda: _answer(parent))


def _answer(parent: Pipes) -> None:
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    throw(ThrowRequest((Die(1, 1, 0, 0, 1),), *FELT.centre, 0, 0, FELT))
    # Garbage is collected between throws, and without walking all that numpy has loaded.
    gc.freeze()
    gc.disable()
    threading.Thread(target=_listen, args=(parent, requests), daemon=True).start()
    parent.send(b"")
    while True:
        request = msgspec.msgpack.decode(requests.get(), type=ThrowRequest)
        parent.send(msgspec.msgpack.encode(throw(request)))
        gc.collect()


def _listen(parent: Pipes, requests: queue.SimpleQueue[bytes]) -> None:
    """However the parent ends, its pipe closes. A thread notices that even in the middle of a throw."""
    try:
        while True:
            requests.put(parent.receive())
    finally:
        os._exit(0)


if __name__ == "__main__":
    main()
