"""`typegloss serve`: the language server."""

from argparse import Namespace

from typegloss.server.lsp.main import serve


def run(args: Namespace) -> int:
    return serve(args.model)
