"""`bluffstopp play`."""

import argparse
import contextlib
import math
import sys
from collections.abc import Callable, Sequence

from bluffstopp import Action, InvalidInput, load_rules
from bluffstopp._core import fresh_seed
from bluffstopp.codec import Record
from bluffstopp.frontends import Terminal
from bluffstopp.frontends._internal import LANGUAGES, MAX_PAUSE, Narrator, keyboard_of, locale_lang
from bluffstopp.table import Table, load_frontend

from . import _seating
from ._play_session import PlaySession
from ._plugin_files import PluginFiles, load_plugin_files
from ._saves import SaveFile, load_game
from ._seating import DEFAULT_BOT, Player


def _number(kind: type[float], low: float, high: float = math.inf) -> Callable[[str], float]:
    def read(text: str) -> float:
        with contextlib.suppress(ValueError):
            if low <= (number := kind(text)) <= high:
                return number
        bounds = f"from {low} up" if high == math.inf else f"from {low} to {high}"
        whole = "whole " if kind is int else ""
        raise argparse.ArgumentTypeError(f"{text[:40]!r} is not a {whole}number {bounds}")

    return read


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--players",
        type=_number(int, 2),
        metavar="N",
        help="the number of seats (default: 3, or as many as --humans and --bot name)",
    )
    add(
        "--rule",
        action="append",
        default=[],
        help="a variant, such as drop or drop:penalty=4 (repeatable; see 'bluffstopp plugins')",
    )
    add(
        "--bot",
        action="append",
        default=[],
        metavar="NAME",
        help=f"an opponent, such as honest or counting (repeatable; default: {DEFAULT_BOT})",
    )
    who = parser.add_mutually_exclusive_group()
    who.add_argument(
        "--humans", type=_number(int, 1), metavar="N", help="people at the keyboard (default: 1)"
    )
    who.add_argument("--watch", action="store_true", help="watch a game of bots only")
    add("--name", action="append", default=[], help="a player's name, from seat 0 on (repeatable)")
    add("--seed", type=int, metavar="N", help="the same seed gives the same game")
    add("--lang", choices=LANGUAGES, help="the language (default: that of the locale)")
    add("--save", metavar="FILE", help="save to this new file after every action")
    add("--resume", metavar="FILE", help="go on with a saved game, and keep saving it")
    add(
        "--pause",
        type=_number(float, 0, MAX_PAUSE),
        default=0.7,
        metavar="SECONDS",
        help="the time between the bots' moves (default: %(default)s)",
    )
    add(
        "--max-steps",
        type=_number(int, 1),
        default=2000,
        metavar="N",
        help="stop after so many actions in a row by bots (default: %(default)s)",
    )


def run(args: argparse.Namespace) -> int:
    lang, plugins = args.lang or locale_lang(), load_plugin_files(args.plugin)
    record, players = _new(args, plugins) if args.resume is None else _resumed(args, plugins)
    players = _seating.with_names(players, args.name)
    path = args.resume if args.save is None else args.save
    save = None if path is None else SaveFile(path, resumed_from=args.resume)

    names = _seating.names_of(players, lang)
    terminal = Terminal(lang=lang, names=names, pause=args.pause)
    seats = _frontends(players, terminal, record, plugins)
    is_watched = terminal not in seats
    if not is_watched and sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401  With it loaded, `input` can edit a line.

    made: list[Action] = []
    spectators = [terminal] if is_watched else []
    if args.resume is None:  # A frontend then gets the deal through `observe`, as at any table.
        table = Table(
            seats,
            rules=record.rules,
            seed=record.seed,
            spectators=spectators,
            on_action=made.append,
        )
    else:
        table = Table.resume(record, seats, spectators=spectators, on_action=made.append)
    keyboard = keyboard_of(terminal)
    narrator = Narrator(keyboard.screen, lang, names, record.rules)
    game = PlaySession(table, players, made, save, narrator, keyboard)
    game.save()
    try:
        game.play(args.max_steps)
    except KeyboardInterrupt:
        game.save()
        keyboard.hide()
        keyboard.screen.gap()  # The terminal has echoed "^C".
        game.say_how_to_resume(args.plugin)
        raise
    finally:
        keyboard.hide()
    if table.state.outcome is None:
        game.say_how_to_resume(args.plugin)
    return 0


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
        raise InvalidInput(
            f"{args.resume} does not say who sat at seat {unknown[0]}; "
            "seat the players anew with --humans or --watch"
        )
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
        for bot in dict.fromkeys(player.bot for player in saved if player.bot):
            _check_known(bot, plugins)
        return record, saved
    return record, [Player(kind, old.name) for kind, old in zip(kinds, saved, strict=True)]


def _check_known(bot: str, plugins: PluginFiles) -> None:
    try:
        load_frontend(bot, plugins=plugins.frontends)
    except InvalidInput as error:
        remedy = "Add the --plugin file that the game was played with, or choose another --bot."
        raise InvalidInput(f"{error}\n{remedy}") from error


def _frontends(
    players: Sequence[Player], terminal: Terminal, record: Record, plugins: PluginFiles
) -> list[object]:
    seats: list[object] = []
    for seat, player in enumerate(players):
        if player.bot is None:
            seats.append(terminal.another() if terminal in seats else terminal)
        else:
            secret = f"bot {record.seed} {seat} {len(record.actions)}"
            seats.append(_seating.make_bot(player.bot, plugins.frontends, secret))
    return seats
