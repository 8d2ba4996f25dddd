"""Rewrites what the SQL grammar cannot read into what it can, byte for byte."""

import re

_DOLLAR_BODY = re.compile(rb"(?is)(\$\w*\$)(\s*(?:--[^\n]*\n\s*)*(?:declare|begin)\b.*?)\1")
_ROUTINE = rb"(?im)^(CREATE\s[^;(]{0,60}?\b(?:PROCEDURE|FUNCTION)\s+[\w.`\[\]]+"
_BARE_PARAMETERS = re.compile(_ROUTINE + rb"\s+)@([^;]{0,4000}?\s)AS(?=\s+BEGIN\b)")
_BLOCK_BODY = re.compile(_ROUTINE + rb"[^;$]{0,4000}?)\bBEGIN\b(?s:.*?)(?:^END\b(?! *\w)|\Z)")
_IGNORED = re.compile(
    rb"(?im)^DELIMITER .*|\b(?:(?:NOT )?DETERMINISTIC|(?:READS|MODIFIES) SQL DATA|NO SQL)\b"
)
_TERMINATOR = re.compile(rb"(?im)^GO[ \t\r]*$|(?<=^END)[ \t]*(?://|\$\$)")
_PLACEHOLDER = re.compile(rb"(?<![:\w])[:@](?=[A-Za-z_])")


def standardised(data: bytes) -> bytes:
    """Hide procedural bodies and client commands, and make placeholders look like names."""
    data = _DOLLAR_BODY.sub(lambda body: b"'" + _spaces(body[0][1:-1]) + b"'", data)
    data = _BARE_PARAMETERS.sub(rb"\1(\2) ", data)
    data = _IGNORED.sub(lambda words: _spaces(words[0]), data)
    data = _TERMINATOR.sub(lambda end: b";" + _spaces(end[0][1:]), data)
    data = _BLOCK_BODY.sub(_with_quoted_body, data)
    return _PLACEHOLDER.sub(b"_", data)


def _with_quoted_body(routine: re.Match[bytes]) -> bytes:
    header = routine[1]
    if not routine[0].upper().endswith(b"\nEND"):
        return routine[0]
    return header + b"AS'" + _spaces(routine[0][len(header) + 3 : -1]) + b"'"


def _spaces(text: bytes) -> bytes:
    return re.sub(rb"[^\n]", b" ", text)
