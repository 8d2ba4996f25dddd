"""Sentences on their way into a comment and out of it."""

import re
from collections.abc import Callable

# Lone surrogates occur in no UTF-8 text, so they can mark a sentence while it is laid out.
# The first of them closes a sentence, and each of the others opens the one of its number.
_CLOSE = "\ud800"
_MARK = re.compile("[\ud800-\udfff]")

_CODE = re.compile(r"`([^`]+)`")
_WORD = re.compile(r"(?:`[^`]+`|\S)+")
# Words that some style takes for a tag, list, heading, type or directive at the start of a text.
_MARKUP = re.compile(r"(?:[:@\\\[{<+#>|=~%!][^\s`]*|[-_.*][^\w\s`]*|\d+[.)]|\w+::)(?!\S)")
_STARRED = re.compile(r"(?<!\S)\*{1,2}\w+\b(?![*`])")
_MAY_START_LINE = re.compile(r"""(?:[^\W\d_]|\d+(?![\d.)])|[`"'(]|\{@code|<c>).*(?<!:)""")
_MAY_END_LINE = re.compile(r".*(?<!\\)(?<!\?\?/)(?<!::)")

_INLINE = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\{@(?:code|literal)\s+((?:[^{}]|\{[^{}]*\})*?)\s*\}", r"`\1`"),
        (r"\{@inherit[dD]oc\s*\}", ""),
        (r"\{@return\s+(.*?)\.?\}", r"Returns \1."),
        (r"\{@(?:link\w*|see)\s+[^\s(}|]+(?:\([^)]*\))?[\s|]+([^}\s][^}]*)\}", r"\1"),
        (r"\{@(?:link\w*|see|value)\s+#?([^}]*?)\s*\}", r"`\1`"),
        (r"<(code|tt|c)>\s*`?(.*?)`?\s*</\1>", r"`\2`"),
        (r"(?::\w+)?:[\w-]+:`([^`<]*?)\s*<[^`>]*>`", r"\1"),
        (r"(?::\w+)?:[\w-]+:`~[\w.]*?(\w+(?:\(\))?)`", r"`\1`"),
        (r"(?::\w+)?:[\w-]+:`[.!]?([^`]*)`", r"`\1`"),
        (r"`([^`<]*?)\s*<[^`>]*>`_+", r"\1"),
        (r"``([^`]+)``", r"`\1`"),
        (r"\[([^\[\]]+)\](?:\((?:[^()\s]|\(\))+\)|(?<=`\])\[[^\]]*\])", r"\1"),
        (r"\[(`[^`]+`)\]", r"\1"),
    ]
]
_EMPHASIS = re.compile(r"(?<![\w*\\])(\*{1,2})(\w[^*]*?)(?<=\S)\1(?![\w*])")
_HTML = re.compile(r"</?(?:a|b|i|em|strong|p|para|br|var|span|sup|sub|[uo]l|li)(?:\s[^<>]*)?/?>")


def tidy(sentence: str) -> str:
    """Make any text one printable line with paired backticks and no markup at its start."""
    text = by_span(re.sub("`+", "`", one_line(sentence)), lambda prose: prose.replace("`", "'"))
    text = by_span(text, lambda prose: _STARRED.sub(r"`\g<0>`", prose))
    if found := _MARKUP.match(text):
        return f"`{found[0]}`{text[found.end() :]}"
    return text


def one_line(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def by_span(
    text: str, prose: Callable[[str], str], code: Callable[[str], str] = "`{}`".format
) -> str:
    """Rewrite the prose and the `code spans` of a text, each in its own way."""
    pieces = _CODE.split(text)
    return "".join((code if index % 2 else prose)(piece) for index, piece in enumerate(pieces))


def backslashed(text: str, special: str) -> str:
    """Put a backslash before each special character outside code spans."""
    return by_span(text, lambda prose: re.sub(f"[{re.escape(special)}]", r"\\\g<0>", prose))


def unbackslashed(text: str) -> str:
    return by_span(text, lambda prose: re.sub(r"\\([^\w\s]|_)", r"\1", prose))


def plain(text: str) -> str:
    """Reduce the inline markup of any style to words and `code spans`."""
    for pattern, replacement in _INLINE:
        text = pattern.sub(replacement, text)
    text = by_span(text, lambda prose: _EMPHASIS.sub(r"\2", _HTML.sub("", prose)))
    return " ".join(text.split())


def wrap(head: str, text: str, hang: str, width: int) -> list[str]:
    """Fill lines, never breaking where the next line would read as markup."""
    first, *words = _unbreakable(text) or [""]
    lines = [head + first]
    for word in words:
        if length(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(hang + word)
    return lines


def length(text: str) -> int:
    return len(unmarked(text).expandtabs(4))


def marked(sentence: str, number: int) -> str:
    opener = chr(ord(_CLOSE) + 1 + number)
    return opener + sentence + _CLOSE if _MARK.match(opener) else sentence


def unmarked(text: str) -> str:
    return _MARK.sub("", text)


def marked_places(text: str) -> list[tuple[int, int, int]]:
    """List each marked sentence's number, and its start and end in the unmarked text."""
    marks = [
        (ord(m[0]) - ord(_CLOSE) - 1, m.start() - n) for n, m in enumerate(_MARK.finditer(text))
    ]
    return [
        (number, start, end)
        for (number, start), (_, end) in zip(marks[::2], marks[1::2], strict=True)
    ]


def _unbreakable(text: str) -> list[str]:
    runs: list[str] = []
    for word in _WORD.findall(text):
        may_start = _MAY_START_LINE.fullmatch(unmarked(word))
        if runs and not (may_start and _MAY_END_LINE.fullmatch(runs[-1])):
            runs[-1] += f" {word}"
        else:
            runs.append(word)
    return runs
