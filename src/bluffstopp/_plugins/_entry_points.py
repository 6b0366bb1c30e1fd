"""Finds plugin classes by name, through entry points. Only the one asked for is imported."""

from __future__ import annotations

import contextlib
import functools
import importlib
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import attrs

from bluffstopp._core import InvalidInput, PluginError, check_plugin_class, choices, quote

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

_OWN = "bluffstopp"
RULES = "bluffstopp.rules"
FRONTENDS = "bluffstopp.frontends"


class UnknownRule(InvalidInput):
    """No rule has the name that was asked for."""


class _PackageError(PluginError):
    """A fault of an installed plugin. The message also names its package."""

    package: str

    def __str__(self) -> str:
        return f"{super().__str__()} (from the package {self.package})"


@attrs.frozen
class Installed:
    """A plugin that a package lists as an entry point. It is not imported until `load`."""

    name: str
    package: str
    entry_point: EntryPoint

    def load(self) -> type:
        try:
            cls = self.entry_point.load()
        except (Exception, SystemExit) as error:
            raise self.broken(f"importing it raised {type(error).__name__}: {error}") from error
        if not isinstance(cls, type):
            raise self.broken(f"its entry point must be a class, not {type(cls).__name__}")
        if self.entry_point.group == RULES:
            try:
                name = check_plugin_class(cls)
            except PluginError as error:
                raise self.broken(error.problem, error.hook) from error
            if name != self.name:
                raise self.broken(f"its class has another name, {name!r}")
        return cls

    def broken(self, problem: str, hook: str | None = None) -> PluginError:
        error = _PackageError(self.name, hook, problem)
        error.package = self.package
        return error


def installed(group: str) -> list[Installed]:
    """Return the installed plugins of an entry-point group, sorted by name and then by package."""
    return [plugin for plugin in _scan(_path_stamp()) if plugin.entry_point.group == group]


def _path_stamp() -> tuple[tuple[str, int], ...]:
    """Return a cache key for `_scan` that changes when a package is installed or removed."""
    stamp = []
    for entry in sys.path:
        with contextlib.suppress(OSError, ValueError):
            stamp.append((entry, Path(entry).stat().st_mtime_ns))
    return tuple(stamp)


@functools.lru_cache(maxsize=1)
def _scan(_stamp: object) -> list[Installed]:
    from importlib.metadata import Distribution, distribution, distributions

    def ours(package: Distribution) -> list[EntryPoint]:
        return [point for point in package.entry_points if point.group in (RULES, FRONTENDS)]

    by_package: dict[str, list[Installed]] = {}
    # Not `entry_points()`: one package with damaged metadata would make that fail for all.
    for copy in distributions():
        with contextlib.suppress(Exception):
            if ours(copy):
                first = distribution(copy.name)  # As with imports, the first on the path counts.
                by_package[first.name] = [Installed(it.name, first.name, it) for it in ours(first)]
    if not by_package.get(_OWN):
        by_package[_OWN] = list(_built_in())
    found = [plugin for plugins in by_package.values() for plugin in plugins]
    return sorted(found, key=lambda plugin: (plugin.name, plugin.package))


def _built_in() -> Iterator[Installed]:
    """Yield the library's own plugins, for an app that was frozen or copied without metadata."""
    from importlib.metadata import EntryPoint

    for group, package in ((RULES, "variants"), (FRONTENDS, "bots"), (FRONTENDS, "frontends")):
        module = importlib.import_module(f"{_OWN}.{package}")
        for attribute in module.__all__:
            if isinstance(name := getattr(getattr(module, attribute), "name", None), str):
                entry_point = EntryPoint(name, f"{module.__name__}:{attribute}", group)
                yield Installed(name, _OWN, entry_point)


def name_of(plugin: type) -> str:
    """Return the plugin's `name`, or the name of its class, since a frontend need not have one."""
    name = getattr(plugin, "name", None)
    return name if isinstance(name, str) else plugin.__name__


def supplied(plugins: Iterable[type]) -> dict[str, type]:
    """Return the plugin classes that a caller passed as `plugins=`, by name."""
    if isinstance(plugins, type | str) or not isinstance(plugins, Iterable):
        raise InvalidInput("plugins must be a list of plugin classes")
    by_name: dict[str, type] = {}
    for cls in plugins:
        if not isinstance(cls, type):
            raise InvalidInput(f"plugins takes classes: {type(cls).__name__}, not an instance")
        name = name_of(cls)
        if by_name.setdefault(name, cls) is not cls:
            raise PluginError(name, None, "two of the supplied classes have this name")
    return by_name


def installed_named(group: str, name: str, others: Iterable[str] = ()) -> Installed:
    """Return the one installed plugin of this name. An error may also suggest the `others`."""
    everything = installed(group)
    found = [plugin for plugin in everything if plugin.name == name]
    if not found:
        kind, error = ("rule", UnknownRule) if group == RULES else ("frontend", InvalidInput)
        known = choices(name, {*others, *(plugin.name for plugin in everything)}, f"{kind}s")
        raise error(f"no {kind} named {quote(name)} is installed.{known}")
    if len(found) > 1:
        packages = " and ".join(plugin.package for plugin in found)
        raise PluginError(name, None, f"the packages {packages} claim this name; uninstall one")
    return found[0]


def match_name(typed: str, names: Iterable[str]) -> str:
    """Return the name that matches `typed` when case, hyphens, underscores and spaces are ignored.

    An exact match always wins. If nothing matches, return `typed`.
    """

    def bare(name: str) -> str:
        return re.sub(r"[-_ ]", "", name.casefold())

    alike = sorted({name for name in names if bare(name) == bare(typed)})
    if len(alike) > 1 and typed not in alike:
        raise InvalidInput(f"{quote(typed)} could be {' or '.join(alike)}; spell it as one of them")
    return alike[0] if len(alike) == 1 else typed


def resolve_name(group: str, typed: str, own: Iterable[str]) -> str:
    """Return the exact name of the supplied or installed plugin that `typed` stands for."""
    if typed in own:
        return typed
    return match_name(typed, [*own, *(plugin.name for plugin in installed(group))])


def lookup(group: str, typed: str, plugins: Iterable[type]) -> tuple[str, type]:
    """Return the exact name and the class of the plugin that `typed` stands for."""
    name = resolve_name(group, typed, own := supplied(plugins))
    return name, find(group, name, own.values())


def find(group: str, name: str, plugins: Iterable[type] = ()) -> type:
    """Return the plugin class of this name: one of `plugins`, or else the installed one."""
    own = supplied(plugins)
    if name not in own:
        return installed_named(group, name, own).load()
    if group == RULES:
        check_plugin_class(own[name])
    return own[name]
