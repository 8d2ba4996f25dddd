"""What the editor can do, read once."""

from dataclasses import dataclass
from typing import Any, Self

from lsprotocol import types
from pygls.capabilities import get_capability


@dataclass(frozen=True, slots=True)
class Capabilities:
    resolves_edits: bool = False
    applies_edits: bool = False
    versioned_edits: bool = False
    snippet_edits: bool = False
    snippet_completions: bool = False
    markdown: bool = False
    progress: bool = False
    questions: bool = False
    configuration: bool = False
    watches_files: bool = False
    status: bool = False

    @classmethod
    def read(cls, declared: types.ClientCapabilities) -> Self:
        def get(path: str) -> Any:
            return get_capability(declared, path)

        # Neovim checks versions too, but declares only the file operations that come with them.
        versioned = bool(
            get("workspace.workspace_edit.document_changes")
            or get("workspace.workspace_edit.resource_operations")
        )
        resolved = get("text_document.code_action.resolve_support.properties") or ()
        formats = get("text_document.hover.content_format") or ()
        experimental = declared.experimental
        return cls(
            resolves_edits="edit" in resolved,
            applies_edits=bool(get("workspace.apply_edit")),
            versioned_edits=versioned,
            snippet_edits=versioned and bool(get("workspace.workspace_edit.snippet_edit_support")),
            snippet_completions=bool(
                get("text_document.completion.completion_item.snippet_support")
            ),
            markdown=types.MarkupKind.Markdown in formats,
            progress=bool(get("window.work_done_progress")),
            questions=get("window.show_message") is not None,
            configuration=bool(get("workspace.configuration")),
            watches_files=bool(get("workspace.did_change_watched_files.dynamic_registration")),
            status=isinstance(experimental, dict) and bool(experimental.get("typeglossStatus")),
        )
