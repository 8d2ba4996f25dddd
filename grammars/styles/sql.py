"""SQL: a line comment above a query, view or routine."""

from typegloss.grammars.styles.style import Style


class Sql(Style):
    name = "sql"
    languages = ("sql",)
    opener = "--"
