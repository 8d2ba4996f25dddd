"""Reduce the inline markup of every comment style to prose with `backticks`."""

import re
from collections.abc import Callable


def plain(prose: str) -> str:
    """Return the prose with code in single backticks, and links and emphasis as bare text."""
    for pattern, replacement in _RULES:
        prose = pattern.sub(replacement, prose)
    return prose


def _reference(match: re.Match[str]) -> str:
    """Give a link's label, or else the last part of what it points to."""
    if label := match.groupdict().get("label"):
        return label if " " in label.strip() else f"`{label.strip()}`"
    path = re.sub(r"[({<].*", "", match["target"])
    return "`{}`".format(re.split(r"[.#:~!\\]", path)[-1])


_REPLACEMENTS: dict[str, str | Callable[[re.Match[str]], str]] = {
    # reStructuredText and epytext
    r":(?:term|ref|doc|abbr):`([^`<]+?)(?: ?<[^`]+>)?`": r"\1",
    r"(?::\w+)+:`(?P<label>[^`<]+?) ?<[^`]+>`": _reference,
    r"(?::\w+)+:`(?P<target>[\w.~!]+(?:\(\))?)`": _reference,
    r"``([^`]+)``": r"`\1`",
    r"`(?P<target>[~.][\w.]*\w)`": _reference,
    r"(?<!\w)\|(\w+)\|": r"`\1`",
    r"\bL\{(?P<label>[^{}<]+?) ?<[^{}]+>\}": _reference,
    r"\bL\{(?P<target>[\w.]+)\}": _reference,
    r"\bC\{([^{}]+)\}": r"`\1`",
    r"\b[IB]\{([^{}]+)\}": r"\1",
    # Javadoc, JSDoc, YARD and RDoc
    r"\{@(?:code|literal) +([^{}]+)\}": r"`\1`",
    r"\{@link\w* +(?P<target>[^\s{}(|]+(?:\([^)]*\))?)(?:[ |]+(?P<label>[^{}]+))?\}": _reference,
    r"(?<![\w`$])\{(?P<target>[A-Z#][\w:#.]+[?!]?)\}": _reference,
    r"(?<![\w+`])\+([\w:@?!]+)\+": r"`\1`",
    # HTML, XML and Doxygen
    r"<(code|tt|c|var)>\s*`?([^<`]+?)`?\s*</\1>": r"`\2`",
    r'<(?:see|paramref|typeparamref) \w+="(?P<target>[^"]+)"\s*/>': _reference,
    r"\s*</?p>.*": "",
    r"</?(?:b|i|em|strong)>": "",
    r"(?<!\w)[@\\](?:[pac]|ref) +(\w+)": r"`\1`",
    # Markdown
    r"\[(`[^`]+`)\](?:\([^)/]*\)|\[[^]]*\])?": r"\1",
    r"(?<![\w*`])(\*\*?)(\w[\w -]*?)\1(?![\w*])": r"\2",
}
_RULES = [(re.compile(pattern), replacement) for pattern, replacement in _REPLACEMENTS.items()]
