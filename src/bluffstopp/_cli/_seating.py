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
_HUMAN = "human"
_BOT = "bot:"


@attrs.frozen
class Player:
    """Who sits at a seat.

    Attributes:
        bot: The text that `--bot` takes, or `None` for a person.
        name: The name that somebody chose, or `None` for the default.
    """

    bot: str | None
    name: str | None = None

    @property
    def is_human(self) -> bool:
        return self.bot is None


def seat_players(players: int, humans: int, bots: Sequence[str]) -> list[Player]:
    """Seat the people first, and fill the other seats by cycling through `bots`."""
    if humans + len(bots) > players:
        named = f"{humans} human and {len(bots)} bot players"
        raise InvalidInput(f"{players} seats are too few for {named}")
    bots = bots or [DEFAULT_BOT]
    seated = [Player(None)] * humans
    for index in range(players - humans):
        seated.append(Player(bots[index % len(bots)]))
    return seated


def reseated(saved: Sequence[Player], humans: int, bots: Sequence[str]) -> list[Player]:
    """Seat the players of a saved game as for a new one. Each seat keeps its name."""
    players = []
    for old, new in zip(saved, seat_players(len(saved), humans, bots), strict=True):
        # Unless other bots are named, a bot that keeps its seat stays the same bot.
        keeps_its_bot = not bots and not old.is_human and not new.is_human
        players.append(old if keeps_its_bot else Player(new.bot, old.name))
    return players


def with_bots(saved: Sequence[Player], bots: Sequence[str]) -> list[Player]:
    """Return the players with other bots. The people keep their seats, and each seat its name."""
    humans = len([player for player in saved if player.is_human])
    new_bots = iter(seat_players(len(saved), humans, bots)[humans:])
    players = []
    for old in saved:
        if old.is_human:
            players.append(old)
        else:
            players.append(Player(next(new_bots).bot, old.name))
    return players


def with_names(players: Sequence[Player], names: Sequence[str]) -> list[Player]:
    """Return the players, with `names` given to the first seats."""
    if len(names) > len(players):
        raise InvalidInput(f"--name is given {len(names)} times, for {len(players)} seats")
    for name in names:
        if not _is_name(name):
            rule = f"a name has 1 to {MAX_NAME} printable characters and is not a number"
            raise InvalidInput(f"{rule}, unlike {quote(name)}")
    different_names = {name.strip().casefold() for name in names}
    if len(different_names) < len(names):
        raise InvalidInput("two players have the same --name")
    named = list(players)
    for seat, name in enumerate(names):
        named[seat] = Player(players[seat].bot, name.strip())
    return named


def _is_name(text: str) -> bool:
    name = text.strip()
    is_printable = plain(text) == text
    looks_like_a_seat = name.isdigit()
    return 0 < len(name) <= MAX_NAME and is_printable and not looks_like_a_seat


def names_of(players: Sequence[Player], lang: str) -> list[str]:
    """Return each seat's name. A default name ends in the seat number, which commands take."""
    names = []
    for seat, player in enumerate(players):
        if player.name:
            names.append(player.name)
        elif player.bot:
            names.append(f"{_title(player.bot)} {seat}")
        else:
            names.append(default_name(seat, lang))
    return names


def _title(bot: str) -> str:
    """Return `Expert` for `expert:skill=0.5`."""
    name, _, _options = bot[:MAX_NAME].partition(":")
    return plain(name[:1].upper() + name[1:])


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
    players = []
    unknown_seats = []
    for seat in range(count):
        kind = meta.get(f"seat.{seat}", "")
        bot = None
        if kind.startswith(_BOT) and kind != _BOT:
            bot = kind.removeprefix(_BOT)
        elif kind != _HUMAN:
            unknown_seats.append(seat)
        name = meta.get(f"name.{seat}", "")
        players.append(Player(bot, name.strip() if _is_name(name) else None))
    return players, unknown_seats


class BotFactory:
    """Makes the bot with its options, and with a seed if it takes one."""

    def __init__(self, cls: type, name: str, options: dict[str, object]) -> None:
        texts = ",".join(f"{key}={_plugins.option_text(value)}" for key, value in options.items())
        # The arena and saved games call the bot by this name.
        self.__name__ = f"{name}:{texts}" if texts else name
        self._make = functools.partial(cls, **options)
        self._is_seeded = "seed" not in options and takes_seed(self._make)

    def __call__(self, *, seed: int) -> object:
        return self._make(seed=seed) if self._is_seeded else self._make()


def bot_factory(text: str, plugins: Iterable[type]) -> BotFactory:
    """Read text such as `expert:skill=0.5`."""
    typed_name, _, typed_options = text.partition(":")
    name, cls = _plugins.lookup(_plugins.FRONTENDS, typed_name.strip(), plugins)
    if cls is Terminal:
        raise InvalidInput(f"{quote(typed_name)} is not a bot; play's --humans seats people")
    try:
        options = {}
        if typed_options.strip():
            options = _plugins.read_options(_plugins.options_of(cls), typed_options)
        factory = BotFactory(cls, name, options)
        if options:  # Make one now, to report a wrong value once instead of in every game.
            factory(seed=0)
    except (ValueError, TypeError) as error:
        raise InvalidInput(f"bot {name!r}: {error}") from error
    return factory


def make_bot(name: str, plugins: Iterable[type], secret: str) -> object:
    """Make the bot. Its seed is a hash of `secret`, so it does not reveal the game's seed."""
    factory = bot_factory(name, plugins)
    return _call_factory(name, factory, seed=seed_from(secret, 8))


def make_frontend(name: str, cls: Callable[..., object], names: list[str], lang: str) -> object:
    """Make a frontend for people, with `names` and `lang` where it takes them."""
    offered = {"names": names, "lang": lang}
    arguments = {key: value for key, value in offered.items() if _takes_keyword(cls, key)}
    return _call_factory(name, cls, **arguments)


def _takes_keyword(function: Callable[..., object], keyword: str) -> bool:
    try:
        signature_of(function).bind_partial(**{keyword: None})
    except (TypeError, ValueError):
        return False
    return True


def _call_factory(name: str, factory: Callable[..., object], **arguments: object) -> object:
    try:
        return factory(**arguments)
    except Exception as error:
        problem = f"making it raised {type(error).__name__}: {error}"
        raise PluginError(name, None, problem) from error
