"""`bluffstopp arena`: bots against each other, and rule sets side by side."""

from __future__ import annotations

import argparse
import functools
from collections.abc import Sequence
from typing import TYPE_CHECKING

from bluffstopp import InvalidInput, Rules, load_rules
from bluffstopp._core import check_number
from bluffstopp._plugins import FRONTENDS, installed, rule_texts
from bluffstopp.frontends._wording import plain
from bluffstopp.table._game_log import MAX_STEPS

from ._arguments import command_line, number
from ._new_file import NewFile
from ._plugin_files import PluginFiles, load_plugin_files, output_to_stderr
from ._seating import bot_factory

if TYPE_CHECKING:
    from bluffstopp.arena import Result

_INTERRUPTED = 130
_TIME_LIMIT = 60


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_many = functools.partial(add, action="append", default=[], metavar="RULE")
    add("bots", nargs="*", metavar="BOT", help="one for each player (default: counting, 3 times)")
    add("--games", type=int, metavar="N", help="games under each rule set (default: 200 per bot)")
    add_many("--rule", help="a rule of every game, such as drop:penalty=4 (repeatable)")
    summary = "play the same games with these rules added, and show the change (repeatable)"
    add_many("--compare", nargs="+", help=summary)
    add("--seed", type=int, metavar="N", help="decides the whole result (default: a fresh one)")
    summary = "actions after which a game counts as unfinished (default: %(default)s)"
    add("--max-steps", type=int, default=MAX_STEPS, metavar="N", help=summary)
    summary = "the time after which a game fails; 0 for no limit (default: %(default)s)"
    add("--time-limit", type=number(float, 0), default=_TIME_LIMIT, metavar="SECONDS", help=summary)
    add("--json", action="store_true", help="print JSON in place of the table")
    add("--plot", metavar="FILE", help="also draw the figures to a new .png, .svg or .pdf file")
    summary = "play only game N of --seed, and save it for 'bluffstopp replay'"
    add("--save-game", nargs=2, metavar=("N", "FILE"), help=summary)
    where = parser.add_mutually_exclusive_group().add_argument
    where("--workers", type=int, metavar="N", help="processes (default: one for each core)")
    where("--dask", metavar="ADDRESS", help="play on the Dask cluster whose scheduler is here")


def run(args: argparse.Namespace) -> int:
    # Imported here, so that other commands start sooner.
    from bluffstopp.arena._plot import check_plot_path, picture_for

    from ._arena_games import INTERRUPTED, play, save_game

    with output_to_stderr():
        files = load_plugin_files(args.plugin)
        bots = [bot_factory(name, files.frontends) for name in args.bots or ["counting"] * 3]
        rule_sets = [_rules(args.rule, more, files) for more in [(), *args.compare]]
        files.warn_if_unused(*rule_sets)
        check_number("--max-steps", args.max_steps, 1)
        if args.save_game:
            return save_game(args, bots, rule_sets[0], files)
        plot_file = None
        if args.plot is not None:  # Fail now, rather than after an hour of games.
            plot_file = NewFile(args.plot)
            check_plot_path(args.plot)
        comparison = play(args, bots, rule_sets, files)
    first = comparison.results[0]
    report = comparison if args.compare else first
    print(report.to_json() if args.json else report, flush=True)
    failed = next((result for result in comparison.results if result.failed), None)
    if failed and not args.json:
        print(f"For a traceback and a record:\n  {_command_for_failure(args, failed)}")
    if plot_file:
        plot_file.write(picture_for(plot_file.path, comparison.plot()), is_private=False)
    if first.stopped == INTERRUPTED:
        return _INTERRUPTED
    return 1 if failed or first.stopped else 0


def _command_for_failure(args: argparse.Namespace, result: Result) -> str:
    words = ["bluffstopp", "arena", *args.bots]
    for flag, values in (("--plugin", args.plugin), ("--rule", rule_texts(result.rules))):
        words += [word for value in values for word in (flag, value)]
    if args.max_steps != MAX_STEPS:
        words += ["--max-steps", str(args.max_steps)]
    if args.time_limit != _TIME_LIMIT:
        words += ["--time-limit", f"{args.time_limit:g}"]
    words += ["--seed", str(result.seed), "--save-game", str(result.failures[0].game), "game.json"]
    return plain(command_line(words))


def _rules(shared: Sequence[str], more: Sequence[str], files: PluginFiles) -> Rules:
    """Combine the rules. One in `more` replaces a shared one of its name, to compare options."""
    plugins = {plugin.name: plugin for plugin in load_rules(*shared, plugins=files.rules).plugins}
    if bots := {plugin.name for plugin in installed(FRONTENDS)} & set(more):
        raise InvalidInput(f"{min(bots)!r} is a bot: name the bots before --compare")
    plugins |= {plugin.name: plugin for plugin in load_rules(*more, plugins=files.rules).plugins}
    return Rules(*plugins.values())
