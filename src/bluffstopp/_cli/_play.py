"""`bluffstopp play`."""

import argparse
import contextlib
import functools
import sys

from bluffstopp import InvalidInput, load_rules
from bluffstopp._core import fresh_seed, seed_from
from bluffstopp.codec import Record
from bluffstopp.frontends._terminal import MAX_PAUSE
from bluffstopp.frontends._wording import locale_lang
from bluffstopp.table._game_log import MAX_STEPS

from . import _seating
from ._arguments import add_language, number
from ._play_session import PlaySession
from ._plugin_files import PluginFiles, load_plugin_files
from ._saves import SaveFile, load_game
from ._seating import DEFAULT_BOT, Player, bot_factory


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_many = functools.partial(add, action="append", default=[])
    summary = "the number of seats (default: 3, or as many as --humans and --bot name)"
    add("--players", type=number(int, 2), metavar="N", help=summary)
    summary = "a variant, such as drop or drop:penalty=4 (repeatable; see 'bluffstopp plugins')"
    add_many("--rule", help=summary)
    summary = f"a bot, such as counting or expert:skill=0.5 (repeatable; default: {DEFAULT_BOT})"
    add_many("--bot", metavar="NAME", help=summary)
    who = parser.add_mutually_exclusive_group()
    summary = "people at the keyboard (default: 1)"
    who.add_argument("--humans", type=number(int, 1), metavar="N", help=summary)
    who.add_argument("--watch", action="store_true", help="watch a game of bots only")
    add("--frontend", metavar="NAME", help="where the people play (default: terminal)")
    add_many("--name", help="a player's name, from seat 0 on (repeatable)")
    add("--seed", type=int, metavar="N", help="the same seed gives the same game")
    add_language(parser)
    add("--save", metavar="FILE", help="save to this new file after every action")
    add("--resume", metavar="FILE", help="go on with a saved game, and keep saving it")
    summary = "the time between the bots' moves (default: %(default)s)"
    add("--pause", type=number(float, 0, MAX_PAUSE), default=0.7, metavar="SECONDS", help=summary)
    summary = "stop after so many actions in a row by bots (default: %(default)s)"
    add("--max-steps", type=number(int, 1), default=MAX_STEPS, metavar="N", help=summary)


def run(args: argparse.Namespace) -> int:
    args.lang, plugins = args.lang or locale_lang(), load_plugin_files(args.plugin)
    path = args.resume if args.save is None else args.save
    save = None if path is None else SaveFile(path, resumed_from=args.resume)
    record, players = _new(args, plugins) if args.resume is None else _resumed(args, plugins)
    players = [_with_full_bot_name(p, plugins, is_saved=not args.bot) for p in players]
    players = _seating.with_names(players, args.name)
    if any(not p.bot for p in players) and sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401  With it loaded, `input` can edit a line.

    is_new = args.resume is None
    while True:
        session = PlaySession(args, record, players, plugins.frontends, save, is_new=is_new)
        if not session.play() or not session.offer_another_game():
            return 0
        record, is_new = _next_game(record, is_seeded=args.seed is not None), True
        save = save and save.following()


def _next_game(last: Record, *, is_seeded: bool) -> Record:
    """Return a new game with the same players and rules. The deal passes to the left."""
    seed = seed_from(f"after {last.seed}", 8) if is_seeded else fresh_seed()
    dealer = 0 if last.dealer is None else (last.dealer + 1) % last.players
    return Record(last.players, last.rules, seed, dealer)


def _with_full_bot_name(player: Player, plugins: PluginFiles, *, is_saved: bool) -> Player:
    try:
        bot = player.bot and bot_factory(player.bot, plugins.frontends).__name__
    except InvalidInput as error:
        remedy = "\nAdd the --plugin file that the game was played with, or choose another --bot."
        raise InvalidInput(f"{error}{remedy if is_saved else ''}") from error
    return Player(bot, player.name)


def _new(args: argparse.Namespace, plugins: PluginFiles) -> tuple[Record, list[Player]]:
    humans = 0 if args.watch else args.humans or 1
    named = humans + len(args.bot)
    count = args.players or (named if named > 1 else 3)
    seed = fresh_seed() if args.seed is None else args.seed
    record = Record(count, load_rules(*args.rule, plugins=plugins.rules), seed)
    plugins.warn_if_unused(record.rules)
    return record, _seating.seat_players(count, humans, args.bot)


def _resumed(args: argparse.Namespace, plugins: PluginFiles) -> tuple[Record, list[Player]]:
    for option in ("players", "rule", "seed"):
        if getattr(args, option) not in (None, []):
            raise InvalidInput(f"--{option} cannot go with --resume: the saved game decides it")
    record = load_game(args.resume, plugins.rules)
    saved, unknown = _seating.from_meta(record.players, record.meta)
    is_reseated = args.watch or args.humans
    if unknown and not is_reseated and any(key.startswith("seat.") for key in record.meta):
        problem = f"{args.resume} does not say who sat at seat {unknown[0]}"
        raise InvalidInput(f"{problem}; seat the players anew with --humans or --watch")
    if is_reseated or unknown:
        humans = 0 if args.watch else args.humans or 1
        kinds = [p.bot for p in _seating.seat_players(record.players, humans, args.bot)]
        if not args.bot:  # A bot that keeps its seat stays the same bot.
            kinds = [kind and (old.bot or kind) for kind, old in zip(kinds, saved, strict=True)]
    elif args.bot:
        humans = sum(player.bot is None for player in saved)
        bots = iter(_seating.seat_players(record.players, humans, args.bot)[humans:])
        kinds = [player.bot and next(bots).bot for player in saved]
    else:
        return record, saved
    return record, [Player(kind, old.name) for kind, old in zip(kinds, saved, strict=True)]
