"""Randomness as a pure function of the seed.

Draw number `k` of a stream is SHA-256 of `"seed/stream/k"`, read as a big-endian number, modulo
`n`. Saved games depend on this and on the shuffle below, so neither may ever change.
"""

import hashlib
import secrets
from collections.abc import Iterable
from typing import SupportsIndex, TypeAlias, cast, final

from ._cards import Card
from ._checks import check_number, plain_int
from ._errors import InvalidInput

SEED_BITS = 512
SHUFFLES = "#shuffle"  # The stream for shuffles. No plugin's name can contain "#".

Draws: TypeAlias = tuple[tuple[str, int], ...]
"""How many numbers have been drawn from each stream, as (stream, count), sorted by stream."""


def fresh_seed() -> int:
    return secrets.randbits(128)


def seed_from(secret: str, size: int) -> int:
    """Return a seed of `size` bytes. It is a one-way hash, so it does not reveal `secret`."""
    return int.from_bytes(hashlib.sha256(secret.encode()).digest()[:size])


def check_seed(seed: object) -> int:
    if type(seed := plain_int(cast(SupportsIndex, seed))) is not int:
        raise InvalidInput(f"seed must be an int, not {type(seed).__name__}")
    if seed.bit_length() > SEED_BITS:
        raise InvalidInput(f"seed must fit in {SEED_BITS} bits")
    return seed


@final
class Chance:
    """The only source of randomness that a rule may use.

    The engine passes one to each hook that returns effects, such as
    [`react`][bluffstopp.RuleHooks.react]. Its numbers follow from the game's seed, so a replay gets
    the same ones. Each rule has its own stream of numbers, so adding a rule does not change what
    another draws.

    Examples:
        >>> import attrs
        >>> import bluffstopp as bs
        >>> @attrs.frozen
        ... class DieRoll:
        ...     value: int
        >>> @attrs.frozen
        ... class RollEachTurn:
        ...     name = "roll-each-turn"
        ...     types = (DieRoll,)
        ...     @bs.hookimpl
        ...     def react(self, event, chance):
        ...         if isinstance(event, bs.TurnStarted):
        ...             yield bs.Remember(DieRoll(1 + chance.below(6)))
        >>> bs.new_game(2, rules=bs.Rules(RollEachTurn()), seed=1).memory(DieRoll)
        DieRoll(value=2)
    """

    __slots__ = ("_draws", "_seed", "_stream")

    def __init__(self, seed: int, stream: str, draws: Draws = ()) -> None:
        self._seed = seed
        self._stream = stream
        self._draws = draws

    def below(self, n: int) -> int:
        """Return a random whole number from 0 to `n - 1`, all equally likely.

        Raises:
            InvalidInput: `n` is not a whole number from 1 to `2**128`.
        """
        n = check_number("n", n, 1, 2**128)
        return self._number(self._take(1)) % n

    def _take(self, count: int) -> int:
        """Use up `count` draws and return the number of the first."""
        draws = dict(self._draws)
        first = draws.get(self._stream, 0)
        draws[self._stream] = first + count
        self._draws = tuple(sorted(draws.items()))
        return first

    def _number(self, draw: int) -> int:
        text = f"{self._seed}/{self._stream}/{draw}"
        return int.from_bytes(hashlib.sha256(text.encode()).digest())


def shuffle(cards: Iterable[Card], seed: int, draws: Draws) -> tuple[tuple[Card, ...], Draws]:
    """Return the cards shuffled, and the updated `draws`. It is Fisher-Yates, from the end."""
    order = list(cards)
    places = range(len(order) - 1, 0, -1)
    chance = Chance(seed, SHUFFLES, draws)
    for draw, place in enumerate(places, chance._take(len(places))):
        other = chance._number(draw) % (place + 1)
        order[place], order[other] = order[other], order[place]
    return tuple(order), chance._draws
