"""Builds a folder for a USB stick, from which the game starts on a machine with Python and no internet.

uv run python -m docs.make_stick FOLDER [--system linux] [--python 3.12]
"""

import shutil
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path

import click

PROJECT = Path(__file__).resolve().parents[1]
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
WITHOUT_WHEELS = {("macos-intel", "3.15")}
# For each system: its name for uv, which resolves the markers, and its wheel tags for pip, which downloads.
SYSTEMS = {
    "windows": ("x86_64-pc-windows-msvc", ["win_amd64"]),
    "macos": ("aarch64-apple-darwin", ["macosx_13_0_arm64"]),
    "macos-intel": ("x86_64-apple-darwin", ["macosx_13_0_x86_64"]),
    "linux": (
        "x86_64-manylinux_2_28",
        ["manylinux2014_x86_64", *(f"manylinux_2_{n}_x86_64" for n in range(17, 29))],
    ),
}


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--system", "systems", multiple=True, type=click.Choice(list(SYSTEMS)), help="Default: all.")
@click.option("--python", "pythons", multiple=True, type=click.Choice(PYTHONS), help="Default: all.")
def main(folder: Path, systems: tuple[str, ...], pythons: tuple[str, ...]) -> None:
    wheels = folder.resolve() / "wheels"
    wheels.mkdir(parents=True, exist_ok=True)
    run("uv", "build", "--quiet", "--wheel", "--no-create-gitignore", "--out-dir", wheels, PROJECT)
    download(wheels, "pip")
    for system, python in product(systems or SYSTEMS, pythons or PYTHONS):
        if (system, python) in WITHOUT_WHEELS:
            click.echo(f"Leaving out {system}, Python {python}: zeroconf has no wheel for it")
        else:
            click.echo(f"Fetching wheels for {system}, Python {python}")
            fetch_dependencies(wheels, system, python)
    shutil.copytree(PROJECT / "docs" / "stick", folder, dirs_exist_ok=True)
    size = sum(wheel.stat().st_size for wheel in wheels.iterdir())
    click.echo(f"{folder} is ready ({size / 1e6:.0f} MB). Copy it to the stick.")


def fetch_dependencies(wheels: Path, system: str, python: str) -> None:
    platform, tags = SYSTEMS[system]
    with tempfile.TemporaryDirectory() as scratch:
        pins = Path(scratch) / "requirements.txt"
        target = ["--python-version", python, "--only-binary", ":all:"]
        resolve = ["uv", "pip", "compile", "--quiet", PROJECT / "pyproject.toml", "--output-file", pins]
        run(*resolve, *target, "--python-platform", platform)
        download(wheels, "--requirement", pins, *target, *(f"--platform={tag}" for tag in tags))


def download(wheels: Path, *what: str | Path) -> None:
    run("uv", "tool", "run", "--quiet", "pip", "download", "--quiet", "--no-deps", "--dest", wheels, *what)


def run(*command: str | Path) -> None:
    try:
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"The stick is not complete: {error}")


if __name__ == "__main__":
    main()
