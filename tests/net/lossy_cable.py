"""A cable that loses packets, for kernels without netem: two tap devices and a program between them."""

import contextlib
import os
import select
import struct
import sys
import time
from pathlib import Path
from random import Random

_LIFETIME = 300
_TUNSETIFF, _TAP_WITHOUT_INFO = 0x400454CA, 0x1002


@contextlib.contextmanager
def lossy(lan, machine, loss):
    """Plug a machine into the switch by such a cable. It prints a line for each packet that it drops."""
    import pytest

    from tests.net.processes import Program

    if not Path("/dev/net/tun").exists():
        pytest.skip("needs /dev/net/tun")
    ends = f"near{machine}", f"far{machine}"
    with Program(loss, *ends, prefix=lan.prefix(0), command=(sys.executable, "-u", __file__)) as cable:
        cable.next_line()
        lan.ip(0, f"link set {ends[0]} master br0 up")
        lan.ip(0, f"link set {ends[1]} netns {lan.name(machine)}")
        lan.ip(machine, "link del eth0")
        lan.ip(machine, f"addr add {lan.address(machine)}/24 dev {ends[1]}")
        lan.ip(machine, f"link set {ends[1]} up")
        yield cable


def _tap(name):
    import fcntl

    device = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(device, _TUNSETIFF, struct.pack("16sH", name.encode(), _TAP_WITHOUT_INFO))
    return device


def _carry(loss, one, other):
    random, end = Random(1), time.monotonic() + _LIFETIME
    print("ready")
    while time.monotonic() < end:
        for source in select.select([one, other], [], [], 1)[0]:
            with contextlib.suppress(OSError):  # The far end may be down.
                packet = os.read(source, 65536)
                if random.random() < loss:
                    print("dropped")
                else:
                    os.write(other if source == one else one, packet)


if __name__ == "__main__":
    _carry(float(sys.argv[1]), _tap(sys.argv[2]), _tap(sys.argv[3]))
