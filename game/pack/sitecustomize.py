"""Run by a packed Python as it starts: it imports the code in `packages.zip` as if that lay in `packages`.

Thousands of small files would waste most of a stick. Data and compiled libraries must stay real files, and
Python's own zip importer would hide those from the modules that look for them beside themselves.
"""

import site
import sys
import zipimport
from importlib.machinery import ModuleSpec, SourcelessFileLoader
from pathlib import Path


class _Loader(SourcelessFileLoader):
    """Loads bytecode from memory, under the path that its file would have."""

    def __init__(self, name: str, path: str, bytecode: bytes) -> None:
        super().__init__(name, path)
        self._bytecode = bytecode

    def get_data(self, path: str) -> bytes:
        return self._bytecode if path == self.path else super().get_data(path)


class _Finder:
    """Finds modules in `packages.zip`."""

    def __init__(self, runtime: Path) -> None:
        self._archive = zipimport.zipimporter(str(runtime / "packages.zip"))
        self._folder = runtime / "packages"

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        stem = name.replace(".", "/")
        for member in (f"{stem}/__init__.pyc", f"{stem}.pyc"):
            try:
                bytecode = self._archive.get_data(member)
            except OSError:
                continue
            file = self._folder / member
            spec = ModuleSpec(name, _Loader(name, str(file), bytecode), origin=str(file))
            spec.has_location = True
            spec.submodule_search_locations = [str(file.parent)] if file.stem == "__init__" else None
            return spec
        return None


if __name__ == "sitecustomize":
    _runtime = Path(__file__).resolve().parents[1]
    sys.meta_path.insert(0, _Finder(_runtime))
    # The `._pth` file shuts out the rest of the user's own Python, but not this.
    sys.path[:] = [entry for entry in sys.path if entry != site.USER_SITE]
