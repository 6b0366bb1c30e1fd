"""The deal, seats and seeds of each game, which depend only on the seed and the game's number."""

import functools
import sys
import threading
from collections.abc import Callable, Iterable
from typing import TypeAlias

import attrs

from bluffstopp import InvalidInput, Rules
from bluffstopp._core import (
    check_list,
    check_number,
    check_players,
    check_rules,
    check_seed,
    quote,
    seed_from,
)
from bluffstopp._plugins import name_of
from bluffstopp.table import Table
from bluffstopp.table._frontend import takes_seed

Factory: TypeAlias = Callable[..., object]


@attrs.frozen
class Schedule:
    """Game `g` of `n` players is deal `g // n`, with everybody moved `g % n` seats along."""

    bots: tuple[Factory, ...]
    seed: int = attrs.field(repr=False)
    time_limit: float | None = None

    def deal_seed(self, game: int) -> int:
        deal = game // len(self.bots)
        return self._random_number("deal", deal, size=16)

    def seating(self, game: int) -> list[int]:
        """Return the player at each seat."""
        deal, shift = divmod(game, len(self.bots))

        def lot_of(player: int) -> int:
            return self._random_number("order", deal, player, size=8)

        # A new order for each deal: rotation alone would never change who sits after whom.
        order = sorted(range(len(self.bots)), key=lot_of)
        return order[shift:] + order[:shift]

    def make_bot(self, game: int, player: int) -> object:
        # 32 bits, since some random generators take no more.
        seed = self._random_number("bot", game, player, size=4)
        return self.bots[player](seed=seed)

    def _random_number(self, *purpose: object, size: int) -> int:
        """Return a number of `size` bytes that depends only on the seed and the purpose."""
        # A one-way hash, so that a bot cannot work out other seeds from its own.
        text = "/".join(str(part) for part in ("arena", self.seed, *purpose))
        return seed_from(text, size)


def table_for(
    bots: Iterable[Callable[..., object]], game: int, *, rules: Rules = Rules(), seed: int
) -> Table:
    """Return a table with one game of a tournament, dealt and seated but not yet played.

    Use it to debug a [`Failure`][bluffstopp.arena.Failure]: [`run`][bluffstopp.table.Table.run]
    plays the game as the tournament did, but a bot's exception reaches you, as the cause of a
    [`FrontendError`][bluffstopp.table.FrontendError].

    Args:
        bots: The factories that [`tournament`][bluffstopp.arena.tournament] got, in the same order.
        game: The game's number, from 0.
        rules: The tournament's rules.
        seed: The tournament's seed.

    Raises:
        InvalidInput: An argument is wrong.

    Examples:
        >>> from bluffstopp.arena import table_for, tournament
        >>> from bluffstopp.bots import HonestBot, RandomBot
        >>> bots = [HonestBot, RandomBot]
        >>> result = tournament(bots, games=4, seed=1)
        >>> table = table_for(bots, 3, seed=result.seed)
        >>> table.run()
        <Status.OVER: 'over'>
        >>> table.record.actions == result.record(3).actions
        True
    """
    schedule = schedule_of(bots, [rules], seed)
    game = check_number("game", game, 0)
    seats = [schedule.make_bot(game, player) for player in schedule.seating(game)]
    return Table(seats, rules=rules, seed=schedule.deal_seed(game))


def schedule_of(
    bots: Iterable[Factory], rule_sets: Iterable[Rules], seed: int, time_limit: float | None = None
) -> Schedule:
    bots = tuple(check_list("bots", bots, is_ordered=False))
    if len(bots) < 2:
        raise InvalidInput(f"a game needs two bots or more, not {len(bots)}")
    for player, bot in enumerate(bots):
        if not callable(bot):
            problem = f"bots[{player}] must be a class or a function that makes a bot"
            raise InvalidInput(f"{problem}, not {quote(bot)}")
        if not takes_seed(bot):
            problem = f"the bot {_name(bot)!r} is made with seed= and nothing else"
            raise InvalidInput(f"{problem}: give its class `def __init__(self, *, seed=None)`")
    for rules in rule_sets:
        check_players(len(bots), check_rules(rules))
    if time_limit is not None:
        if sys.platform == "emscripten":
            raise InvalidInput("a time limit needs threads, which Pyodide lacks")
        time_limit = check_number("time_limit", time_limit, 0.001)
        time_limit = min(time_limit, threading.TIMEOUT_MAX)
    return Schedule(bots, check_seed(seed), time_limit)


def names_of(bots: Iterable[Factory]) -> tuple[str, ...]:
    """Return a name for each player. Equal names are numbered."""
    names = [_name(bot) for bot in bots]
    unique_names = []
    for player, name in enumerate(names):
        if names.count(name) == 1:
            unique_names.append(name)
        else:
            earlier = names[:player].count(name)
            unique_names.append(f"{name} {earlier + 1}")
    return tuple(unique_names)


def _name(factory: object) -> str:
    if isinstance(factory, functools.partial):
        return _name(factory.func)
    if isinstance(factory, type):
        return name_of(factory)
    name = getattr(factory, "__name__", None) or name_of(type(factory))
    return "bot" if name == "<lambda>" else name
