"""`bluffstopp replay`."""

import argparse

from bluffstopp import events_for, load_plugin_files
from bluffstopp._core import check_seat
from bluffstopp.frontends._keyboard import Narrator
from bluffstopp.frontends._screen import BOLD, Screen
from bluffstopp.frontends._wording import locale_lang, pick

from ._arguments import add_language
from ._saves import load_game
from ._seating import from_meta, names_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a game saved by 'play --save' or Record.save")
    parser.add_argument(
        "--seat", type=int, metavar="N", help="tell only what this seat saw (default: everything)"
    )
    add_language(parser)


def run(args: argparse.Namespace) -> int:
    lang = args.lang or locale_lang()
    seat = args.seat
    plugins = load_plugin_files(*args.plugin)
    record = load_game(args.file, plugins.rules)
    players, _unknown_seats = from_meta(record.players, record.meta)
    names = names_of(players, lang)
    screen = Screen()
    narrator = Narrator(screen, lang, names, record.rules)
    title = narrator.heading()
    if seat is not None:
        check_seat(seat, record.players, "--seat")
        name = names[seat]
        title += pick(lang, f" · as {name} saw it", f" · som {name} såg det")
    screen.say(title, BOLD)
    screen.gap()
    for state in record.states():
        events = state.events if seat is None else events_for(state, seat)
        for event in events:
            narrator.tell(event)
        narrator.tell_counts(state, seat, is_omniscient=seat is None)
    if state.outcome is None:
        screen.gap()
        screen.say(pick(lang, "The game is unfinished.", "Spelet är inte färdigspelat."), BOLD)
    return 0
