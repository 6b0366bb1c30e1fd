"""Rules that have declared that they cannot be combined."""

from collections.abc import Sequence

from .._errors import PluginError
from ._dispatch import Parts
from ._specs import RulePlugin


def conflicts_of(plugin: object) -> tuple[str, ...]:
    return tuple(getattr(plugin, "conflicts", ()))


def check_no_conflict(
    listed: Sequence[RulePlugin], in_force: Sequence[RulePlugin], parts: Parts
) -> None:
    """Raise `PluginError` if one of the rules in force conflicts with another."""
    listed_names = [plugin.name for plugin in listed]

    def called(name: str) -> str:
        if name in listed_names:
            return name
        whole = next(whole for whole in listed_names if name in parts[whole])
        return f"{name} (a part of {whole})"

    for plugin in in_force:
        for other in conflicts_of(plugin):
            if other in parts and other != plugin.name:
                problem = f"{called(plugin.name)} cannot be combined with {called(other)}"
                raise PluginError(plugin.name, None, f"{problem}; choose one of them")
