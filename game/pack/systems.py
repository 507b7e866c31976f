"""The systems that can be packed for, and where each keeps its Python."""

from dataclasses import dataclass

PYTHON = "3.13"
OLDEST_MACOS = "13.0"


class PackError(Exception):
    """The message is one line that names the cause and the cure."""


@dataclass(frozen=True)
class System:
    """One system, by the names that conda and uv have for it."""

    conda_platform: str
    wheel_platform: str
    provides: dict[str, str]
    """The oldest system that it must run on, as conda's virtual packages."""
    launchers: tuple[str, ...]

    @property
    def is_windows(self) -> bool:
        return "__win" in self.provides

    @property
    def standard_library(self) -> str:
        return "Lib" if self.is_windows else f"lib/python{PYTHON}"


_MAC = {"__unix": "0", "__osx": OLDEST_MACOS}
SYSTEMS = {
    "windows": System(
        "win-64", "x86_64-pc-windows-msvc", {"__win": "10"}, ("Prophets Table.exe", "prophets.exe")
    ),
    "macos": System("osx-arm64", "aarch64-apple-darwin", _MAC, ("Play.command",)),
    "linux": System(
        "linux-64",
        "x86_64-manylinux_2_28",
        {"__unix": "0", "__linux": "4.18", "__glibc": "2.28"},
        ("Play.sh",),
    ),
    "macos-intel": System("osx-64", "x86_64-apple-darwin", _MAC, ("Play.command",)),
}
USUAL_SYSTEMS = ("windows", "macos", "linux")
