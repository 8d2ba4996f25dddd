from textwrap import indent

import pytest
from editors import AREA, AREA_DOCUMENTED, URI, after_action, open_marked

from typegloss.grammars.languages import named
from typegloss.server.lsp.capabilities import Capabilities
from typegloss.server.lsp.hover import preview


def hover(client, marked):
    _, line, column = open_marked(client, marked)
    return client.request_at("textDocument/hover", URI, line, column)


def test_it_shows_what_the_action_inserts(client):
    shown = hover(client, AREA.replace("area", "ar‸ea"))
    heading, block = shown["contents"]["value"].split("\n\n", 1)
    assert "Suggestion" in heading
    assert (shown["range"]["start"]["character"], shown["range"]["end"]["character"]) == (4, 8)
    comment = block.removeprefix("```python\n").removesuffix("```")
    assert after_action(client, f"‸{AREA}") == AREA.replace(":\n", f":\n{indent(comment, '    ')}")


@pytest.mark.parametrize(
    "marked",
    [
        f"‸{AREA}",
        AREA.replace("(width", "(‸width"),
        AREA.replace("return", "‸return"),
        AREA_DOCUMENTED.replace("area", "‸area"),
        f"{AREA}‸area(2)\n",
        "def ‸mystery():\n    pass\n",
    ],
)
def test_it_is_silent_elsewhere(client, marked):
    assert hover(client, marked) is None


def test_text_cannot_leave_the_code_block():
    comment = "```\n![a](b) [run](command:c)\n````"
    shown = preview(Capabilities(markdown=True), named("python"), comment)
    assert shown.value == f"`````python\n{comment}\n`````"
