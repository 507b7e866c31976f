"""Fetching Python from conda-forge and the game's dependencies from PyPI, for any system."""

import asyncio
import os
import subprocess
import sys
import tempfile
from collections.abc import Container
from importlib.metadata import requires
from pathlib import Path

import rattler
import uv
from rattler.package_streaming import download_and_extract

from game.pack.systems import OLDEST_MACOS, PYTHON, PackError, System
from net import folders

_PYTHON_PARTS = {"python", "vc14_runtime", "libexpat", "libffi", "libmpdec", "libzlib", "openssl"}


def python_packages(system: System, names: Container[str] = _PYTHON_PARTS) -> dict[str, Path]:
    """Python and the libraries that it needs, each unpacked in the cache, by name.

    They are not installed, since that rewrites paths inside binaries and so breaks a Mac's signatures.
    """

    async def fetch() -> dict[str, Path]:
        provided = [
            rattler.GenericVirtualPackage(
                rattler.PackageName(name), rattler.Version(version), rattler.BuildString("0")
            )
            for name, version in system.provides.items()
        ]
        records = await _solve(rattler.Subdir(system.conda_platform), provided)
        wanted = {each.name.normalized: each for each in records if each.name.normalized in names}
        return dict(zip(wanted, await asyncio.gather(*map(_unpacked, wanted.values())), strict=True))

    try:
        return asyncio.run(fetch())
    except Exception as fault:  # The library's errors share no class.
        raise _failed("Python from conda-forge", str(fault)) from fault


def local_python() -> Path:
    """A Python of the packed version that runs here, since only that can write its bytecode."""
    if sys.version.startswith(f"{PYTHON}."):
        return Path(sys.executable)
    prefix = _cache() / f"python-{PYTHON}"

    async def install() -> None:
        provided = [each.into_generic() for each in rattler.VirtualPackage.detect()]
        records = await _solve(rattler.Subdir.current(), provided)
        await rattler.install(records, prefix, cache_dir=_cache() / "installed", show_progress=False)

    try:
        asyncio.run(install())
    except Exception as fault:
        raise _failed("Python from conda-forge", str(fault)) from fault
    return prefix / ("python.exe" if sys.platform == "win32" else "bin/python3")


def install_dependencies(system: System, python: Path, target: Path) -> None:
    needed = [each for each in requires("prophets-table") or () if "extra ==" not in each]
    command = [uv.find_uv_bin(), "pip", "install", "--quiet", f"--python={python}", f"--target={target}"]
    command += ["--python-platform", system.wheel_platform, "--only-binary", ":all:", "--link-mode", "copy"]
    done = subprocess.run(
        [*command, *needed],
        env={**os.environ, "MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if done.returncode:
        raise _failed("the game’s libraries", done.stderr)


async def _solve(
    platform: rattler.Subdir, provided: list[rattler.GenericVirtualPackage]
) -> list[rattler.RepoDataRecord]:
    python = f"python {PYTHON}.* *_cp{PYTHON.replace('.', '')}"
    gateway = rattler.Gateway(cache_dir=_cache() / "index")
    return await rattler.solve(
        ["conda-forge"], [python], gateway, [platform, "noarch"], virtual_packages=provided
    )


async def _unpacked(record: rattler.RepoDataRecord) -> Path:
    folder = _cache() / f"{record.subdir}-{record.file_name}"
    if not folder.exists():
        with tempfile.TemporaryDirectory(dir=_cache()) as scratch:
            draft = Path(scratch) / "package"
            await download_and_extract(rattler.Client(), record.url, draft, record.sha256)
            draft.rename(folder)
    return folder


def _cache() -> Path:
    folder = folders.cache() / "pack"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _failed(what: str, why: str) -> PackError:
    return PackError(f"Cannot fetch {what} ({' '.join(why.split())[:300]}): check the internet connection.")
