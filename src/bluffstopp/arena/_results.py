"""What a tournament found."""

import os
from typing import final

import attrs

from .._core._checks import check_number
from .._core._rules import Rules
from ..codec import Record
from . import _json, _plot, _text
from ._estimates import Estimate, Sums, change, estimate
from ._play import Failure, Game, plugin_actions
from ._schedule import Schedule, names_of
from ._statistics import Ratio, Statistics, statistics
from ._tally import Plan, Tallies, Tally


@final
@attrs.frozen(kw_only=True)
class Result:
    """A tournament under one rule set. `print` it for a table.

    A tuple of numbers has one for each player, in the order of `bots`. A failed game counts only
    in `games`, `failed` and `failures`.

    Attributes:
        names: The players' names.
        rules: The rules in force.
        seed: Gives this result again.
        max_steps: The step limit.
        games: How many were played: fewer than asked for, if it was `stopped`.
        wins: Games won.
        drawn: Games that a rule ended with no winner.
        unfinished: Games that met the step limit.
        failed: Games that a bot or a rule broke off.
        failures: The first ten of those.
        plays: Cards played.
        bluffs: Plays that were bluffs.
        caught: Bluffs that were challenged.
        challenges: Challenges made.
        catches: Challenges that caught a bluff.
        plugin_actions: `(plugin, action, times)` for each action that a rule adds.
        statistics: Rates and lengths, with confidence intervals.
        stopped: `None` if every game was played; else `"interrupted"`, or how the executor failed.
    """

    names: tuple[str, ...]
    rules: Rules
    seed: int
    max_steps: int
    games: int
    wins: tuple[int, ...]
    drawn: int
    unfinished: int
    failed: int
    failures: tuple[Failure, ...]
    plays: tuple[int, ...]
    bluffs: tuple[int, ...]
    caught: tuple[int, ...]
    challenges: tuple[int, ...]
    catches: tuple[int, ...]
    plugin_actions: tuple[tuple[str, str, int], ...]
    statistics: Statistics = attrs.field(repr=False)
    stopped: str | None
    _schedule: Schedule = attrs.field(eq=False, repr=False)

    @property
    def warnings(self) -> tuple[str, ...]:
        """Reasons to doubt the figures, such as a rule's action that no bot ever used."""
        return tuple(_text.warnings(self))

    def record(self, game: int) -> Record:
        """The game of this number, from 0. No game is stored, so it is played again.

        Its `meta` names the bot at each seat, under `name.0`, `name.1` and so on. A failed game
        ends where it failed.
        """
        check_number("game", game, 0)
        return Game(self._schedule, self.rules, game).play(self.max_steps).record(self.names)

    def to_json(self) -> str:
        """The attributes and `warnings`, as a JSON object."""
        return _json.dumps(_json.of_result(self))

    def plot(self, path: str | os.PathLike[str]) -> None:
        """Draw the figures to a `.png`, `.svg` or `.pdf` file. Needs the `arena` extra."""
        _plot.save([self], path)

    def __str__(self) -> str:
        return _text.report([self], [])


@final
@attrs.frozen
class Comparison:
    """The same tournament under several rule sets. `print` it for a table.

    Attributes:
        results: One for each rule set.
        changes: For each rule set after the first, its figures less those of the first. The
            intervals pair the games deal by deal. One that leaves out zero shows an effect.
    """

    results: tuple[Result, ...]
    changes: tuple[Statistics, ...] = attrs.field(repr=False)

    def to_json(self) -> str:
        """`results` and `changes`, as a JSON object."""
        return _json.dumps(_json.of_comparison(self))

    def plot(self, path: str | os.PathLike[str]) -> None:
        """Draw the figures to a `.png`, `.svg` or `.pdf` file. Needs the `arena` extra."""
        _plot.save(self.results, path)

    def __str__(self) -> str:
        return _text.report(self.results, self.changes)


def comparison_of(plan: Plan, tallies: Tallies, stopped: str | None) -> Comparison:
    pairs = zip(plan.rule_sets, tallies, strict=True)
    return Comparison(
        tuple(_result(plan, rules, tally, stopped) for rules, tally in pairs),
        tuple(_changes(plan.players, tally, tallies[0]) for tally in tallies[1:]),
    )


def _result(plan: Plan, rules: Rules, tally: Tally, stopped: str | None) -> Result:
    counts = tally.counts

    def by_player(thing: str) -> tuple[int, ...]:
        return tuple(counts[thing, player] for player in range(plan.players))

    def figure(ratio: Ratio, is_share: bool) -> Estimate | None:
        return estimate(tally.sums.get(ratio, Sums()), is_share=is_share)

    return Result(
        names=names_of(plan.schedule.bots),
        rules=rules,
        seed=plan.schedule.seed,
        max_steps=plan.max_steps,
        games=tally.games,
        wins=by_player("wins"),
        drawn=counts["finished"] - counts["won"],
        unfinished=counts["unfinished"],
        failed=counts["failed"],
        failures=tally.failures,
        plays=by_player("plays"),
        bluffs=by_player("bluffs"),
        caught=by_player("caught"),
        challenges=by_player("challenges"),
        catches=by_player("catches"),
        plugin_actions=tuple((*key, counts[key]) for key in plugin_actions(rules).values()),
        statistics=statistics(plan.players, figure, even_share=1 / plan.players),
        stopped=stopped,
        schedule=plan.schedule,
    )


def _changes(players: int, tally: Tally, first: Tally) -> Statistics:
    def figure(ratio: Ratio, is_share: bool) -> Estimate | None:
        own, base = tally.sums.get(ratio, Sums()), first.sums.get(ratio, Sums())
        return change(own, base, is_share=is_share)

    return statistics(players, figure, even_share=0)
