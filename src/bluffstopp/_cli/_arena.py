"""`bluffstopp arena`: bots against each other, and rule sets side by side."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from typing import TYPE_CHECKING

from bluffstopp import InvalidInput, PluginFiles, Rules, load_plugin_files, load_rules
from bluffstopp._core import check_number
from bluffstopp._plugins import FRONTENDS, installed, rule_texts
from bluffstopp.frontends._wording import plain
from bluffstopp.table._game_log import MAX_STEPS

from ._arguments import command_line, number
from ._new_file import NewFile
from ._plugin_output import output_to_stderr, warn_if_unused
from ._seating import bot_factory

if TYPE_CHECKING:
    from bluffstopp.arena import Result

_DEFAULT_BOTS = ("counting",) * 3
_TIME_LIMIT = 60
_STATUS_AFTER_CTRL_C = 130


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "bots", nargs="*", metavar="BOT", help="one for each player (default: counting, 3 times)"
    )
    parser.add_argument(
        "--games", type=int, metavar="N", help="games under each rule set (default: 200 per bot)"
    )
    parser.add_argument(
        "--rule",
        action="append",
        default=[],
        metavar="RULE",
        help="a rule of every game, such as drop:penalty=4 (repeatable)",
    )
    parser.add_argument(
        "--compare",
        action="append",
        nargs="+",
        default=[],
        metavar="RULE",
        help="play the same games with these rules added, and show the change (repeatable)",
    )
    parser.add_argument(
        "--seed", type=int, metavar="N", help="decides the whole result (default: a fresh one)"
    )
    parser.add_argument(
        "--max-steps",
        type=int,
        default=MAX_STEPS,
        metavar="N",
        help="actions after which a game counts as unfinished (default: %(default)s)",
    )
    parser.add_argument(
        "--time-limit",
        type=number(float, 0),
        default=_TIME_LIMIT,
        metavar="SECONDS",
        help="the time after which a game fails; 0 for no limit (default: %(default)s)",
    )
    parser.add_argument("--json", action="store_true", help="print JSON in place of the table")
    parser.add_argument(
        "--plot", metavar="FILE", help="also draw the figures to a new .png, .svg or .pdf file"
    )
    parser.add_argument(
        "--save-game",
        nargs=2,
        metavar=("N", "FILE"),
        help="play only game N of --seed, and save it for 'bluffstopp replay'",
    )
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "--workers", type=int, metavar="N", help="processes (default: one for each core)"
    )
    where.add_argument(
        "--dask", metavar="ADDRESS", help="play on the Dask cluster whose scheduler is here"
    )


def run(args: argparse.Namespace) -> int:
    # Imported here, so that other commands start sooner.
    from bluffstopp.arena._plot import check_plot_path, picture_for

    from ._arena_games import INTERRUPTED, play, save_game

    with output_to_stderr():
        files = load_plugin_files(*args.plugin)
        bots = [bot_factory(name, files.frontends) for name in args.bots or _DEFAULT_BOTS]
        rule_sets = [_rules(args.rule, [], files)]
        rule_sets += [_rules(args.rule, more, files) for more in args.compare]
        warn_if_unused(files, *rule_sets)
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
    with_failures = [result for result in comparison.results if result.failed]
    if with_failures and not args.json:
        print("For a traceback and a record:")
        print(f"  {_command_for_failure(args, with_failures[0])}")
    if plot_file:
        plot_file.write(picture_for(plot_file.path, comparison.plot()), is_private=False)
    if first.stopped == INTERRUPTED:
        return _STATUS_AFTER_CTRL_C
    return 1 if with_failures or first.stopped else 0


def _command_for_failure(args: argparse.Namespace, result: Result) -> str:
    """Return the command that plays the first failed game again, and saves it."""
    words = ["bluffstopp", "arena", *args.bots]
    for path in args.plugin:
        words += ["--plugin", path]
    for rule in rule_texts(result.rules):
        words += ["--rule", rule]
    if args.max_steps != MAX_STEPS:
        words += ["--max-steps", str(args.max_steps)]
    if args.time_limit != _TIME_LIMIT:
        words += ["--time-limit", f"{args.time_limit:g}"]
    words += ["--seed", str(result.seed)]
    words += ["--save-game", str(result.failures[0].game), "game.json"]
    return plain(command_line(words))


def _rules(shared: Sequence[str], more: Sequence[str], files: PluginFiles) -> Rules:
    """Combine the rules. One in `more` replaces a shared one of its name, to compare options."""
    frontend_names = {frontend.name for frontend in installed(FRONTENDS)}
    misplaced_bots = sorted(frontend_names.intersection(more))
    if misplaced_bots:
        raise InvalidInput(f"{misplaced_bots[0]!r} is a bot: name the bots before --compare")
    by_name = {}
    for texts in (shared, more):
        for plugin in load_rules(*texts, plugins=files.rules).plugins:
            by_name[plugin.name] = plugin
    return Rules(*by_name.values())
