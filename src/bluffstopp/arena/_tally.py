"""A worker's job: play some deals, and return sums whose size does not grow with their number."""

from collections import Counter
from collections.abc import Callable

import attrs

from bluffstopp import Rules
from bluffstopp.codec import Record

from ._estimates import Sums
from ._play import ArenaGame, Failure, Key, Loss
from ._schedule import Schedule
from ._statistics import Ratio, ratios

FAILURES_KEPT = 10


@attrs.frozen
class Tally:
    """Totals for some games under one rule set. Immutable, so Ctrl-C leaves none half updated."""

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
    games: range
    max_steps: int
    wants_records: bool

    @property
    def players(self) -> int:
        return len(self.schedule.bots)

    @property
    def deals(self) -> range:
        return range(self.games[0] // self.players, self.games[-1] // self.players + 1)

    def empty_tallies(self) -> Tallies:
        return tuple(Tally() for _ in self.rule_sets)


GameId = tuple[int, int]
"""The index of a rule set in the plan, and the number of a game."""


@attrs.frozen
class Job:
    """Some deals of a plan. The games in `lost` have killed or hung a worker, and fail unplayed."""

    plan: Plan
    deals: range
    lost: dict[GameId, Loss] = attrs.Factory(dict)


Played = tuple[Tallies, list[Record]]


def play_job(
    job: Job, play: Callable[[GameId, ArenaGame], ArenaGame] = lambda _, game: game.play()
) -> Played:
    """Play the job's deals. Return the tallies, and the records if the plan wants them."""
    plan = job.plan
    total, records = plan.empty_tallies(), list[Record]()

    def outcome_of(place: int, number: int) -> ArenaGame:
        game = ArenaGame(plan.schedule, plan.rule_sets[place], number, plan.max_steps)
        loss = job.lost.get((place, number))
        game = game.lose(loss) if loss else play((place, number), game)
        if plan.wants_records:
            records.append(game.record())
        return game

    for deal in job.deals:
        total = add(total, _play_deal(plan, deal, outcome_of))
    return total, records


def _play_deal(plan: Plan, deal: int, play: Callable[[int, int], ArenaGame]) -> Tallies:
    numbers = [n for n in range(deal * plan.players, (deal + 1) * plan.players) if n in plan.games]
    tallies: list[Tally] = []
    for place in range(len(plan.rule_sets)):
        counts: Counter[Key] = Counter()
        failures = []
        for number in numbers:
            game = play(place, number)
            counts.update(game.counts)
            failures += [game.failure] if game.failure else []
        first = tallies[0].counts if tallies else counts
        sums = {
            (y, x): Sums.of_deal(counts[y], counts[x], first[y], first[x])
            for y, x in ratios(plan.players)
        }
        tallies.append(Tally(counts, sums, tuple(failures)))
    return tuple(tallies)
