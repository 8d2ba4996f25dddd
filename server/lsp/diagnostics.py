"""Stale comments, and missing ones if the user asks, as diagnostics."""

import asyncio
from contextlib import suppress

from lsprotocol import types

from typegloss.grammars.source import Refused
from typegloss.server.check import Finding, check
from typegloss.server.lsp.buffer import Snapshot
from typegloss.server.lsp.session import Session

SOURCE = "typegloss"


async def publish(session: Session, uri: str) -> None:
    """Send a text's diagnostics: none once it is closed, or while it is past a limit."""
    params = types.PublishDiagnosticsParams(uri, [])
    with suppress(Refused):
        if snapshot := await session.snapshot(uri):
            findings = (await asyncio.to_thread(check, snapshot.document)).findings
            session.buffers[uri].known_complete = all(finding.stale for finding in findings)
            asked = snapshot.document.settings.report_missing
            params.diagnostics = [_diagnostic(snapshot, f) for f in findings if f.stale or asked]
            params.version = snapshot.version
    session.text_document_publish_diagnostics(params)


def _diagnostic(snapshot: Snapshot, finding: Finding) -> types.Diagnostic:
    severities = types.DiagnosticSeverity
    return types.Diagnostic(
        range=snapshot.text.range(*finding.span),
        message=finding.message,
        severity=severities.Warning if finding.stale else severities.Information,
        code=finding.code,
        source=SOURCE,
    )
