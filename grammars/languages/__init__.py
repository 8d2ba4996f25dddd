"""The languages, by name, file ending and editor. Grammars and queries load on first use."""

from pathlib import PurePath

from typegloss.grammars.language import Language
from typegloss.grammars.languages.c import C, Cpp
from typegloss.grammars.languages.csharp import CSharp
from typegloss.grammars.languages.go import Go
from typegloss.grammars.languages.java import Java
from typegloss.grammars.languages.javascript import JavaScript, Tsx, TypeScript
from typegloss.grammars.languages.php import Php
from typegloss.grammars.languages.python import Python
from typegloss.grammars.languages.ruby import Ruby
from typegloss.grammars.languages.rust import Rust
from typegloss.grammars.languages.sql import Sql

LANGUAGES: tuple[Language, ...] = (
    Python(),
    JavaScript(),
    TypeScript(),
    Tsx(),
    Java(),
    Go(),
    Rust(),
    C(),
    Cpp(),
    CSharp(),
    Php(),
    Ruby(),
    Sql(),
)

_BY_NAME = {language.name: language for language in LANGUAGES}
_BY_SUFFIX = {suffix: language for language in LANGUAGES for suffix in language.suffixes}
_BY_EDITOR = {name: language for language in LANGUAGES for name in language.editor_ids}


def named(name: str) -> Language:
    """Return the language of this name, or raise `KeyError`."""
    return _BY_NAME[name]


def for_path(path: PurePath) -> Language | None:
    """Return the language that a file's ending stands for."""
    return _BY_SUFFIX.get(path.suffix.lower())


def for_editor(language_id: str) -> Language | None:
    """Return the language that an editor calls by this identifier."""
    return _BY_EDITOR.get(language_id)
