"""A worker's job: play some deals, and return sums whose size does not grow with their number."""

from collections import Counter
from collections.abc import Callable

import attrs

from bluffstopp import Rules
from bluffstopp.codec import Record

from ._estimates import Sums
from ._play import ArenaGame, Failure, Key
from ._schedule import Schedule
from ._statistics import Ratio, ratios

FAILURES_KEPT = 10


@attrs.frozen
class Tally:
    """Totals for some games under one rule set. Immutable, so Ctrl-C leaves none half updated."""

    counts: Counter[Key]
    sums: dict[Ratio, Sums]
    failures: tuple[Failure, ...] = ()

    @property
    def games(self) -> int:
        return self.counts["games"] + self.counts["failed"]

    def __add__(self, other: "Tally") -> "Tally":
        failures = sorted(self.failures + other.failures, key=lambda failure: failure.game)
        sums = {ratio: own + other.sums[ratio] for ratio, own in self.sums.items()}
        return Tally(self.counts + other.counts, sums, tuple(failures[:FAILURES_KEPT]))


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

    def game(self, place: int, number: int) -> ArenaGame:
        return ArenaGame(self.schedule, self.rule_sets[place], number, self.max_steps)

    def empty_tallies(self) -> Tallies:
        empty = Tally(Counter(), dict.fromkeys(ratios(self.players), Sums()))
        return (empty,) * len(self.rule_sets)


GameId = tuple[int, int]
"""The index of a rule set in the plan, and the number of a game."""


@attrs.frozen
class Job:
    """Some deals of a plan. The games in `lost` have killed or hung a worker, and stay failed."""

    plan: Plan
    deals: range
    lost: dict[GameId, ArenaGame] = attrs.Factory(dict)


Played = tuple[Tallies, list[Record]]


def play_job(
    job: Job, play: Callable[[GameId, ArenaGame], ArenaGame] = lambda _, game: game.play()
) -> Played:
    """Play the job's deals. Return the tallies, and the records if the plan wants them."""
    plan, players = job.plan, job.plan.players
    total, records = plan.empty_tallies(), list[Record]()
    for deal in job.deals:
        numbers = [n for n in range(deal * players, (deal + 1) * players) if n in plan.games]
        games = [
            [job.lost.get((place, n)) or play((place, n), plan.game(place, n)) for n in numbers]
            for place in range(len(plan.rule_sets))
        ]
        total = add(total, _tally_deal(games, players))
        if plan.wants_records:
            records += [game.record() for each in games for game in each]
    return total, records


def _tally_deal(games_by_rules: list[list[ArenaGame]], players: int) -> Tallies:
    tallies: list[Tally] = []
    for games in games_by_rules:
        counts = sum((game.counts for game in games), Counter[Key]())
        failures = [game.failure for game in games if game.failure]
        first = tallies[0].counts if tallies else counts
        sums = {
            (y, x): Sums.of_deal(counts[y], counts[x], first[y], first[x])
            for y, x in ratios(players)
        }
        tallies.append(Tally(counts, sums, tuple(failures)))
    return tuple(tallies)
