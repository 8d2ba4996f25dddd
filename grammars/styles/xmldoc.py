"""C#'s XML comments: `<param name="count">description</param>`."""

import html
import re
from collections.abc import Sequence

from typegloss.grammars.declaration import Declaration, Kind, Part, Slot
from typegloss.grammars.styles import prose
from typegloss.grammars.styles.frames import Comment, cut_before
from typegloss.grammars.styles.outline import Entry, Outline, Section, first_paragraph
from typegloss.grammars.styles.style import Form, Item, Style

_PARTS = {"param": Part.PARAM, "returns": Part.RETURNS, "exception": Part.RAISES}
_ELEMENT = re.compile(
    r"""^[ \t]*<(?P<tag>\w+)(?:\s+(?:name|cref)\s*=\s*["'](?:T:|@)?(?P<name>[^"']*)["'])?[^<>]*?"""
    r"(?:/>|>(?P<body>.*?)</(?P=tag)\s*>)",
    re.MULTILINE | re.DOTALL,
)
_FIELD = re.compile(
    r"<item><term>(?P<name>\w+)</term><description>(?P<body>.*?)</description></item>", re.DOTALL
)
_FIELDS = Form(above=("<remarks>", '<list type="table">'), below=("</list>", "</remarks>"))
_LATER_ELEMENT = re.compile(r"(?<=>)\s*(?=<(?:param|returns|exception|typeparam|remarks)[\s>])")
_REFERENCE = re.compile(
    r"""<(?:see|seealso|paramref|typeparamref)\s+\w+\s*=\s*["'](?:\w:)?([^"']*)["']\s*"""
    r"(?:/>|>(.*?)</\w+>)"
)


class XmlDoc(Style):
    name = "xmldoc"
    languages = ("csharp",)
    opener = "///"
    parts = (Part.FIELD, Part.PARAM, Part.RETURNS, Part.RAISES)
    gap = spaced = False
    summary_form = Form(above=("<summary>",), below=("</summary>",))

    def outline(self, lines: Sequence[str]) -> Outline:
        elements = list(_ELEMENT.finditer("\n".join(lines)))
        sections = [_section(element) for element in elements]
        summary = next((e["body"] or "" for e in elements if e["tag"] == "summary"), None)
        if summary is None:
            return Outline(first_paragraph(lines, sections), sections)
        return Outline(first_paragraph(re.sub("</?para>", "\n\n", summary).split("\n")), sections)

    def separated(self, comment: Comment) -> Comment:
        return cut_before(_LATER_ELEMENT, comment)

    def plain(self, text: str) -> str:
        text = _REFERENCE.sub(lambda found: found[2] or f"`{found[1]}`", text)
        return html.unescape(prose.plain(text))

    def slots(self, declaration: Declaration) -> list[Slot]:
        return [] if declaration.kind is Kind.PROPERTY else super().slots(declaration)

    def section(self, item: Item) -> Form:
        return _FIELDS if item.part is Part.FIELD else Form()

    def form(self, item: Item, indent: str) -> Form:
        name = html.escape(item.name.removeprefix("@").replace("<", "{").replace(">", "}"))
        match item.part:
            case Part.PARAM:
                return Form(f'<param name="{name}">', tail="</param>")
            case Part.RAISES:
                return Form(f'<exception cref="{name}">', tail="</exception>")
            case Part.FIELD:
                return Form(f"<item><term>{name}</term><description>", tail="</description></item>")
        return Form("<returns>", tail="</returns>")

    def escape(self, text: str) -> str:
        return prose.by_span(html.escape(text, quote=False), str, "<c>{}</c>".format)


def _section(element: re.Match[str]) -> Section:
    if part := _PARTS.get(element["tag"]):
        return Section(part, _rows(element), [_entry(part, element)])
    fields = _FIELD.finditer(element.string, *element.span()) if element["tag"] == "remarks" else ()
    entries = [_entry(Part.FIELD, field) for field in fields]
    return Section(Part.FIELD if entries else None, _rows(element), entries, element["tag"])


def _entry(part: Part, element: re.Match[str]) -> Entry:
    name, at = element["name"] or "", max(element.start("name"), element.start())
    column = at - element.string.rfind("\n", 0, at) - 1
    body = (element["body"] or "").strip().split("\n")
    return Entry(Slot(part, name), _rows(element), body, name, column)


def _rows(element: re.Match[str]) -> range:
    first = element.string.count("\n", 0, element.start())
    return range(first, first + element[0].count("\n") + 1)
