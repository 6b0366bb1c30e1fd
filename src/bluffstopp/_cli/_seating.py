"""Who sits where: people and bots, their names, and how a saved game remembers them."""

import functools
from collections.abc import Callable, Iterable, Mapping, Sequence

import attrs

from bluffstopp import InvalidInput, PluginError, _plugins
from bluffstopp._core import quote, seed_from, signature_of
from bluffstopp.frontends import Terminal
from bluffstopp.frontends._wording import default_name, plain
from bluffstopp.table._frontend import takes_seed

DEFAULT_BOT = "expert"
MAX_NAME = 30
_HUMAN, _BOT = "human", "bot:"


@attrs.frozen
class Player:
    """Who sits at a seat.

    Attributes:
        bot: The text that `--bot` takes, or `None` for a person.
        name: The name that somebody chose, or `None` for the default.
    """

    bot: str | None
    name: str | None = None


def seat_players(players: int, humans: int, bots: Sequence[str]) -> list[Player]:
    """Seat the people first, and fill the other seats by cycling through `bots`."""
    if humans + len(bots) > players:
        named = f"{humans} human and {len(bots)} bot players"
        raise InvalidInput(f"{players} seats are too few for {named}")
    bots = bots or [DEFAULT_BOT]
    return [Player(None)] * humans + [Player(bots[n % len(bots)]) for n in range(players - humans)]


def with_names(players: Sequence[Player], names: Sequence[str]) -> list[Player]:
    """Return the players, with `names` given to the first seats."""
    if len(names) > len(players):
        raise InvalidInput(f"--name is given {len(names)} times, for {len(players)} seats")
    for name in names:
        if not _is_name(name):
            rule = f"a name has 1 to {MAX_NAME} printable characters and is not a number"
            raise InvalidInput(f"{rule}, unlike {quote(name)}")
    if len({name.strip().casefold() for name in names}) < len(names):
        raise InvalidInput("two players have the same --name")
    named = [Player(p.bot, name.strip()) for p, name in zip(players, names, strict=False)]
    return named + list(players[len(names) :])


def _is_name(text: str) -> bool:
    # A number would be taken for a seat.
    return 0 < len(text.strip()) <= MAX_NAME and plain(text) == text and not text.strip().isdigit()


def names_of(players: Sequence[Player], lang: str) -> list[str]:
    """Return each seat's name. A default name ends in the seat number, which commands take."""
    return [
        player.name or (f"{_title(player.bot)} {seat}" if player.bot else default_name(seat, lang))
        for seat, player in enumerate(players)
    ]


def _title(bot: str) -> str:
    return plain(bot[0].upper() + bot[1:MAX_NAME].partition(":")[0])


def to_meta(players: Sequence[Player], old: Mapping[str, str]) -> dict[str, str]:
    meta = dict(old)
    for seat, player in enumerate(players):
        meta[f"seat.{seat}"] = _HUMAN if player.bot is None else _BOT + player.bot
        if player.name:
            meta[f"name.{seat}"] = player.name
    return meta


def from_meta(count: int, meta: Mapping[str, str]) -> tuple[list[Player], list[int]]:
    """Return the players, and the seats for which `meta` has no valid entry.

    Anybody may have written `meta`, so a name that `--name` would refuse is ignored.
    """
    players, unknown = [], []
    for seat in range(count):
        kind, name = meta.get(f"seat.{seat}", ""), meta.get(f"name.{seat}", "")
        bot = kind.removeprefix(_BOT) if kind.startswith(_BOT) else ""
        if kind != _HUMAN and not bot:
            unknown.append(seat)
        players.append(Player(bot or None, name.strip() if _is_name(name) else None))
    return players, unknown


class BotFactory:
    """Makes the bot with its options, and with a seed if it takes one."""

    def __init__(self, cls: type, name: str, options: dict[str, object]) -> None:
        texts = ",".join(f"{key}={_plugins.option_text(value)}" for key, value in options.items())
        self.__name__ = f"{name}:{texts}" if texts else name  # In the arena, and in a saved game.
        self._make = functools.partial(cls, **options)
        self._is_seeded = "seed" not in options and takes_seed(self._make)

    def __call__(self, *, seed: int) -> object:
        return self._make(seed=seed) if self._is_seeded else self._make()


def bot_factory(text: str, plugins: Iterable[type]) -> BotFactory:
    """Read text such as `expert:skill=0.5`."""
    typed, _, given = text.partition(":")
    name, make = _plugins.lookup(_plugins.FRONTENDS, typed.strip(), plugins)
    if make is Terminal:
        raise InvalidInput(f"{quote(typed)} is not a bot; play's --humans seats people")
    try:
        values = _plugins.read_options(_plugins.options_of(make), given) if given.strip() else {}
        factory = BotFactory(make, name, values)
        if values:  # Make one now, to report a wrong value once instead of in every game.
            factory(seed=0)
    except (ValueError, TypeError) as error:
        raise InvalidInput(f"bot {name!r}: {error}") from error
    return factory


def make_bot(name: str, plugins: Iterable[type], secret: str) -> object:
    """Make the bot. Its seed is a hash of `secret`, so it does not reveal the game's seed."""
    return _made(name, bot_factory(name, plugins), seed=seed_from(secret, 8))


def make_frontend(name: str, cls: Callable[..., object], names: list[str], lang: str) -> object:
    """Make a frontend for people, with `names` and `lang` where it takes them."""
    arguments: dict[str, object] = {"names": names, "lang": lang}
    for key in list(arguments):
        try:
            signature_of(cls).bind_partial(**{key: None})
        except (TypeError, ValueError):
            del arguments[key]
    return _made(name, cls, **arguments)


def _made(name: str, factory: Callable[..., object], **arguments: object) -> object:
    try:
        return factory(**arguments)
    except Exception as error:
        problem = f"making it raised {type(error).__name__}: {error}"
        raise PluginError(name, None, problem) from error
