"""A declaration's comment, parsed in whichever of its language's styles explains most of it."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

from typegloss.grammars.comments.placement import indentation_at, newline_at
from typegloss.grammars.declaration import (
    RETURNS,
    SUMMARY,
    YIELDS,
    Declaration,
    Kind,
    Part,
    Slot,
    Span,
)
from typegloss.grammars.source import Source
from typegloss.grammars.styles.catalogue import styles_for
from typegloss.grammars.styles.frames import Comment, take_apart
from typegloss.grammars.styles.outline import Entry, Outline
from typegloss.grammars.styles.style import Style

_VOTERS = 25
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Doc:
    """A comment with what a style makes of it."""

    declaration: Declaration
    span: Span  # in the source
    comment: Comment
    style: Style
    outline: Outline
    rivals: tuple[Outline, ...] = ()  # what the language's other styles make of it

    @cached_property
    def entries(self) -> list[Entry]:
        """The entries, each with the slot that it stands for in this declaration."""
        meant = {}
        if self.style.returns_generators(self.declaration):
            meant[RETURNS] = YIELDS
        if self.declaration.kind is Kind.TYPE and not self.declaration.params:
            meant |= {
                Slot(Part.PARAM, f.name): Slot(Part.FIELD, f.name) for f in self.declaration.fields
            }
        return [
            replace(entry, slot=meant[entry.slot]) if entry.slot in meant else entry
            for entry in self.outline.entries
        ]

    def of_part(self, part: Part) -> list[Entry]:
        """List the main entries of one part."""
        return [entry for entry in self.entries if entry.slot.part is part and not entry.aside]

    def rewritten(self, comment: Comment) -> "Doc":
        return replace(self, comment=comment, outline=self.style.outline(comment.texts))


def read(source: Source, declaration: Declaration) -> dict[Slot, str]:
    """Return the summary's first paragraph and each entry's description, as plain prose."""
    doc = doc_of(source, declaration)
    if doc is None:
        return {}
    texts = [(e.slot, " ".join(e.body)) for e in doc.entries if not e.aside]
    sentences: dict[Slot, str] = {}
    for slot, text in [(SUMMARY, doc.outline.summary), *texts]:
        if sentence := doc.style.plain(doc.comment.unescape(text)):
            sentences.setdefault(slot, sentence)
    return sentences


def style_of(source: Source, declaration: Declaration) -> str | None:
    """Name the style of a comment, or return None if it has no entries to tell it by."""
    doc = doc_of(source, declaration)
    return doc.style.name if doc and doc.entries else None


def detect_style(source: Source) -> str | None:
    """Name the style that most of a file's first comments with entries are in."""
    votes: Counter[str] = Counter()
    for declaration in source.declarations():
        if name := style_of(source, declaration):
            votes[name] += 1
        if votes.total() == _VOTERS or (votes and len(styles_for(source.language.name)) == 1):
            break
    return max(votes, key=votes.__getitem__, default=None)


def doc_of(source: Source, declaration: Declaration) -> Doc | None:
    span = declaration.comment
    if span is None:
        return None
    text = source.data[span.start : span.end].decode(errors="surrogatepass")
    indentation, newline = (
        indentation_at(source.data, span.start),
        newline_at(source.data, span.end),
    )
    comment = take_apart(text, indentation, newline or "\n")
    if comment is None or _SURROGATE.search(text):
        return None
    styles = styles_for(source.language.name)
    comment = styles[0].separated(comment)
    texts = comment.texts
    readings = [(style.outline(texts), style) for style in styles]
    readings.sort(key=lambda found: (-len(found[0].entries), -len(found[0].sections)))
    (outline, style), *others = readings
    return Doc(declaration, span, comment, style, outline, tuple(other for other, _ in others))


def signature_of(source: Source, declaration: Declaration) -> bytes:
    """Return the text between a declaration's name and its body."""
    end = declaration.body.start if declaration.body else declaration.span.end
    return source.data[declaration.name_span.end : end]
