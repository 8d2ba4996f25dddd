"""Move a docstring from one Python style to another, keeping all its text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from typegloss.grammars.comments.completeness import RESULTS
from typegloss.grammars.comments.entries import filled, result_type
from typegloss.grammars.comments.layout import Layout
from typegloss.grammars.comments.reading import Doc, doc_of
from typegloss.grammars.declaration import Declaration, Edit
from typegloss.grammars.source import Source
from typegloss.grammars.styles import prose
from typegloss.grammars.styles.catalogue import STYLES
from typegloss.grammars.styles.docstrings import DocstringStyle, indented
from typegloss.grammars.styles.frames import Comment
from typegloss.grammars.styles.outline import Entry, Section
from typegloss.grammars.styles.style import Form, Item

_STRUCTURED = re.compile(r"$|\s|[-*+] |\d+[.)] |>>>|\.\. |:\w+[^`]*$|.*::$|\|")
_BACKSLASH = "\0"  # stands for the backslash before a star until the docstring is ready for one


def convert(source: Source, declaration: Declaration, layout: Layout) -> Edit | None:
    """Rewrite a docstring in the layout's style; None if it has no sections or would lose text."""
    doc, target = doc_of(source, declaration), STYLES[layout.style]
    if not doc or not isinstance(target, DocstringStyle) or target is doc.style:
        return None
    sections = _merged(doc.outline.sections)
    unclear = any(section.entries and not section.understood for section in sections)
    if not sections or unclear or not isinstance(doc.style, DocstringStyle):
        return None
    width = layout.width - prose.length(doc.comment.margin.lstrip("\r\n"))
    lines, apart = _description(doc), True
    for section in sections:
        gap = [""] * (apart or not section.entries)
        lines += [*gap, *_section_lines(doc, section, target, layout.indent, width)]
        apart = target.spaced or not section.entries
    comment = _refilled(doc.comment.unfolded(), lines)
    kept = {entry.slot for entry in target.outline(comment.texts).entries}
    return Edit(*doc.span, str(comment)) if kept >= {e.slot for e in doc.outline.entries} else None


def _merged(sections: Sequence[Section]) -> list[Section]:
    """Gather the entries that go under one title; a field with no title is left as prose."""
    merged: list[Section] = []
    for section in sections:
        same = [
            n for n, other in enumerate(merged) if other.entries and other.title == section.title
        ]
        if same and section.entries:
            first = merged[same[0]]
            entries, understood = (
                [*first.entries, *section.entries],
                first.understood and section.understood,
            )
            merged[same[0]] = replace(first, entries=entries, understood=understood)
        elif section.title:
            merged.append(section)
    return merged


def _description(doc: Doc) -> list[str]:
    """Collect the prose outside sections. It goes first, where no style takes it for an entry."""
    moved = {row for section in doc.outline.sections if section.title for row in section.rows}
    lines: list[str] = []
    for row, text in enumerate(doc.comment.texts):
        if row not in moved and (text.strip() or row - 1 not in moved):
            resumes = row - 1 in moved and lines and lines[-1].strip()
            lines += ["", text] if resumes else [text]
    while lines and not lines[-1].strip():
        lines.pop()
    return lines


def _section_lines(
    doc: Doc, section: Section, target: DocstringStyle, indent: str, width: int
) -> list[str]:
    if not section.entries:
        return target.titled(section.title, list(section.body), indent)
    items = list(_items(doc, section, target))
    lines = list(target.section(items[0][0]).above)
    for item, body in items:
        lines += _entry_lines(target.form(item, indent), body, width)
    return lines


def _items(
    doc: Doc, section: Section, target: DocstringStyle
) -> Iterator[tuple[Item, Sequence[str]]]:
    types = {entry.slot: entry.type for entry in section.entries if entry.aside}
    described = {entry.slot for entry in section.entries if not entry.aside}
    entries = [entry for entry in section.entries if not entry.aside or entry.slot not in described]
    if section.part in RESULTS and (len(entries) > 1 or entries[0].label):
        entries = [_one_result(entries)]
    for entry in entries:
        part, name = entry.slot
        stated = ", ".join(dict.fromkeys(filter(None, [entry.type, types.get(entry.slot)])))
        known = stated or result_type(entry.slot, doc.declaration, target)
        text, stars = " ".join(entry.body[:1]), entry.label.removesuffix(name) if name else ""
        yield (
            Item(part, name, text, known, stars, typed=bool(stated), title=section.title),
            entry.body,
        )


def _one_result(entries: Sequence[Entry]) -> Entry:
    """Make one description of named or several results, which only NumPy style has."""
    first = entries[0]
    if len(entries) == 1:
        head = " -- ".join([first.label, *first.body[:1]])
        return replace(first, body=[head, *first.body[1:]])
    body = []
    for entry in entries:
        label = f"{entry.label} ({entry.type})" if entry.label and entry.type else entry.label
        head = ": ".join(filter(None, [label or entry.type, *entry.body[:1]]))
        body += [f"- {head}", *indented(list(entry.body[1:]), "  ")]
    return replace(first, body=["", *body], type="")


def _entry_lines(form: Form, body: Sequence[str], width: int) -> list[str]:
    """Keep a description's own line breaks, unless it is one plain paragraph that overflows."""
    form = form._replace(
        head=form.head.replace("\\*", f"{_BACKSLASH}*"),
        below=[text.replace("\\*", f"{_BACKSLASH}*") for text in form.below],
    )
    first, *rest = body or [""]
    if form.head.strip() and first and _STRUCTURED.match(first) and first[0] != ":":
        first, rest = "", [first, *rest]
    lines = [(form.head + first).rstrip(), *indented(rest, form.hang)]
    if body and max(map(prose.length, lines)) > width and not any(map(_STRUCTURED.match, body)):
        return filled(form, " ".join(body), width)
    return [*form.above, *lines[not lines[0] :], *form.below]


def _refilled(comment: Comment, lines: list[str]) -> Comment:
    if any(_BACKSLASH in text for text in lines):
        comment = comment.ready_for(["\\"])
    texts = [text.replace(_BACKSLASH, comment.escape("\\")) for text in lines]
    kept = 0
    while kept < min(len(texts), len(comment.lines)) and texts[kept] == comment.lines[kept].text:
        kept += 1
    return comment.spliced(kept, len(comment.lines), [comment.line(text) for text in texts[kept:]])
