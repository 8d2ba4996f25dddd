"""Check: the comments that are missing, and those that no longer match their declaration."""

from collections.abc import Sequence
from typing import NamedTuple

from typegloss.grammars import comments
from typegloss.grammars.declaration import Declaration, Span
from typegloss.server.document import Document

MISSING = "missing-comment"


class Finding(NamedTuple):
    declaration: Declaration
    code: str
    message: str
    span: Span  # the entry at fault, or else the declaration's name

    @property
    def stale(self) -> bool:
        return self.code != MISSING


class Report(NamedTuple):
    findings: list[Finding]
    documented: int
    total: int


def check(document: Document, missing: bool | None = True) -> Report:
    """Check a whole text, asking the project's memory which methods inherit a comment."""
    wanted = [
        found
        for found in document.audience()
        if found.comment or (missing and not document.project.memory.inherits_comment(found))
    ]
    return check_declarations(document, wanted)


def check_declarations(document: Document, declarations: Sequence[Declaration]) -> Report:
    findings = [finding for found in declarations for finding in _findings(document, found)]
    documented = sum(found.comment is not None for found in declarations)
    return Report(findings, documented, len(declarations))


def _findings(document: Document, declaration: Declaration) -> list[Finding]:
    if declaration.comment is None:
        message = f"{declaration.kind} `{declaration.name}` has no comment"
        return [Finding(declaration, MISSING, message, declaration.name_span)]
    return [
        Finding(declaration, stale.code, stale.message, stale.span)
        for stale in comments.stale(document.source, declaration)
    ]
