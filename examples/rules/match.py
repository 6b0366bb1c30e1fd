"""A match of several deals: each card left in a hand costs a point, and the lowest score wins.

It is a loop around the engine, not a plugin, since one game is one deal.

    python match.py [RULE ...]
"""

import random
import sys
from collections.abc import Callable, Sequence

import bluffstopp as bs
from bluffstopp.bots import CountingBot, ExpertBot, HonestBot
from bluffstopp.table import Table


def cards_left(state: bs.State, eliminations: Sequence[bs.Eliminated] = ()) -> list[int]:
    """Each seat's points for one deal. A seat that was eliminated pays for the cards it had."""
    points = [len(hand) for hand in state.hands]
    for event in eliminations:
        points[event.seat] += event.count
    return points


def play_match(
    players: Sequence[Callable[..., object]],
    *,
    deals: int,
    rules: bs.Rules = bs.Rules(),
    seed: int | None = None,
) -> list[int]:
    """Each seat's score after the last deal. The deal passes to the left."""
    rng = random.SystemRandom() if seed is None else random.Random(seed)
    scores = [0] * len(players)
    for deal in range(deals):
        seats = [player(seed=rng.getrandbits(64)) for player in players]
        table = Table(seats, rules=rules, seed=rng.getrandbits(128), dealer=deal % len(players))
        table.run()
        eliminations = [e for e in table.seat(None).events() if isinstance(e, bs.Eliminated)]
        for seat, points in enumerate(cards_left(table.state, eliminations)):
            scores[seat] += points
    return scores


if __name__ == "__main__":
    bots = [ExpertBot, CountingBot, HonestBot]
    result = play_match(bots, deals=6, rules=bs.load_rules(*sys.argv[1:]))
    for score, bot in sorted(zip(result, bots, strict=True), key=lambda pair: pair[0]):
        print(f"{score:4} points  {bot.__name__}")
