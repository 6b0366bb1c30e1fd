"""A worker's job: play some deals, and return sums whose size does not grow with their number."""

from collections import Counter
from collections.abc import Callable

import attrs

from bluffstopp import Rules
from bluffstopp.codec import Record

from ._estimates import Sums
from ._play import ArenaGame, Failure, Key
from ._schedule import Schedule, names_of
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
    games: int
    max_steps: int
    wants_records: bool

    @property
    def players(self) -> int:
        return len(self.schedule.bots)

    @property
    def deals(self) -> int:
        return -(-self.games // self.players)

    def empty_tallies(self) -> Tallies:
        return tuple(Tally() for _ in self.rule_sets)


GameId = tuple[int, int]
"""The index of a rule set in the plan, and the number of a game."""


@attrs.frozen
class Job:
    """The deals in `range(start, stop)`.

    `lost` maps each game that killed or hung a worker to the reason. It fails without being played.
    """

    plan: Plan
    start: int
    stop: int
    lost: dict[GameId, str] = attrs.Factory(dict)


Played = tuple[Tallies, list[Record]]


def play_job(job: Job, on_start: Callable[[GameId], object] | None = None) -> Played:
    """Play the job's deals. Return the tallies, and the records if the plan wants them."""
    total, records = job.plan.empty_tallies(), list[Record]()

    def play(game_id: GameId) -> ArenaGame:
        plan = job.plan
        game = ArenaGame(plan.schedule, plan.rule_sets[game_id[0]], game_id[1])
        if game_id in job.lost:
            game.fail(None, job.lost[game_id])
        else:
            if on_start:
                on_start(game_id)
            game = game.play(plan.max_steps)
        if plan.wants_records:
            records.append(game.record(names_of(plan.schedule.bots)))
        return game

    for deal in range(job.start, job.stop):
        total = add(total, _play_deal(job.plan, deal, play))
    return total, records


def _play_deal(plan: Plan, deal: int, play: Callable[[GameId], ArenaGame]) -> Tallies:
    numbers = range(deal * plan.players, min((deal + 1) * plan.players, plan.games))
    tallies: list[Tally] = []
    for place in range(len(plan.rule_sets)):
        counts: Counter[Key] = Counter()
        failures = []
        for number in numbers:
            game = play((place, number))
            counts.update(game.counts)
            failures += [game.failure] if game.failure else []
        first = tallies[0].counts if tallies else counts
        sums = {
            (y, x): Sums.of_deal(counts[y], counts[x], first[y], first[x])
            for y, x in ratios(plan.players)
        }
        tallies.append(Tally(counts, sums, tuple(failures)))
    return tuple(tallies)
