"""Doc comments in any style: reading, writing, finding stale ones, updating and converting.

Nothing here checks an edit against the parser; `Source.keeps_code` does that.
"""

from typegloss.grammars.comments.conversion import convert
from typegloss.grammars.comments.layout import Draft, Layout, Stop
from typegloss.grammars.comments.reading import detect_style, read, style_of
from typegloss.grammars.comments.staleness import STALE_CODES, Finding, stale
from typegloss.grammars.comments.updating import can_update, draft_update, needed_slots, update
from typegloss.grammars.comments.writing import draft, insert, written_slots
from typegloss.grammars.language import Language
from typegloss.grammars.styles.catalogue import STYLES, styles_for

__all__ = [
    "STALE_CODES",
    "STYLE_NAMES",
    "Draft",
    "Finding",
    "Layout",
    "Stop",
    "can_update",
    "convert",
    "detect_style",
    "draft",
    "draft_update",
    "insert",
    "needed_slots",
    "read",
    "stale",
    "style_of",
    "styles_of",
    "update",
    "written_slots",
]

STYLE_NAMES = tuple(STYLES)


def styles_of(language: Language) -> tuple[str, ...]:
    """Name a language's styles, its default first."""
    return tuple(style.name for style in styles_for(language.name))
