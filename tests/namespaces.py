"""Machines on a LAN of their own, made of network namespaces, so that no packet leaves this one."""

import os
import secrets
import shutil
import subprocess
import sys
import time

import pytest


class Lan:
    """Machines are numbered from 1, and joined by one switch."""

    def __init__(self, machines=2):
        self._stem, self._made = f"pt{os.getpid()}{secrets.token_hex(2)}", []
        if sys.platform != "linux" or not shutil.which("ip") or not self._add(0, check=False):
            pytest.skip("needs Linux, iproute2 and the right to make network namespaces")
        self.ip(0, "link add br0 type bridge mcast_snooping 0")
        self.ip(0, "link set br0 up")
        for machine in range(1, machines + 1):
            self._add(machine)
            self.ip(0, f"link add p{machine} type veth peer name eth0 netns {self.name(machine)}")
            self.ip(0, f"link set p{machine} master br0 up")
            self.ip(machine, f"addr add {self.address(machine)}/24 dev eth0")
            self.ip(machine, "link set lo up")
            self.ip(machine, "link set eth0 up")
        for machine in range(1, machines + 1):
            self.await_carrier(machine, "eth0")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for name in self._made:
            subprocess.run(["ip", "netns", "del", name], check=False)

    def name(self, machine):
        """The switch is machine 0."""
        return f"{self._stem}-{machine}"

    def address(self, machine):
        return f"10.77.0.{machine}"

    def prefix(self, machine):
        """What to put before a command to run it on that machine, with discovery on."""
        return ["ip", "netns", "exec", self.name(machine), "env", "PROPHETS_LAN=on"]

    def ip(self, machine, command):
        subprocess.run(["ip", "-n", self.name(machine), *command.split()], check=True)

    def await_carrier(self, machine, link):
        """Linux can take a second to call a new link running. Until then it seems unplugged."""
        show, deadline = ["ip", "-n", self.name(machine), "link", "show", link], time.monotonic() + 10
        while b"state UP" not in subprocess.check_output(show):
            assert time.monotonic() < deadline, f"{link} never came up"
            time.sleep(0.05)

    def _add(self, machine, check=True):
        made = subprocess.run(["ip", "netns", "add", self.name(machine)], check=check, capture_output=True)
        self._made += [self.name(machine)] * (made.returncode == 0)
        return made.returncode == 0
