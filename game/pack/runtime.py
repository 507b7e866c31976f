"""Assembling a `runtime` folder: a Python, the game and its dependencies, in as few files as can run."""

import re
import shutil
import struct
import subprocess
import zipfile
from collections.abc import Iterable, Iterator
from importlib import import_module
from importlib.metadata import PackageMetadata, distribution, distributions
from pathlib import Path

from game.pack.systems import PYTHON, PackError, System

OUR_PACKAGES = ("engine", "net", "game", "assets")
_OF_PYTHON = re.compile(
    r"pythonw?\.exe|python3\d*\.dll|vcruntime140(_1)?\.dll|zlib\.dll|DLLs/\w+\.pyd|Library/bin/(lib|ffi).*\.dll"
    rf"|bin/python{PYTHON}|lib/lib\w+(\.so\.\d+|\.\d+\.dylib)|(Lib|lib/python3\.\d+)/.*\.(py|so)"
)
_NOT_OF_PYTHON = re.compile(
    r"/(test|idlelib|ensurepip|pydoc_data|config-3|site-packages|turtle|venv|xx|_test|_ctypes_test|libpython)"
    r"|tkinter|sqlite3|curses|readline|/_(bz2|lzma|uuid|dbm|gdbm)\."
)
_NOT_OF_PACKAGES = re.compile(
    r"^(bin|share|\.lock)\b|^pygame/(docs|examples|tests|include|__pyinstaller)/|/tests/|^numpy/(f2py|.*/_examples)/"
    r"|\.(rst|md|pyi|pxd|pyx|h|c|cpp|a|lib|pc|ini|typed|build)$|\.dist-info/(?!METADATA|entry_points)"
)
_LICENCE = re.compile(r"(?i)(^|/)(licen[cs]es?/|(licen[cs]e|copying|notice|ofl|lgpl)[^/]*$)")
_NOT_TEXT = (".docx", ".rtf", ".py", ".pyc", ".pyi", ".so", ".pyd", ".dll", ".dylib")


def copy_python(packages: Iterable[Path], runtime: Path) -> None:
    """Symbolic links become files, which is all that a stick can hold."""
    for package in packages:
        for name, path in files_in(package):
            if _OF_PYTHON.fullmatch(name) and not _NOT_OF_PYTHON.search(name):
                target = runtime / name.replace("Library/bin/", "DLLs/")
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(_without_debugging(path.read_bytes()))
                shutil.copymode(path, target)


def copy_game(target: Path) -> None:
    """The very code that is running, however it was installed."""
    for name in OUR_PACKAGES:
        source = import_module(name).__path__[0]
        shutil.copytree(source, target / name, ignore=shutil.ignore_patterns("__pycache__"))
    ours = distribution("prophets-table")
    metadata = target / f"prophets_table-{ours.version}.dist-info" / "METADATA"
    metadata.parent.mkdir()
    metadata.write_text(ours.read_text("METADATA") or "", encoding="utf-8")


def licences(packages: Path, others: dict[str, Path]) -> str:
    """The licence that each library declares, and then every licence file, as one text."""
    declared = sorted(
        f"{each.name} {each.version}: {_declared_licence(each.metadata)}\n"
        for each in distributions(path=[str(packages)])
        if each.name != "prophets-table"
    )
    sources = {"libraries": packages, **others}
    sections = [
        f"{'=' * 80}\n{source}: {name}\n{'=' * 80}\n\n{path.read_text('utf-8', 'replace')}\n"
        for source, folder in sources.items()
        for name, path in files_in(folder)
        if _LICENCE.search(name) and not name.lower().endswith(_NOT_TEXT)
    ]
    return "\n".join(["".join(declared), *sections])


def shrink(system: System, runtime: Path, python: Path) -> None:
    """Drop what is never run, and move all Python code into two zips, as bytecode."""
    library, packages = runtime / system.standard_library, runtime / "packages"
    for name, path in files_in(packages):
        if _NOT_OF_PACKAGES.search(name) or (name.endswith(".py") and _has_extension(path)):
            path.unlink()
    shutil.copy(packages / "game/pack/sitecustomize.py", library)
    _zip_code(python, library, runtime / "python.zip")
    _zip_code(python, packages, runtime / "packages.zip")
    for folder in sorted((path for path in runtime.rglob("*") if path.is_dir()), reverse=True):
        if not any(folder.iterdir()):
            folder.rmdir()
    # With this file a Python, and its children, ignore PYTHONHOME and PYTHONPATH.
    if system.is_windows:
        file, paths = f"python{PYTHON.replace('.', '')}._pth", ["python.zip", "DLLs", "packages"]
    else:
        file = f"bin/python{PYTHON}._pth"
        paths = ["../python.zip", f"../{system.standard_library}/lib-dynload", "../packages"]
    (runtime / file).write_bytes("\n".join([*paths, "import site", ""]).encode())


def files_in(folder: Path) -> Iterator[tuple[str, Path]]:
    return (
        (path.relative_to(folder).as_posix(), path) for path in sorted(folder.rglob("*")) if path.is_file()
    )


def _declared_licence(metadata: PackageMetadata) -> str:
    names: list[str] = metadata.get_all("License-Expression") or metadata.get_all("License") or ["see below"]
    return names[0].partition("\n")[0]


def _without_debugging(file: bytes) -> bytes:
    """Of a 64-bit Linux binary, only what is loaded. Python's is otherwise five times the size."""
    if not file.startswith(b"\x7fELF\2\1"):
        return file
    table, entry_size, entries = struct.unpack_from("<Q14xHH", file, 32)
    segments = [struct.unpack_from("<8xQ16xQ", file, table + n * entry_size) for n in range(entries)]
    kept = bytearray(max(start + size for start, size in segments))
    for start, size in [(0, table + entries * entry_size), *segments]:
        kept[start : start + size] = file[start : start + size]
    kept[40:48], kept[60:64] = bytes(8), bytes(4)  # The header now says that there are no sections.
    return bytes(kept)


def _has_extension(source: Path) -> bool:
    """Some packages ship a module both as source and compiled."""
    return any(twin.suffix in (".so", ".pyd") for twin in source.parent.glob(f"{source.stem}.*"))


def _zip_code(python: Path, folder: Path, archive: Path) -> None:
    # Unchecked, since the sources are not shipped. Not compressed, since zlib is not loaded yet at the start.
    options = ["-b", "-q", "-j0", "--invalidation-mode=unchecked-hash", "-s", str(folder), str(folder)]
    done = subprocess.run([python, "-I", "-m", "compileall", *options], capture_output=True, check=False)
    if done.returncode:
        raise PackError(
            f"Cannot compile the code: {(done.stdout + done.stderr).decode(errors='replace')[-300:]}"
        )
    with zipfile.ZipFile(archive, "w", strict_timestamps=False) as code:
        for name, path in files_in(folder):
            if name.endswith(".pyc"):
                code.write(path, name)
            if name.endswith((".py", ".pyc")):
                path.unlink()
