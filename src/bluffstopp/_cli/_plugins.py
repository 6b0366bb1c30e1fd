"""`bluffstopp plugins`."""

import argparse

from bluffstopp import BluffstoppError, Rules
from bluffstopp._core import impls_of
from bluffstopp._plugins import FRONTENDS, RULES, Listed, listing, name_of
from bluffstopp.frontends._internal import BOLD, NOTICE, Screen
from bluffstopp.table import FrontendHooks

from ._plugin_files import PluginFiles, load_plugin_files


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It takes only `--plugin`."""


def run(args: argparse.Namespace) -> int:
    screen = Screen()
    files, failures = _load_files(args.plugin)
    for title, group, own, check in (
        ("Rules, for --rule NAME:OPTION=VALUE,...", RULES, files.rules, _check_rule),
        ("Frontends, for --bot NAME", FRONTENDS, files.frontends, _check_frontend),
    ):
        entries = listing(group, own, check)
        width = min(max((len(entry.name) for entry in entries), default=0), 24)
        screen.gap()
        screen.say(title, BOLD)
        for entry in entries:
            label = f"  {entry.name:{width}}  "
            for text, style in _lines(entry):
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


def _lines(entry: Listed) -> list[tuple[str, str]]:
    if entry.fault:
        return [(f"BROKEN: {entry.fault} [{entry.origin}]", NOTICE)]
    lines = [f"{entry.summary} [{entry.origin}]".lstrip()]
    if entry.options:
        lines.append(f"options: {', '.join(entry.options)}")
    return [(line, "") for line in lines]


def _check_frontend(cls: type) -> None:
    """Hooks are checked on an instance. This one is left blank: making one may be costly."""
    list(impls_of(object.__new__(cls), name_of(cls), FrontendHooks))


def _check_rule(cls: type) -> None:
    try:
        plugin = cls()
    except (TypeError, ValueError):
        return  # It needs options.
    Rules(plugin)
