"""What a user may set, and how one source of settings gives way to another."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from difflib import get_close_matches
from typing import Any, NamedTuple, Self

from typegloss.grammars.comments import STYLE_NAMES


class SettingsError(Exception):
    """A setting is wrong; the message names it and where it stands."""


@dataclass(frozen=True, slots=True)
class Settings:
    """None stands for a setting that this source leaves open."""

    style: str | None = None
    line_width: int | None = None
    indent: int | str | None = None  # a number of spaces, or "tab"
    line_ending: str | None = None
    types: bool | None = None
    exclude: list[str] | None = None
    private: bool | None = None
    tests: bool | None = None
    report_missing: bool | None = None

    @classmethod
    def parse(cls, values: Mapping[str, Any], origin: str) -> Self:
        """Check values that are keyed as in a settings file; `origin` names their source."""
        given: dict[str, Any] = {
            key: value.lower() if isinstance(value, str) else value
            for key, value in values.items()
            if value not in (None, "")
        }
        for key, value in given.items():
            if fault := fault_in(key, value):
                raise SettingsError(f"{origin}: {fault}")
        return cls(**{key.replace("-", "_"): value for key, value in given.items()})

    def over(self, weaker: "Settings") -> "Settings":
        """Fill what is open here from `weaker`."""
        pairs = ((getattr(self, f.name), getattr(weaker, f.name)) for f in fields(self))
        return Settings(*(theirs if ours is None else ours for ours, theirs in pairs))


LINE_ENDINGS = {"lf": "\n", "crlf": "\r\n"}


class _Rule(NamedTuple):
    expected: str
    accepts: Callable[[Any], bool]


def _one_of(*names: str) -> _Rule:
    return _Rule(f"one of {', '.join(names)}", lambda value: value in names)


def _is_between(value: object, least: int, most: int) -> bool:
    return type(value) is int and least <= value <= most


_SWITCH = _Rule("true or false", lambda value: isinstance(value, bool))
_RULES = {
    "style": _one_of(*STYLE_NAMES),
    "line-width": _Rule("a number from 40 to 1000", lambda value: _is_between(value, 40, 1000)),
    "indent": _Rule(
        'a number from 1 to 16, or "tab"', lambda value: value == "tab" or _is_between(value, 1, 16)
    ),
    "line-ending": _one_of(*LINE_ENDINGS),
    "types": _SWITCH,
    "exclude": _Rule(
        "a list of patterns",
        lambda value: isinstance(value, list) and all(isinstance(item, str) for item in value),
    ),
    "private": _SWITCH,
    "tests": _SWITCH,
    "report-missing": _SWITCH,
}


def fault_in(key: str, value: object) -> str | None:
    """Say what is wrong with a setting, if anything is."""
    if key == "model":  # opening a project must never load what the project names
        return "a project cannot choose the model; use --model or TYPEGLOSS_MODEL"
    if key not in _RULES:
        known = get_close_matches(key.lower(), _RULES, n=1)
        hint = f"did you mean {known[0]!r}?" if known else f"there are {', '.join(_RULES)}"
        return f"unknown setting {key!r}; {hint}"
    rule = _RULES[key]
    return None if rule.accepts(value) else f"{key} must be {rule.expected}, not {value!r}"
