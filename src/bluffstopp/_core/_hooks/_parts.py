"""Finds all the rules of a game: those that are listed, and the parts that they include."""

import graphlib
from collections.abc import Sequence
from typing import cast

from .._errors import PluginError
from ._dispatch import Parts, guard
from ._impls import Impl, impls_of
from ._plugin_checks import check_plugin_instance
from ._specs import RuleHooks, RulePlugin


def with_parts(listed: Sequence[RulePlugin]) -> tuple[tuple[RulePlugin, ...], list[Impl], Parts]:
    """Return every rule, with each part just before the first rule that includes it.

    Their hooks, in the same order, and the names of their parts come with them.
    """
    names = [check_plugin_instance(plugin) for plugin in listed]
    plugins: list[RulePlugin] = []
    impls: list[Impl] = []
    included: dict[str, tuple[RulePlugin, str]] = {}  # Each part, and who first included it.
    own_parts: dict[str, list[str]] = {}

    def add(plugin: RulePlugin) -> None:
        hooks = _hooks_of(plugin)
        parts = _parts_in(hooks)
        own_parts[plugin.name] = [check_plugin_instance(part) for part in parts]
        for part in parts:
            if part.name in names:
                continue
            if part.name not in included:
                included[part.name] = part, plugin.name
                add(part)
            elif part != (first := included[part.name])[0]:
                problem = f"{first[1]} includes {first[0]!r}, but {plugin.name} includes {part!r}"
                advice = f"list {part.name} yourself, with the options that you want"
                raise PluginError(part.name, None, f"{problem}; {advice}")
        plugins.append(plugin)
        impls.extend(hooks)

    for plugin in listed:
        if names.count(plugin.name) > 1:
            raise PluginError(plugin.name, None, "it is listed twice")
        add(plugin)
    return tuple(plugins), impls, _at_any_depth(own_parts)


def own_parts_of(plugin: RulePlugin) -> Sequence[RulePlugin]:
    """Return what the plugin's `includes` answers, even if a listed rule replaces some of it."""
    return _parts_in(_hooks_of(plugin))


def _hooks_of(plugin: RulePlugin) -> list[Impl]:
    hooks = list(impls_of(plugin, plugin.name, RuleHooks))
    if len({impl.spec.name for impl in hooks}) < len(hooks):
        raise PluginError(plugin.name, None, "two of its methods implement the same hook")
    return hooks


def _parts_in(hooks: Sequence[Impl]) -> Sequence[RulePlugin]:
    answers = (guard(impl)() for impl in hooks if impl.spec.name == "includes")
    return cast(Sequence[RulePlugin], next(answers, None) or ())


def _at_any_depth(own_parts: dict[str, list[str]]) -> Parts:
    parts: dict[str, frozenset[str]] = {}
    try:
        for name in graphlib.TopologicalSorter(own_parts).static_order():
            parts[name] = frozenset(own_parts[name]).union(*(parts[p] for p in own_parts[name]))
    except graphlib.CycleError as error:
        circle = error.args[1][::-1]
        problem = f"the parts go in a circle ({' includes '.join(circle)})"
        advice = f"take {circle[0]} out of the parts of {circle[-2]}, and list it instead"
        raise PluginError(circle[0], "includes", f"{problem}; {advice}") from None
    return parts
