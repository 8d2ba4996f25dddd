"""Turns a scope into the declaration that the rest of the program sees."""

from collections.abc import Iterable

from typegloss.grammars.attachment import locate
from typegloss.grammars.declaration import Declaration, Kind, Span, Variable
from typegloss.grammars.raises import BasesOf, escaping
from typegloss.grammars.scopes import Scope


def describe(scope: Scope, data: bytes, bases_of: BasesOf) -> Declaration:
    """Gather the facts of a declared scope in the text `data`."""
    language = scope.language
    kind = language.kind(scope)
    span, comment = locate(scope, data)
    name, body = scope.name_node or scope.node, scope.part("body")
    is_type = kind is Kind.TYPE
    has_result = kind not in (Kind.TYPE, Kind.CONSTRUCTOR)
    result_type = language.result_type(scope) if has_result else ""
    params, unnamed = _parameters(scope)
    holder = scope if is_type else scope.owner
    chain = list(scope.chain())
    return Declaration(
        name=scope.name,
        kind=kind,
        span=span,
        name_span=Span(name.start_byte, name.end_byte if scope.name_node else name.start_byte),
        line=name.start_point[0] + 1,
        comment=comment,
        body=Span(*body.byte_range) if body else None,
        owner=language.owner(scope),
        bases=holder.bases if holder else (),
        params=params,
        unnamed=unnamed,
        type_params=tuple(language.type_params(scope)),
        fields=_distinct(language.fields(scope)) if is_type else (),
        returns=has_result and language.returns(scope, result_type),
        yields=not is_type and "yield" in scope.facts,
        result_type=result_type,
        raises=() if is_type else escaping(scope, params, bases_of),
        private=scope.is_private or any(up.holds_members and up.is_private for up in chain),
        local=scope.local,
        test=any(up.is_test for up in chain),
        overload=language.is_overload(scope),
        override=language.is_override(scope),
        unsafe=bool(language.unsafe.search(scope.head)),
    )


def _parameters(scope: Scope) -> tuple[tuple[Variable, ...], tuple[int, ...]]:
    """Return the parameters with names, and the positions of the others."""
    named: list[Variable] = []
    unnamed: list[int] = []
    for entry in scope.language.parameters(scope):
        if variables := scope.language.variables(entry):
            named += variables
        else:
            unnamed.append(len(named) + len(unnamed))
    return _distinct(named), tuple(unnamed)


def _distinct(variables: Iterable[Variable]) -> tuple[Variable, ...]:
    first: dict[str, Variable] = {}
    for variable in variables:
        first.setdefault(variable.name, variable)
    return tuple(first.values())
