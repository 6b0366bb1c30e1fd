"""`bluffstopp plugins`."""

import argparse
import inspect
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import attrs

from .. import BluffstoppError, PluginError, Rules, _discovery
from .._core._hookimpls import impls_of
from ..frontends._account import option_text
from ..frontends._screen import BOLD, NOTICE, Screen
from ..table import FrontendHooks
from ._plugin_files import PluginFiles, load_plugin_files


@attrs.frozen
class _Entry:
    name: str
    origin: str
    load: Callable[[], type]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It takes only `--plugin`."""


def run(args: argparse.Namespace) -> int:
    screen = Screen()
    files, failures = _load_files(args.plugin)
    for title, group, own in (
        ("Rules, for --rule NAME:OPTION=VALUE,...", _discovery.RULES, files.rules),
        ("Frontends, for --bot NAME", _discovery.FRONTENDS, files.frontends),
    ):
        entries = sorted(_entries(group, own), key=lambda entry: entry.name)
        width = min(max((len(entry.name) for entry in entries), default=0), 24)
        screen.gap()
        screen.say(title, BOLD)
        for entry in entries:
            label = f"  {entry.name:{width}}  "
            for text, style in _lines(entry, is_rule=group == _discovery.RULES):
                screen.say(text, style, label=label)
                label = " " * len(label)
    for failure in failures:
        screen.gap()
        screen.say(f"BROKEN: {failure}", NOTICE)
    return 0


def _load_files(paths: list[str]) -> tuple[PluginFiles, list[BluffstoppError]]:
    """Those that load. Each is tried with the ones before it, which it may import."""
    files, sound, failures = PluginFiles(), list[str](), []
    for path in paths:
        try:
            files = load_plugin_files([*sound, path])
            sound.append(path)
        except BluffstoppError as error:
            failures.append(error)
    return files, failures


def _entries(group: str, own: tuple[type, ...]) -> Iterator[_Entry]:
    for cls in own:
        name = _discovery.name_of(cls)
        yield _Entry(
            name, Path(inspect.getfile(cls)).name, partial(_discovery.find, group, name, own)
        )
    for plugin in _discovery.installed(group):
        # By its name, so that one that two packages claim is marked.
        yield _Entry(plugin.name, plugin.package, partial(_discovery.find, group, plugin.name))


def _lines(entry: _Entry, *, is_rule: bool) -> list[tuple[str, str]]:
    try:
        cls = entry.load()
        options = _options(cls)
        _check(cls, entry.name, is_rule=is_rule)
    except Exception as error:
        why = error.args[2] if isinstance(error, PluginError) else repr(error)
        if isinstance(error, PluginError) and error.hook:
            why = f"hook {error.hook!r}: {why}"
        why = why.removesuffix(f" (from the package {entry.origin})")
        return [(f"BROKEN: {why} [{entry.origin}]", NOTICE)]
    summary = " ".join(inspect.cleandoc(cls.__doc__ or "").split("\n\n")[0].split())
    lines = [f"{summary.replace('`', '')} [{entry.origin}]".lstrip()]
    if options:
        lines.append(f"options: {', '.join(options)}")
    return [(line, "") for line in lines]


def _options(cls: type) -> list[str]:
    return [
        f"{name} (required)" if option.default is option.empty else _with_default(name, option)
        for name, option in inspect.signature(cls).parameters.items()
        if option.kind not in (option.VAR_POSITIONAL, option.VAR_KEYWORD)
    ]


def _with_default(name: str, option: inspect.Parameter) -> str:
    is_computed = option.default is attrs.NOTHING
    return name if is_computed else f"{name}={option_text(option.default)}"


def _check(cls: type, name: str, *, is_rule: bool) -> None:
    """Hooks are checked on an instance. A frontend's is left blank: making one may be costly."""
    if not is_rule:
        list(impls_of(object.__new__(cls), name, FrontendHooks))
        return
    try:
        plugin = cls()
    except (TypeError, ValueError):
        return  # It needs options.
    Rules(plugin)
