"""A text's code without its comments, as parsers other than tree-sitter see it."""

import ast
import re
import warnings
from collections import Counter

from pygments.lexers import get_lexer_for_filename
from pygments.token import Comment, String

_OWNERS = (ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)


def python_code(source):
    """Dump a module without its docstrings, or return None if Python cannot parse it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
    except (SyntaxError, ValueError):
        return None
    for node in ast.walk(tree):
        if isinstance(node, _OWNERS) and ast.get_docstring(node) is not None:
            del node.body[0]
    return ast.dump(tree)


def lexed_code(name, text):
    """Return what Pygments takes for neither comment nor white space."""
    if name.endswith(".py"):  # Pygments knows a docstring only at the start of a line
        text = re.sub(r'(?<=:)[ \t]+(?=r?""")', "\n", text)
    tokens = get_lexer_for_filename(name).get_tokens(text)
    code = (
        value
        for kind, value in tokens
        if kind not in String.Doc
        and (kind not in Comment or kind in Comment.Preproc or kind in Comment.PreprocFile)
    )
    return "".join("".join(code).split())


def lost_words(before, after):
    return Counter(re.findall(r"\w+", before)) - Counter(re.findall(r"\w+", after))
