"""`bluffstopp play`."""

import argparse
import contextlib
import sys

from bluffstopp import InvalidInput, PluginFiles, load_plugin_files, load_rules
from bluffstopp._core import fresh_seed, seed_from
from bluffstopp.codec import Record
from bluffstopp.frontends._terminal import MAX_PAUSE
from bluffstopp.frontends._wording import locale_lang
from bluffstopp.table._game_log import MAX_STEPS

from . import _seating
from ._arguments import add_language, number
from ._play_session import PlaySession
from ._plugin_output import warn_if_unused
from ._saves import SaveFile, load_game
from ._seating import DEFAULT_BOT, Player, bot_factory

_DEFAULT_PLAYERS = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--players",
        type=number(int, 2),
        metavar="N",
        help="the number of seats (default: 3, or as many as --humans and --bot name)",
    )
    parser.add_argument(
        "--rule",
        action="append",
        default=[],
        help="a variant, such as drop or drop:penalty=4 (repeatable; see 'bluffstopp plugins')",
    )
    parser.add_argument(
        "--bot",
        action="append",
        default=[],
        metavar="NAME",
        help=f"a bot, such as counting or expert:skill=0.5 (repeatable; default: {DEFAULT_BOT})",
    )
    who = parser.add_mutually_exclusive_group()
    who.add_argument(
        "--humans", type=number(int, 1), metavar="N", help="people at the keyboard (default: 1)"
    )
    who.add_argument("--watch", action="store_true", help="watch a game of bots only")
    parser.add_argument(
        "--frontend", metavar="NAME", help="where the people play (default: terminal)"
    )
    parser.add_argument(
        "--name", action="append", default=[], help="a player's name, from seat 0 on (repeatable)"
    )
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same game")
    add_language(parser)
    parser.add_argument("--save", metavar="FILE", help="save to this new file after every action")
    parser.add_argument(
        "--resume", metavar="FILE", help="go on with a saved game, and keep saving it"
    )
    parser.add_argument(
        "--pause",
        type=number(float, 0, MAX_PAUSE),
        default=0.7,
        metavar="SECONDS",
        help="the time between the bots' moves (default: %(default)s)",
    )
    parser.add_argument(
        "--max-steps",
        type=number(int, 1),
        default=MAX_STEPS,
        metavar="N",
        help="stop after so many actions in a row by bots (default: %(default)s)",
    )


def run(args: argparse.Namespace) -> int:
    args.lang = args.lang or locale_lang()
    plugins = load_plugin_files(*args.plugin)
    path = args.resume if args.save is None else args.save
    save = None if path is None else SaveFile(path, resumed_from=args.resume)
    is_new = args.resume is None
    if is_new:
        record, players = _new_game(args, plugins)
    else:
        record, players = _resumed_game(args, plugins)
    players = [_with_full_bot_name(player, plugins, is_saved=not args.bot) for player in players]
    players = _seating.with_names(players, args.name)
    if any(player.is_human for player in players):
        _enable_line_editing()

    while True:
        session = PlaySession(args, record, players, plugins.frontends, save, is_new=is_new)
        has_ended = session.play()
        if not has_ended or not session.offer_another_game():
            return 0
        record = _next_game(record, is_seeded=args.seed is not None)
        is_new = True
        if save is not None:
            save = save.following()


def _enable_line_editing() -> None:
    is_at_terminal = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
    if is_at_terminal:
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401  With it loaded, `input` can edit a line.


def _next_game(last: Record, *, is_seeded: bool) -> Record:
    """Return a new game with the same players and rules. The deal passes to the left."""
    seed = seed_from(f"after {last.seed}", 8) if is_seeded else fresh_seed()
    dealer = 0 if last.dealer is None else (last.dealer + 1) % last.players
    return Record(last.players, last.rules, seed, dealer)


def _with_full_bot_name(player: Player, plugins: PluginFiles, *, is_saved: bool) -> Player:
    """Spell the bot's name and options as a saved game holds them, however they were typed."""
    if player.bot is None:
        return player
    try:
        factory = bot_factory(player.bot, plugins.frontends)
    except InvalidInput as error:
        if not is_saved:
            raise
        remedy = "Add the --plugin file that the game was played with, or choose another --bot."
        raise InvalidInput(f"{error}\n{remedy}") from error
    return Player(factory.__name__, player.name)


def _humans(args: argparse.Namespace) -> int:
    if args.watch:
        return 0
    return args.humans or 1


def _new_game(args: argparse.Namespace, plugins: PluginFiles) -> tuple[Record, list[Player]]:
    humans = _humans(args)
    count = args.players
    if count is None:
        named = humans + len(args.bot)
        count = named if named > 1 else _DEFAULT_PLAYERS
    seed = fresh_seed() if args.seed is None else args.seed
    rules = load_rules(*args.rule, plugins=plugins.rules)
    record = Record(count, rules, seed)
    warn_if_unused(plugins, rules)
    return record, _seating.seat_players(count, humans, args.bot)


def _resumed_game(args: argparse.Namespace, plugins: PluginFiles) -> tuple[Record, list[Player]]:
    for option in ("players", "rule", "seed"):
        is_given = getattr(args, option) not in (None, [])
        if is_given:
            raise InvalidInput(f"--{option} cannot go with --resume: the saved game decides it")
    record = load_game(args.resume, plugins.rules)
    saved, unknown_seats = _seating.from_meta(record.players, record.meta)
    is_reseated = args.watch or args.humans is not None
    names_some_seats = any(key.startswith("seat.") for key in record.meta)
    if unknown_seats and names_some_seats and not is_reseated:
        problem = f"{args.resume} does not say who sat at seat {unknown_seats[0]}"
        raise InvalidInput(f"{problem}; seat the players anew with --humans or --watch")
    if is_reseated or unknown_seats:
        return record, _seating.reseated(saved, _humans(args), args.bot)
    if args.bot:
        return record, _seating.with_bots(saved, args.bot)
    return record, saved
