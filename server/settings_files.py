"""Settings from a project's files: typegloss's own, and what it declares to other tools."""

import configparser
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache, reduce
from pathlib import Path
from typing import Any, NamedTuple

import editorconfig

from typegloss.grammars.source import Source
from typegloss.server.folders import Folders
from typegloss.server.settings import Settings, SettingsError, fault_in

Table = Mapping[str, Any]

_RUFF_FILES = (".ruff.toml", "ruff.toml")
_INI_FILES = (".pydocstyle", ".pydocstyle.ini", ".flake8", "setup.cfg", "tox.ini")
SETTINGS_FILES = ("typegloss.toml", "pyproject.toml", ".editorconfig", *_RUFF_FILES, *_INI_FILES)

# Where Python's tools keep what our settings mean; the first that holds a fit value counts.
_PYTHON_TOOLS = {
    "style": (
        "ruff.lint.pydocstyle.convention",
        "ruff.pydocstyle.convention",
        "pydoclint.style",
        "pydocstyle.convention",
        "flake8.docstring-convention",
    ),
    "line-width": (
        "ruff.lint.pycodestyle.max-doc-length",
        "flake8.max-doc-length",
        "ruff.line-length",
        "black.line-length",
        "flake8.max-line-length",
    ),
    "indent": ("ruff.format.indent-style", "ruff.indent-width"),
    "types": ("pydoclint.arg-type-hints-in-docstring",),
}
_EDITORCONFIG = {
    "line-width": ("max_line_length",),
    "indent": ("indent_style", "indent_size"),
    "line-ending": ("end_of_line",),
}


class _Folder(NamedTuple):
    own: Settings
    python_tools: Settings


class SettingsFiles:
    """Reads each file once."""

    def __init__(self, folders: Folders) -> None:
        self._folders = folders
        self._folder = cache(lambda folder: _read_folder(folder, folders.names(folder)))
        self._has_editorconfig = cache(self._find_editorconfig)
        self._editorconfig = cache(_read_editorconfig)
        self._inherited = cache(self._inherit)

    def settings(self, path: Path, source: Source) -> Settings:
        """Return a file's settings: our own, else its Python tools', else `.editorconfig`'s."""
        own, python_tools = self._inherited(path.parent)
        layers = [own, python_tools] if source.language.name == "python" else [own]
        editor = self._editorconfig(path) if self._has_editorconfig(path.parent) else Settings()
        if "\n" in source.text:  # git may have checked it out with other line ends
            editor = replace(editor, line_ending=None)
        return reduce(Settings.over, [*layers, editor])

    def inherited(self, folder: Path) -> Settings:
        """Return our own settings for a folder, the nearest file's first."""
        return self._inherited(folder).own

    def own(self, folder: Path) -> Settings:
        """Return what this very folder's settings file says."""
        return self._folder(folder).own

    def _inherit(self, folder: Path) -> _Folder:
        here, above = self._folder(folder), self._folders.above(folder)[1:]
        return _Folder(*map(Settings.over, here, self._inherited(above[0]))) if above else here

    def _find_editorconfig(self, folder: Path) -> bool:
        return ".editorconfig" in self._folders.names(folder) or (
            folder != folder.parent and self._has_editorconfig(folder.parent)
        )


def _read_folder(folder: Path, names: frozenset[str]) -> _Folder:
    if names.isdisjoint(SETTINGS_FILES):
        return _Folder(Settings(), Settings())
    own_file, pyproject = folder / "typegloss.toml", folder / "pyproject.toml"
    tools = dict(_table_at(_read_toml(pyproject), "tool"))
    own_table = _read_toml(own_file)
    own_table = _table_at(own_table, "tool.typegloss") or own_table
    own = Settings.parse(own_table, str(own_file)).over(
        Settings.parse(_table_at(tools, "typegloss"), str(pyproject))
    )
    for name in reversed(_RUFF_FILES):
        if ruff := _read_toml(folder / name):
            tools["ruff"] = ruff
    for name in _INI_FILES:
        tools = _read_ini(folder / name) | tools
    return _Folder(own, _declared(tools, _PYTHON_TOOLS))


def _read_toml(path: Path) -> Table:
    """Read a TOML file. A broken one that does not concern us is for its own tool to report."""
    data = b""
    try:
        if path.is_file():
            data = path.read_bytes()
        return tomllib.loads(data.decode("utf-8-sig"))
    except (OSError, ValueError, RecursionError) as error:
        if path.name == "typegloss.toml" or b"typegloss" in data.replace(b"\0", b""):
            raise SettingsError(f"{path}: {error}") from error
        return {}


def _read_ini(path: Path) -> dict[str, Table]:
    parser = configparser.ConfigParser(interpolation=None, strict=False)
    try:
        if path.is_file():
            parser.read(path, encoding="utf-8-sig")
    except (OSError, ValueError, configparser.Error):
        return {}
    return {
        name: {key.replace("_", "-"): value for key, value in parser[name].items()}
        for name in parser.sections()
    }


def _read_editorconfig(path: Path) -> Settings:
    try:
        return _declared(editorconfig.get_properties(str(path)), _EDITORCONFIG)
    except (editorconfig.EditorConfigError, ValueError):
        return Settings()


def _declared(table: Table, places: Mapping[str, Iterable[str]]) -> Settings:
    found: dict[str, object] = {}
    for key, dotted_names in places.items():
        for value in (_value_at(table, dotted) for dotted in dotted_names):
            value = int(value) if isinstance(value, str) and value.isdecimal() else value
            if not fault_in(key, value):
                found.setdefault(key, value)
    return Settings.parse(found, "")


def _value_at(table: Table, dotted: str) -> object:
    value: object = table
    for key in dotted.split("."):
        value = value.get(key) if isinstance(value, Mapping) else None
    return value


def _table_at(table: Table, dotted: str) -> Table:
    value = _value_at(table, dotted)
    return value if isinstance(value, Mapping) else {}
