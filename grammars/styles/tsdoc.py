"""TSDoc: JSDoc's tags without types, which the signature states."""

from collections.abc import Sequence

from typegloss.grammars.declaration import Part
from typegloss.grammars.styles import bullets, prose
from typegloss.grammars.styles.jsdoc import JSDoc, dash
from typegloss.grammars.styles.style import Form, Item
from typegloss.grammars.styles.tagged import Tagged


class TSDoc(JSDoc):
    name = "tsdoc"
    languages = ("typescript", "tsx")
    parts = (Part.FIELD, Part.PARAM, Part.RETURNS, Part.RAISES)
    gap = True

    def section(self, item: Item) -> Form:
        return Tagged.section(self, item)

    def form(self, item: Item, indent: str) -> Form:
        if item.part is Part.FIELD and "@prop" not in item.like:
            return bullets.bullet(item)
        return super().form(item, indent)

    def head(self, item: Item) -> Sequence[str]:
        if item.part is Part.RAISES:
            return "@throws", f"{{@link {item.name}}}"
        if not item.name:
            return ("@returns",)
        return "@param" if item.part is Part.PARAM else "@property", item.name, dash(item)

    def escape(self, text: str) -> str:
        return prose.backslashed(text, "\\@<>{}")
