"""Names for a table or a plot."""

import enum

import attrs

from .._core._cards import Card
from .._core._rules import Rules


def specs_of(rules: Rules) -> list[str]:
    """Each plugin as `load_rules` spells it, with the options that differ from their defaults."""
    specs = []
    for plugin in rules.plugins:
        cls: type = type(plugin)
        options = [
            f"{field.alias}={_spell(getattr(plugin, field.name))}"
            for field in attrs.fields(cls)
            if field.init and getattr(plugin, field.name) != field.default
        ]
        specs.append(f"{plugin.name}:{','.join(options)}" if options else plugin.name)
    return specs


def label_of(rules: Rules) -> str:
    return printable(" ".join(specs_of(rules)) or "base game")


def printable(text: str) -> str:
    """Names and messages come from plugins, and must not steer the terminal."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def _spell(value: object) -> str:
    match value:
        case Card():
            return value.code
        case enum.Enum():
            return value.name.lower()
        case bool() | None:
            return str(value).lower()
        case tuple():
            return "+".join(map(_spell, value))
        case frozenset():
            return "+".join(sorted(map(_spell, value)))
    return str(value)
