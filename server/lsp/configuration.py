"""The start of a session, and settings, folders and files that change while it runs."""

import re
from pathlib import Path, PurePosixPath

from lsprotocol import types
from pygls.uris import to_fs_path

from typegloss.grammars.languages import LANGUAGES
from typegloss.server.lsp import background
from typegloss.server.lsp.capabilities import Capabilities
from typegloss.server.lsp.session import Session
from typegloss.server.settings import Settings
from typegloss.server.workspace import SETTINGS_FILES

_SECTION = "typegloss"
_NOT_THE_CORES = ("model", "path", "trace")
_FILES_SETTLE_SECONDS = 2.0


def initialize(session: Session, params: types.InitializeParams) -> None:
    session.client = Capabilities.read(params)
    session.first_settings = params.initialization_options
    session.projects.configure(_folders(session))


def initialized(session: Session, params: types.InitializedParams) -> None:
    session.start("load", session.scribe.load())
    if session.client.watches_files:
        _watch_files(session)
    if session.first_settings is None:
        session.start("settings", _pull(session))
    _apply(session, session.first_settings or {})


def did_change_settings(session: Session, params: types.DidChangeConfigurationParams) -> None:
    pushed = params.settings if isinstance(params.settings, dict) else {}
    for_others = any(isinstance(value, dict) for value in pushed.values())
    if _SECTION in pushed or (pushed and not for_others):
        _apply(session, pushed)
    else:
        session.start("settings", _pull(session))


def did_change_folders(session: Session, params: types.DidChangeWorkspaceFoldersParams) -> None:
    session.projects.configure(_folders(session))
    reread(session)
    for uri in session.buffers:
        background.learn(session, uri)


def did_change_files(session: Session, params: types.DidChangeWatchedFilesParams) -> None:
    uris = {change.uri for change in params.changes}
    if any(PurePosixPath(uri).name in SETTINGS_FILES for uri in uris):
        reread(session)
    paths = [Path(name) for name in map(to_fs_path, uris - session.buffers.keys()) if name]
    for project in session.indexer.projects:
        if project.root and any(path.is_relative_to(project.root) for path in paths):
            background.index(session, project, _FILES_SETTLE_SECONDS)


def reread(session: Session, overrides: Settings | None = None) -> None:
    """Read the settings files afresh, and bring each text's diagnostics into line."""
    session.projects.configure(overrides=overrides)
    session.reported.clear()
    for buffer in session.buffers.values():
        buffer.drop_snapshot()
    background.check_all(session)


async def _pull(session: Session) -> None:
    if session.client.configuration:
        asked = types.ConfigurationParams([types.ConfigurationItem(section=_SECTION)])
        for values in await session.workspace_configuration_async(asked) or ():
            _apply(session, values)


def _apply(session: Session, values: object) -> None:
    """Take the editor's settings, with or without their section, in camelCase or as in a file."""
    if isinstance(values, dict) and _SECTION in values:
        values = values[_SECTION] or {}  # Lua sends an empty table as a list
    if not isinstance(values, dict):
        return
    model = str(values.get("model") or session.default_model)
    if model != session.scribe.choice:
        session.scribe.choice = model
        session.start("load", session.scribe.load())
    ours = {
        re.sub(r"(?<=[a-z])(?=[A-Z])|_", "-", key).lower(): value
        for key, value in values.items()
        if key not in _NOT_THE_CORES
    }
    reread(session, Settings.parse(ours, "the editor's settings"))


def _folders(session: Session) -> list[Path]:
    uris = [folder.uri for folder in session.workspace.folders.values()]
    names = map(to_fs_path, uris or [session.workspace.root_uri or ""])
    return [Path(name) for name in names if name]


def _watch_files(session: Session) -> None:
    sources = [f"*{suffix}" for language in LANGUAGES for suffix in language.suffixes]
    pattern = f"**/{{{','.join([*SETTINGS_FILES, *sources])}}}"
    options = types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher(pattern)])
    method = types.WORKSPACE_DID_CHANGE_WATCHED_FILES
    session.client_register_capability(
        types.RegistrationParams([types.Registration(method, method, options)])
    )
