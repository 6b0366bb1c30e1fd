"""`bluffstopp check`."""

import argparse
import contextlib
import traceback
from collections.abc import Sequence

from bluffstopp import (
    BluffstoppError,
    InvalidInput,
    PluginError,
    RulePlugin,
    Rules,
    load_plugin_files,
    load_rules,
)
from bluffstopp._core import own_parts_of
from bluffstopp._plugins import name_of
from bluffstopp.frontends._wording import plain

from ._arguments import number


def add_arguments(parser: argparse.ArgumentParser) -> None:
    summary = "a rule to check with the other named ones (repeatable; default: each file's, alone)"
    parser.add_argument("--rule", action="append", default=[], help=summary)
    summary = "games for each rule (default: 144), and for each pair (default: 60)"
    parser.add_argument("--games", type=number(int, 1), metavar="N", help=summary)


def run(args: argparse.Namespace) -> int:
    own = load_plugin_files(*args.plugin).rules
    if not args.rule and not own:
        raise InvalidInput("there is no rule to check: give --rule RULE or --plugin FILE.py")
    games = {"games": args.games} if args.games else {}
    is_sound = True
    for specs in [args.rule] if args.rule else [[name_of(cls)] for cls in own]:
        try:
            is_sound &= _check(load_rules(*specs, plugins=own).plugins, own, games)
        except (AssertionError, BluffstoppError) as error:
            if args.rule and isinstance(error, InvalidInput):
                raise
            is_sound = False
            _say("FAILED", str(error))
            if error.__cause__ and isinstance(error, AssertionError):
                frame = traceback.extract_tb(error.__cause__.__traceback__)[-1]
                _say("", f"It was raised in {frame.filename}, line {frame.lineno}.")
    return 0 if is_sound else 1


def _check(plugins: Sequence[RulePlugin], own: Sequence[type], games: dict[str, int]) -> bool:
    """Tell how the rules do together, and return whether they are free of clashes."""
    from bluffstopp.testing import clashes  # No other command needs the kit.
    from bluffstopp.testing._check import inspected

    # Any rule's fault fails the first one checked, and the files' rules are the likeliest cause.
    for plugin in sorted(plugins, key=lambda plugin: type(plugin) not in own):
        others = [other for other in plugins if other is not plugin]
        try:
            inspector = inspected(plugin, others, **games)
        except AssertionError:
            for other in others:  # Blame a rule that fails on its own, if there is one.
                inspected(other, [], **games)
            raise
        _say("passed", plugin.name)
        for warning in inspector.warnings():
            _say("warning", f"{plugin.name}: {warning}")
        for advice in inspector.advice():
            _say("advice", advice)

    def tell(label: str, lead: str, rules: Sequence[RulePlugin]) -> bool:
        for clash in (found := clashes(*rules, **games)):
            _say(label, f"{lead}{' and '.join(clash.rules)}, at {clash.hook}:\n{clash.example}")
        return not found

    # A whole game fixes the order of its parts, so a clash among them may be meant.
    for whole in Rules(*plugins).all_plugins:
        with contextlib.suppress(PluginError):  # They may fit together only beside a listed rule.
            tell("advice", f"{whole.name}: its parts clash, ", own_parts_of(whole))
    return tell("CLASH", "", plugins)


def _say(label: str, text: str) -> None:
    for line in text.split("\n"):
        print(f"{label:9}{plain(line)}".rstrip(), flush=True)
        label = ""
