"""Turn an author's comment into sentences that a writer can learn from the code alone."""

import html
import re
from collections.abc import Container

from typegloss.grammars import comments
from typegloss.grammars.declaration import Declaration, Part, Slot
from typegloss.grammars.source import Source
from typegloss.model.memory.target import names_in
from typegloss.model.sentences import author_sentence, words
from typegloss.train.corpus.markup import plain

FEWEST_SUMMARY_WORDS = 3
MOST_WORDS = 28

_TYPE = r"""(?:`[^`]+`|(?i:str(?:ing)?|int(?:eger)?|bool(?:ean)?|float|dict|list|tuple|bytes|array
    |hash|object|callable|mixed|void|none|null|nil|self|this|static))"""
_LABEL = r"(?i:optional|required|internal|private|experimental|read-?only|abstract|async|in|out)"
_PREFIX = re.compile(
    rf"""^(?: [-:,.*\s]+ | \([^()]{{1,40}}\) | \[{_LABEL}\] | {_LABEL}\s*[.:,;] | {_LABEL}\s+-\s
    | (?:Public|Semipublic): | {_TYPE}\s*(?::|--?)\s | \w+[`\[][^:]{{1,60}}[`\]]:\s )+""",
    re.VERBOSE,
)
_SUFFIX = re.compile(rf"\s*(?:\({_LABEL}\.?\)|\[{_LABEL}\]|, optional)(?=\.?$)")
_TYPE_OR_VALUE = re.compile(
    rf"\$?(?:{_TYPE}|[A-Z][a-z]+[A-Z]\w*|\w+(?:\.\w+)+|'.*'|\".*\"|\d+)\.?", re.VERBOSE
)
_QUALIFIED = re.compile(r"`(\w+)(?:(?:\.|::)\w+)*(?:\.|::)([A-Z]\w*|\w+\(\))`")
_CODE = re.compile(r"(?<![\w`])`[^`\s][^`]{0,39}(?<!\s)`(?!`)")
_PROSE = re.compile(r"""[A-Za-z0-9$`'"](?:[\w\s,.;:'"()/$%+!?`-]|\ [<>=]=?\ )*""", re.ASCII)
_NOT_PROSE = re.compile(r"::|\.\.|\s[.,;]|^\S+\(.*\)|:\w+:|\s:\w|\w\w(?<!etc)\.\s|^\w+:\s|:.*:")
_UNFINISHED = re.compile(r"(?i:\b(?:the|an|and|or|e\.g|i\.e|such as|following|follows)\.?|[-;(])$")
_BEYOND_THE_CODE = re.compile(
    r"""(?i: \b(?:rfc|pep|jsr|cve)[ :-]*\d | \bsection\ \d | \b(?:version|python|java|php|go)\ ?\d
    | \bv\d+\.\d | \b\d+\.\d+(?:\.\d+|\.x|\+) | \b(?:19|20)\d\d\b(?<!2048)
    | backwards?[ -]compat | \b(?:historical|formerly|obsolete|workaround|nodoc|pylint|pragma)
    | \b(?:no\ longer\ used|documentation\ (?:for|of)|for\ (?:more\ )?details|the\ docs)\b
    | \b(?:for\ internal\ use|do\ not\ use|not\ yet\ (?:implemented|documented)|undocumented)\b
    | \b(?:same\ as|as)\ (?:above|before)\b | ^(?:note|warning|example|usage|ditto)s?\b )""",
    re.VERBOSE,
)


def targets_of(source: Source, declaration: Declaration, names: Container[str]) -> dict[Slot, str]:
    """Return the fit sentences of a comment; `names` are the identifiers in its file's code."""
    written = comments.read(source, declaration)
    style = comments.styles_of(source.language)[0]
    targets = {}
    for slot in (*declaration.slots, *comments.written_slots(declaration, style)):
        if slot in written and slot not in targets:
            sentence = _sentence(written[slot], slot, declaration, source.language.name)
            sentence = _QUALIFIED.sub(lambda m: m[0] if m[1] in names else f"`{m[2]}`", sentence)
            if is_fit(sentence, slot) and all(name in names for name in names_in(sentence)):
                targets[slot] = sentence
    return targets


def is_fit(sentence: str, slot: Slot) -> bool:
    """Tell whether a sentence is plain prose of a usual length, about nothing but the code."""
    fewest = FEWEST_SUMMARY_WORDS if slot.part is Part.SUMMARY else 1
    prose = _CODE.sub("X", sentence)
    return (
        sentence.isascii()
        and fewest <= len(words(sentence)) <= MOST_WORDS
        and len(sentence.split()) >= fewest
        and "`" not in prose
        and _PROSE.fullmatch(prose) is not None
        and not _NOT_PROSE.search(prose)
        and not _UNFINISHED.search(prose)
        and not _TYPE_OR_VALUE.fullmatch(sentence)
        and not _BEYOND_THE_CODE.search(sentence)
    )


def _sentence(prose: str, slot: Slot, declaration: Declaration, language: str) -> str:
    prose = _PREFIX.sub("", html.unescape(plain(prose)))
    return _SUFFIX.sub("", author_sentence(prose, slot, declaration, language))
