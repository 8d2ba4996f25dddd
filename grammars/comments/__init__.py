"""Doc comments in any style: reading, writing, finding stale ones, updating and converting."""

from typegloss.grammars.comments.reading import detect_style, read, style_of
from typegloss.grammars.language import Language
from typegloss.grammars.styles.catalogue import STYLES, styles_for

__all__ = ["STYLE_NAMES", "detect_style", "read", "style_of", "styles_of"]

STYLE_NAMES = tuple(STYLES)


def styles_of(language: Language) -> tuple[str, ...]:
    """Name a language's styles, its default first."""
    return tuple(style.name for style in styles_for(language.name))
