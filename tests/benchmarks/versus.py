"""Run `frame`, `frame_4k` or `throw` here and in another checkout, turn about, a throw at a time.

A shared machine's speed changes from second to second, so two whole runs cannot be compared.
The other checkout runs its own benchmark, with its own `.venv`.
"""

import argparse
import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path

HERE = Path(__file__).resolve().parents[2]
YOUR_TURN = "turn\n"


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.versus", description=__doc__)
    parser.add_argument("name", choices=("frame", "frame_4k", "throw"))
    parser.add_argument("checkout", type=Path)
    arguments = parser.parse_args()
    sides = {"here": _start(HERE, arguments.name), "there": _start(arguments.checkout, arguments.name)}
    said = {name: side.stdout.readline() for name, side in sides.items()}
    while YOUR_TURN in said.values():
        for name, side in sides.items():
            if said[name] == YOUR_TURN:
                print(file=side.stdin, flush=True)
                said[name] = side.stdout.readline()
    here, there = (json.loads(line) for line in said.values())
    for key in (key for key in here if key.startswith(("frame_p", "throw_p"))):
        print(f"{key}  {here[key]} against {there[key]}: {here[key] / there[key]:.2f}")


def _start(checkout, name):
    script = f"import runpy; runpy.run_path({__file__!r})['take_turns']({name!r})"
    command = [checkout / ".venv" / "bin" / "python", "-c", script]
    return subprocess.Popen(command, cwd=checkout, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def take_turns(name):
    """Runs in each checkout, and waits before every throw until the other has had its own."""

    def after_waiting(work, when):
        def wait_first(*arguments, **named):
            if when(*arguments):
                print(YOUR_TURN, end="", file=sys.__stdout__, flush=True)
                sys.stdin.readline()
            return work(*arguments, **named)

        return wait_first

    def patched(module_name):
        module = import_module(module_name)
        if name == "throw":
            module.Pointer = after_waiting(module.Pointer, lambda hand, phase, at: phase == "down")
        else:
            module.throw = after_waiting(module.throw, bool)
            module.SIZE = (3840, 2160) if name == "frame_4k" else module.SIZE
        return module

    runner = import_module("tests.benchmarks.__main__")
    runner.import_module, sys.argv[1:] = patched, [name.removesuffix("_4k"), "--json"]
    runner.main()


if __name__ == "__main__":
    main()
