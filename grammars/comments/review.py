"""How a comment differs from the code that it describes."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from difflib import SequenceMatcher, get_close_matches
from itertools import pairwise

from typegloss.grammars.comments.completeness import RESULTS
from typegloss.grammars.comments.reading import Doc, signature_of
from typegloss.grammars.declaration import RETURNS, YIELDS, Declaration, Kind, Part, Slot, Variable
from typegloss.grammars.source import Source
from typegloss.grammars.styles.outline import Entry

# The rest of such a comment is elsewhere, or it describes several signatures.
_DEFERS = re.compile(
    r"(?i:[@\\<](?:inherit_?doc|copydoc|copydetails|overload)\b)|@(?:also|signature|callback)\b"
    r"|[@\\](?:fn|typedef) |@param (?:\w+ )?\(see |@!(?:macro|method)|^ *\(see \S+\)|<include ",
    re.MULTILINE,
)
_TEMPLATE = re.compile(r"^[ \t]*(?:%s|\$?\{\w+\}|\$\w+)[ \t]*$|%\(\w+\)s", re.MULTILINE)
_INLINE_DOC = re.compile(rb"/\*[*!]|//[/!]")
_QUOTED = re.compile(rb"""["'](\w+)["']""")
_RECEIVER = re.compile(rb"^\s*\(\s*&?(\w+)(?=\s*[,:=)])")
_UNDECLARED_ARGUMENTS = re.compile(rb"\barguments\b|\bfunc_get_args?\b")
_RESULT_IN_PROSE = re.compile(r"\W*(?:Returns?|Yields?)\b")
_STRAY_HEADING = re.compile(r"^[ \t]*(?:Returns?|Yields?):", re.MULTILINE)
_MARKS_ABSTRACT = ("NotImplementedError", "NotImplementedException")
_NO_RESULT = ("None", "void")
_SAYS_NO_RESULT = re.compile(r"\b(?:none|void|nothing|no|not|never|undefined|n/a)\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Review:
    renamed: dict[str, str] = field(default_factory=dict)  # parameters, old name to new
    surplus: list[Slot] = field(default_factory=list)  # listed, and gone from the code
    absent: list[Slot] = field(default_factory=list)
    misplaced: bool = False  # the parameters are out of order


def review(source: Source, doc: Doc) -> Review:
    """Compare a comment with its declaration. What cannot be told for sure is left out."""
    text = "\n".join(doc.comment.texts)
    if not listed(doc) or _DEFERS.search(text) or _is_read_only(doc):
        return Review()
    unsure = _unsure_parts(source, doc, text)
    absent = [slot for slot in _absent(doc, text) if slot.part not in unsure]
    surplus = [RETURNS] if _promises_result(doc) else []
    if Part.PARAM in unsure:
        return Review({}, surplus, absent)

    params = doc.declaration.params
    names = _known_names(source, doc.declaration)
    unknown = [entry for entry in doc.of_part(Part.PARAM) if entry.slot.name not in names]
    renamed = _renames(doc, unknown, {slot.name for slot in absent if slot.part is Part.PARAM})
    unknown = [entry for entry in unknown if entry.slot.name not in renamed]
    covered = set(renamed.values())
    if unknown and _takes_other_arguments(source, doc):
        covered |= {param.name for param in params if param.prefix}
        unknown = []
    absent = [slot for slot in absent if slot.part is not Part.PARAM or slot.name not in covered]
    surplus += dict.fromkeys(entry.slot for entry in unknown)
    return Review(renamed, surplus, absent, any(misplaced_lists(doc, renamed)))


def listed(doc: Doc) -> list[Slot]:
    return [entry.slot for entry in doc.entries if not entry.aside]


def misplaced_lists(doc: Doc, renamed: dict[str, str]) -> list[list[Entry]]:
    """Find the lists of parameters that are not in the signature's order."""
    position = {param.name: index for index, param in enumerate(doc.declaration.params)}
    position |= {old: position[new] for old, new in renamed.items()}
    lists = defaultdict(list)
    for section in doc.outline.sections:
        for entry in section.entries:
            if entry.slot.part is Part.PARAM and entry.slot.name in position and not entry.aside:
                lists[section.title].append(entry)
    return [
        entries
        for entries in lists.values()
        if len(entries) == len({e.rows for e in entries}) == len({e.slot for e in entries})
        and any(position[a.slot.name] > position[b.slot.name] for a, b in pairwise(entries))
    ]


def _known_names(source: Source, declaration: Declaration) -> set[str]:
    """Collect the parameters' names, the receiver's, and those that a decorator may add."""
    decorators = source.data[declaration.span.start : declaration.name_span.start]
    others = [*_RECEIVER.findall(signature_of(source, declaration)), *_QUOTED.findall(decorators)]
    own = {name for param in declaration.params for name in (param.name, param.name.lstrip("_"))}
    return own | {name.decode() for name in others}


def _is_read_only(doc: Doc) -> bool:
    trails = doc.comment.opener.endswith("<")  # Doxygen's comment after a member
    return trails or any(section.foreign for section in doc.outline.sections)


def _unsure_parts(source: Source, doc: Doc, text: str) -> set[Part | None]:
    """Find the parts that are described in a way that is not understood, or somewhere else."""
    declaration, sections = doc.declaration, doc.outline.sections
    unsure = {section.part for section in sections if not section.understood}
    unsure |= {section.part for rival in doc.rivals for section in rival.sections}
    if _TEMPLATE.search(text):
        unsure |= set(Part)
    if not declaration.params and declaration.kind in (Kind.TYPE, Kind.PROPERTY):
        unsure.add(Part.PARAM)  # those of a constructor, or of a callable value
    elif doc.style.opener != '"""' and _INLINE_DOC.search(signature_of(source, doc.declaration)):
        unsure.add(Part.PARAM)
    if not any(section.part is Part.FIELD for section in sections):
        unsure.add(Part.FIELD)
    inside = {row for section in sections for row in section.rows}
    prose = [
        line for row, line in enumerate(doc.comment.texts) if row not in inside and line.strip()
    ]
    stray = _STRAY_HEADING.search(text) and not any(s.part in RESULTS for s in sections)
    if stray or unsure & set(RESULTS) or any(map(_RESULT_IN_PROSE.match, prose[1:])):
        unsure |= set(RESULTS)
    return unsure


def _absent(doc: Doc, text: str) -> list[Slot]:
    declaration = doc.declaration
    present = {entry.slot for entry in doc.entries}
    wanted = doc.style.slots(declaration)
    if Part.PARAM not in doc.style.parts and doc.of_part(Part.PARAM):
        wanted = [Slot(Part.PARAM, param.name) for param in declaration.params] + wanted
    if RETURNS in present or (YIELDS in present and not declaration.yields):
        present |= {RETURNS, YIELDS}  # an iterator may be described in either way
    present |= {Slot(Part.RAISES, n) for n in declaration.raises if _needs_no_entry(n, text)}
    present |= {Slot(Part.PARAM, p.name) for p in declaration.params if _is_incidental(p)}
    if doc.style.opener == '"""':  # a class's unannotated names are mostly constants and aliases
        present |= {Slot(Part.FIELD, field.name) for field in declaration.fields if not field.type}
    return [slot for slot in dict.fromkeys(wanted) if slot not in present]


def _needs_no_entry(exception: str, text: str) -> bool:
    """Tell an exception that the comment names somewhere, or that marks an abstract method."""
    name = re.split(r"\W", exception)[-1]
    return name in _MARKS_ABSTRACT or name in re.findall(r"\w+", text)


def _is_incidental(param: Variable) -> bool:
    """Tell a parameter that is marked as unused or private, a receiver, or Ruby's block."""
    return param.name.startswith("_") or param.name == "self" or param.prefix == "&"


def _promises_result(doc: Doc) -> bool:
    declaration = doc.declaration
    if declaration.result_type not in _NO_RESULT or declaration.returns or declaration.yields:
        return False
    texts = [" ".join([e.type, *e.body]).strip() for e in doc.entries if e.slot == RETURNS]
    return any(texts) and not any(map(_SAYS_NO_RESULT.search, texts))


def _takes_other_arguments(source: Source, doc: Doc) -> bool:
    """Tell whether a name that the signature lacks may still be an argument, or part of one."""
    declaration = doc.declaration
    if declaration.unnamed or any(param.prefix not in ("", "&") for param in declaration.params):
        return True
    dynamic = source.language.name in ("javascript", "php")
    return dynamic and bool(_UNDECLARED_ARGUMENTS.search(source.data, *declaration.span))


def _renames(doc: Doc, unknown: list[Entry], absent: set[str]) -> dict[str, str]:
    """Pair listed names that are gone with new ones in the same place, or spelt much the same."""
    if not unknown or not absent or doc.declaration.unnamed:
        return {}
    gone = {entry.slot.name: entry for entry in unknown}
    params = {param.name: param for param in doc.declaration.params}
    old, new = [entry.slot.name for entry in doc.of_part(Part.PARAM)], list(params)
    renamed: dict[str, str] = {}
    for _, i, i_end, j, j_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        before = [name for name in old[i:i_end] if name in gone]
        after = [name for name in new[j:j_end] if name in absent]
        if len(before) == len(after):
            pairs = zip(before, after, strict=True)
            renamed |= {a: b for a, b in pairs if _may_be_same(gone[a], params[b])}
    for name in [name for name in gone if name not in renamed]:
        free = [other for other in new if other in absent and other not in renamed.values()]
        if close := get_close_matches(name, free, 1, 0.8):
            renamed[name] = close[0]
    return renamed


def _may_be_same(entry: Entry, param: Variable) -> bool:
    if param.prefix.startswith("*") != entry.label.startswith("*"):
        return False
    stated, actual = (set(re.findall(r"\w+", text.lower())) for text in (entry.type, param.type))
    return not stated or not actual or bool(stated & actual)
