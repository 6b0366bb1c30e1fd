"""What a worker does: play some deals, and return sums whose size is the same for any number."""

from collections import Counter

import attrs

from bluffstopp import Rules

from ._estimates import Sums
from ._play import ArenaGame, Failure, Key
from ._schedule import Schedule
from ._statistics import Ratio, ratios

FAILURES_KEPT = 10


@attrs.frozen
class Tally:
    """Some games under one rule set. Adding makes a new tally, so Ctrl-C leaves none half done."""

    counts: Counter[Key] = attrs.Factory(Counter)
    sums: dict[Ratio, Sums] = attrs.Factory(dict)
    failures: tuple[Failure, ...] = ()

    @property
    def games(self) -> int:
        return self.counts["games"] + self.counts["failed"]

    def __add__(self, other: "Tally") -> "Tally":
        failures = sorted(self.failures + other.failures, key=lambda failure: failure.game)
        sums = {ratio: own + other.sums[ratio] for ratio, own in self.sums.items() if other.sums}
        return Tally(
            self.counts + other.counts,
            sums or self.sums or other.sums,
            tuple(failures[:FAILURES_KEPT]),
        )


Tallies = tuple[Tally, ...]
"""One for each rule set."""


def add(these: Tallies, those: Tallies) -> Tallies:
    return tuple(this + that for this, that in zip(these, those, strict=True))


@attrs.frozen
class Plan:
    """Everything that decides the results."""

    schedule: Schedule
    rule_sets: tuple[Rules, ...]
    games: int
    max_steps: int

    @property
    def players(self) -> int:
        return len(self.schedule.bots)

    @property
    def deals(self) -> int:
        return -(-self.games // self.players)

    def nothing(self) -> Tallies:
        return tuple(Tally() for _ in self.rule_sets)


def play_deals(plan: Plan, start: int, stop: int) -> Tallies:
    total = plan.nothing()
    for deal in range(start, stop):
        total = add(total, _play_deal(plan, deal))
    return total


def _play_deal(plan: Plan, deal: int) -> Tallies:
    numbers = range(deal * plan.players, min((deal + 1) * plan.players, plan.games))
    tallies: list[Tally] = []
    for rules in plan.rule_sets:
        counts: Counter[Key] = Counter()
        failures = []
        for number in numbers:
            game = ArenaGame(plan.schedule, rules, number).play(plan.max_steps)
            counts.update(game.counts)
            failures += [game.failure] if game.failure else []
        first = tallies[0].counts if tallies else counts
        sums = {
            (y, x): Sums.of_deal(counts[y], counts[x], first[y], first[x])
            for y, x in ratios(plan.players)
        }
        tallies.append(Tally(counts, sums, tuple(failures)))
    return tuple(tallies)
