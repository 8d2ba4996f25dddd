"""What the editor can do, read once."""

from dataclasses import dataclass
from typing import Any, Self

from lsprotocol import types
from pygls.capabilities import get_capability  # type: ignore[attr-defined]


@dataclass(frozen=True, slots=True)
class Capabilities:
    resolves_edits: bool = False
    applies_edits: bool = False
    prefers_commands: bool = False  # VS Code checks an edit's version only if we send the edit
    versioned_edits: bool = False
    least_version: int = 0  # Neovim takes version 0, a buffer not yet edited, to match any
    snippet_edits: bool = False
    snippet_completions: bool = False
    markdown: bool = False
    progress: bool = False
    questions: bool = False
    configuration: bool = False
    watches_files: bool = False
    status: bool = False

    @classmethod
    def read(cls, params: types.InitializeParams) -> Self:
        def get(path: str) -> Any:
            return get_capability(params.capabilities, path)

        # Neovim checks versions too, but declares only the file operations that come with them.
        versioned = bool(
            get("workspace.workspace_edit.document_changes")
            or get("workspace.workspace_edit.resource_operations")
        )
        resolved = get("text_document.code_action.resolve_support.properties") or ()
        formats = get("text_document.hover.content_format") or ()
        ours = get("experimental") if isinstance(get("experimental"), dict) else {}
        return cls(
            resolves_edits="edit" in resolved,
            applies_edits=bool(get("workspace.apply_edit")),
            prefers_commands=bool(ours.get("typeglossCommands")),
            versioned_edits=versioned,
            least_version=int(get_capability(params, "client_info.name") == "Neovim"),
            snippet_edits=versioned and bool(get("workspace.workspace_edit.snippet_edit_support")),
            snippet_completions=bool(
                get("text_document.completion.completion_item.snippet_support")
            ),
            markdown=types.MarkupKind.Markdown in formats,
            progress=bool(get("window.work_done_progress")),
            questions=get("window.show_message") is not None,
            configuration=bool(get("workspace.configuration")),
            watches_files=bool(get("workspace.did_change_watched_files.dynamic_registration")),
            status=bool(ours.get("typeglossStatus")),
        )
