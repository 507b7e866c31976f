"""Building one system's folder and zip, which appear only once they are whole."""

import contextlib
import shutil
import stat
import tempfile
import time
import zipfile
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

from game.pack import downloads, runtime
from game.pack.launchers import write_launchers
from game.pack.systems import PYTHON, SYSTEMS, PackError, System

STEPS = 5
_IN_ZIP = "Prophets Table"
_LICENCES = "Licences.txt"


def check_free(folder: Path, name: str) -> None:
    """Only an earlier build may be replaced. Raises `PackError`."""
    target, ours = folder / name, {"runtime", _LICENCES, *SYSTEMS[name].launchers}
    found = {path.name for path in target.glob("[!.]*")}
    if target.is_file() or found - ours:
        raise PackError(f"{target} holds other files: move it away, or choose another folder.")


def build(folder: Path, name: str) -> Iterator[str]:
    """Make `folder/name` and its zip, yielding each step as it begins. Raises `PackError` and `OSError`."""
    system = SYSTEMS[name]
    # The thousands of files on the way are kept off the target, which may be a slow stick.
    with tempfile.TemporaryDirectory(prefix="prophets-pack-") as scratch:
        built = Path(scratch) / name
        packages = built / "runtime" / "packages"
        yield "fetching Python"
        parts, python = downloads.python_packages(system), downloads.local_python()
        runtime.copy_python(parts.values(), built / "runtime")
        yield "fetching libraries"
        downloads.install_dependencies(system, python, packages)
        runtime.copy_game(packages)
        (built / _LICENCES).write_bytes(_licences(system, parts, packages).encode())
        yield "compiling"
        runtime.shrink(system, built / "runtime", python)
        write_launchers(system, built)
        yield "zipping"
        _zip(system, built, Path(scratch) / f"{name}.zip")
        yield "copying"
        _publish(Path(scratch), folder)


def _licences(system: System, parts: dict[str, Path], packages: Path) -> str:
    sources = {name: part / "info/licenses" for name, part in parts.items()}
    if system.is_windows:
        distlib = distribution("distlib")
        sources["launcher"] = Path(str(distlib.locate_file(f"distlib-{distlib.version}.dist-info")))
    return runtime.licences(packages, sources)


def _zip(system: System, built: Path, archive: Path) -> None:
    """Programs are marked by name, since the machine that packs may have no such marks."""
    programs = {*system.launchers, f"runtime/bin/python{PYTHON}"}
    with zipfile.ZipFile(archive, "w") as zipped:
        for name, path in runtime.files_in(built):
            entry = zipfile.ZipInfo(f"{_IN_ZIP}/{name}", time.localtime()[:6])
            entry.create_system = 3  # Unix, or the marks would not be read.
            entry.external_attr = (stat.S_IFREG | (0o755 if name in programs else 0o644)) << 16
            zipped.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)


def _publish(source: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    made = list(source.iterdir())
    with tempfile.TemporaryDirectory(prefix=".packing-", dir=folder) as draft:
        for path in made:
            shutil.move(path, Path(draft) / path.name, copy_function=_copy)
        for path in made:
            if (folder / path.name).exists():
                (folder / path.name).rename(Path(draft) / f"old-{path.name}")
            (Path(draft) / path.name).rename(folder / path.name)


def _copy(source: str, target: str) -> None:
    shutil.copyfile(source, target)
    with contextlib.suppress(OSError):  # FAT and exFAT have no permissions.
        shutil.copymode(source, target)
