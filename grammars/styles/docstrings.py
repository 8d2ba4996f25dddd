"""What the three Python styles share."""

from typegloss.grammars.declaration import RETURNS, Declaration, Kind, Part, Slot
from typegloss.grammars.styles.style import Item, Style

TITLES = {
    Part.PARAM: "Args",
    Part.FIELD: "Attributes",
    Part.RETURNS: "Returns",
    Part.YIELDS: "Yields",
    Part.RAISES: "Raises",
}
KEYWORDS, OTHERS = "Keyword Args", "Other Parameters"
# Each heading that people write, in lower case, with its part and its title in Google style.
HEADINGS = {
    heading: (part, title)
    for part, title, headings in [
        (Part.PARAM, "Args", "args,arg,arguments,argument,parameters,parameter,params"),
        (Part.PARAM, KEYWORDS, "keyword args,keyword arguments,keyword parameters,kwargs"),
        (Part.PARAM, OTHERS, "other parameters,other params,other args,other arguments"),
        (Part.PARAM, OTHERS, "optional args,optional arguments,optional parameters"),
        (Part.FIELD, "Attributes", "attributes,fields"),
        (Part.RETURNS, "Returns", "returns,return"),
        (Part.YIELDS, "Yields", "yields,yield"),
        (Part.RAISES, "Raises", "raises,raise,throws,exceptions"),
    ]
    for heading in headings.split(",")
}
VARIABLE = r"(?P<stars>(?:\\{0,2}\*){0,2})(?P<name>[^\W\d]\w*)"
EXCEPTION = r"(?::[\w:]+:)?`*[~.]*(?P<name>[^\W\d][\w.]*)`*"


class DocstringStyle(Style):
    languages = ("python",)
    opener = '"""'
    parts = tuple(TITLES)

    def slots(self, declaration: Declaration) -> list[Slot]:
        """Describe a property as an attribute is: its summary says what it holds."""
        attribute = declaration.kind is Kind.PROPERTY
        return [slot for slot in super().slots(declaration) if not (attribute and slot == RETURNS)]

    def titled(self, title: str, body: list[str], indent: str) -> list[str]:
        """Write a section of free text, such as examples."""
        raise NotImplementedError


def title_of(item: Item) -> str:
    return item.title or TITLES[item.part]


def indented(lines: list[str], indent: str) -> list[str]:
    return [indent + text if text.strip() else "" for text in lines]
