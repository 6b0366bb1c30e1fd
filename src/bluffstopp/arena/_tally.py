"""A worker's job: play some deals, and return sums whose size does not grow with their number."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

import attrs

from bluffstopp import Rules
from bluffstopp.codec import Record

from ._counting import Key
from ._estimates import Sums
from ._failures import Failure, GameFailed
from ._play import ArenaGame
from ._schedule import Schedule
from ._statistics import Ratio, ratios

FAILURES_KEPT = 10


@attrs.frozen
class Tally:
    """Totals for some games under one rule set. It is frozen, so Ctrl-C cannot half update it."""

    counts: Counter[Key]
    sums: dict[Ratio, Sums]
    failures: tuple[Failure, ...] = ()

    @property
    def games(self) -> int:
        return self.counts["games"]

    def __add__(self, other: "Tally") -> "Tally":
        failures = sorted(self.failures + other.failures, key=lambda failure: failure.game)
        sums = {ratio: own + other.sums[ratio] for ratio, own in self.sums.items()}
        return Tally(self.counts + other.counts, sums, tuple(failures[:FAILURES_KEPT]))


Tallies = tuple[Tally, ...]
"""One for each rule set."""


def add(these: Tallies, those: Tallies) -> Tallies:
    return tuple(this + that for this, that in zip(these, those, strict=True))


class GameId(NamedTuple):
    """The index of a rule set in the plan, and the number of a game under it."""

    rule_set: int
    number: int


@attrs.frozen(kw_only=True)
class Plan:
    """Everything that decides the results."""

    schedule: Schedule
    rule_sets: tuple[Rules, ...]
    games: range
    max_steps: int
    keep_going: bool
    wants_records: bool

    @property
    def players(self) -> int:
        return len(self.schedule.bots)

    @property
    def deals(self) -> range:
        first = self.games[0] // self.players
        last = self.games[-1] // self.players
        return range(first, last + 1)

    def games_of(self, deal: int) -> Iterator[GameId]:
        """Yield the games of one deal, in the order in which they are played."""
        numbers = range(deal * self.players, (deal + 1) * self.players)
        for rule_set in range(len(self.rule_sets)):
            for number in numbers:
                if number in self.games:
                    yield GameId(rule_set, number)

    def game(self, game_id: GameId) -> ArenaGame:
        rules = self.rule_sets[game_id.rule_set]
        return ArenaGame(self.schedule, rules, game_id.number, self.max_steps)

    def empty_tallies(self) -> Tallies:
        empty = Tally(Counter(), dict.fromkeys(ratios(self.players), Sums()))
        return (empty,) * len(self.rule_sets)


@attrs.frozen
class Job:
    """Some deals of a plan. The games in `lost` have killed or hung a worker, and stay failed."""

    plan: Plan
    deals: range
    lost: dict[GameId, ArenaGame] = attrs.Factory(dict)


@attrs.frozen
class Played:
    """The result of a job.

    Attributes:
        first_deal: Which job it was.
        tallies: The totals of its deals.
        records: Its games, if the plan wants them.
        error: Set if the job stopped at a failed game, because the plan does not keep going.
    """

    first_deal: int
    tallies: Tallies
    records: list[Record]
    error: GameFailed | None = None


def _play_game(_game_id: GameId, game: ArenaGame) -> ArenaGame:
    return game.play()


def play_job(job: Job, play: Callable[[GameId, ArenaGame], ArenaGame] = _play_game) -> Played:
    """Play the job's deals, each game by a call of `play`."""
    plan = job.plan
    tallies = plan.empty_tallies()
    records: list[Record] = []
    for deal in job.deals:
        games_by_rules: list[list[ArenaGame]] = [[] for _ in plan.rule_sets]
        for game_id in plan.games_of(deal):
            game = job.lost.get(game_id)
            if game is None:
                game = play(game_id, plan.game(game_id))
            if plan.wants_records:
                records.append(game.record())
            if game.failure and not plan.keep_going:
                return Played(job.deals.start, tallies, records, game.error())
            games_by_rules[game_id.rule_set].append(game)
        tallies = add(tallies, _tally_deal(games_by_rules, plan.players))
    return Played(job.deals.start, tallies, records)


def _tally_deal(games_by_rules: list[list[ArenaGame]], players: int) -> Tallies:
    """Return the tallies of one deal. Each pairs its counts with those of the first rule set."""
    first = _total_counts(games_by_rules[0])
    tallies = []
    for games in games_by_rules:
        counts = _total_counts(games)
        sums = {}
        for ratio in ratios(players):
            sums[ratio] = Sums.of_deal(
                y=counts[ratio.numerator],
                x=counts[ratio.denominator],
                first_y=first[ratio.numerator],
                first_x=first[ratio.denominator],
            )
        failures = tuple(game.failure for game in games if game.failure)
        tallies.append(Tally(counts, sums, failures))
    return tuple(tallies)


def _total_counts(games: list[ArenaGame]) -> Counter[Key]:
    total: Counter[Key] = Counter()
    for game in games:
        total.update(game.counts)
    return total
