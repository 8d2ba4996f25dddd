"""From slots and sentences to the lines of entries."""

import re
from collections.abc import Mapping, Sequence

from typegloss.grammars.declaration import Declaration, Part, Slot, Variable
from typegloss.grammars.styles import prose
from typegloss.grammars.styles.style import Form, Item, Style
from typegloss.grammars.styles.tagged import nested

_NARROWEST = 24
_GENERATOR = re.compile(r"(?:\w+\.)*(?:Async)?(?:Generator|Iterator|Iterable)\[(.+)\]")
_ARGUMENT = re.compile(rf"(?:{nested('[', ']')}|[^,])+")
_QUOTED = re.compile(r"""(["'])([^"']*)\1""")


def texts_for(
    slots: Sequence[Slot], sentences: Mapping[Slot, str], style: Style, *, marked: bool
) -> dict[Slot, str]:
    """Make each slot's sentence safe in a style; for an editor, mark it with its number."""
    texts = {slot: style.escape(prose.tidy(sentences.get(slot, ""))) for slot in slots}
    return {s: prose.marked(texts[s], n) for n, s in enumerate(slots)} if marked else texts


def items_for(texts: Mapping[Slot, str], declaration: Declaration, style: Style) -> list[Item]:
    """Add what the signature says to each text."""
    variables = {Slot(Part.PARAM, param.name): param for param in declaration.params}
    variables |= {Slot(Part.FIELD, field.name): field for field in declaration.fields}
    items = []
    for slot, text in texts.items():
        variable = variables.get(slot) or Variable(slot.name, result_type(slot, declaration, style))
        name, stated = prose.one_line(variable.name), prose.one_line(_unquoted(variable.type))
        optional = slot.part is Part.PARAM and (variable.optional or bool(variable.default))
        items.append(
            Item(slot.part, name, text, stated, variable.prefix, variable.default, optional)
        )
    return items


def result_type(slot: Slot, declaration: Declaration, style: Style) -> str:
    """Find the type of what is returned or yielded, which a generator's annotation wraps."""
    if slot.part not in (Part.RETURNS, Part.YIELDS):
        return ""
    stated = _unquoted(declaration.result_type)
    if not declaration.yields or Part.YIELDS not in style.parts:
        return stated
    generator = _GENERATOR.fullmatch(stated)
    arguments = [found.strip() for found in _ARGUMENT.findall(generator[1])] if generator else []
    return "".join(arguments[:1] if slot.part is Part.YIELDS else arguments[2:3])


def entry_lines(item: Item, style: Style, indent: str, width: int) -> list[str]:
    return filled(style.form(item, indent), item.text, width)


def filled(form: Form, text: str, width: int) -> list[str]:
    lines = prose.wrap(form.head, text + form.tail, form.hang, max(width, _NARROWEST))
    return [*form.above, *lines, *form.below]


def _unquoted(annotation: str) -> str:
    found = _QUOTED.fullmatch(annotation)
    return found[2] if found else annotation
