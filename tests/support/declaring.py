"""Reads small sources in tests. A `¦` in the text marks the cursor."""

from typegloss.grammars.languages import named
from typegloss.grammars.source import Source


def read(language, text):
    """Return the source, and the declaration at the cursor or else the last one."""
    source = Source(text.replace("¦", ""), named(language))
    if "¦" in text:
        return source, source.declaration_at(len(text.partition("¦")[0].encode()))
    return source, source.declarations()[-1]


def declared(language, text):
    return read(language, text)[1]


def slice_of(source, span):
    return source.data[span.start : span.end].decode() if span else None
