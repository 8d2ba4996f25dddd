"""Every style, and the ones that each language uses."""

from functools import cache

from typegloss.grammars.styles.doxygen import Doxygen
from typegloss.grammars.styles.go import Go
from typegloss.grammars.styles.google import Google
from typegloss.grammars.styles.javadoc import Javadoc
from typegloss.grammars.styles.jsdoc import JSDoc
from typegloss.grammars.styles.numpy import NumPy
from typegloss.grammars.styles.phpdoc import PHPDoc
from typegloss.grammars.styles.rustdoc import Rustdoc
from typegloss.grammars.styles.sphinx import Sphinx
from typegloss.grammars.styles.sql import Sql
from typegloss.grammars.styles.style import Style
from typegloss.grammars.styles.tsdoc import TSDoc
from typegloss.grammars.styles.xmldoc import XmlDoc
from typegloss.grammars.styles.yard import Yard

STYLES: dict[str, Style] = {
    style.name: style
    for style in (
        *(Google(), NumPy(), Sphinx(), JSDoc(), TSDoc(), Javadoc(), Go(), Rustdoc(), Doxygen()),
        *(XmlDoc(), PHPDoc(), Yard(), Sql()),
    )
}


@cache
def styles_for(language: str) -> tuple[Style, ...]:
    """List a language's styles, its default first."""
    return tuple(style for style in STYLES.values() if language in style.languages)
