"""What a tournament found, and its report."""

import json
import math
import os
import shutil
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, final

import attrs

from bluffstopp import Rules
from bluffstopp._core import Printer, check_number
from bluffstopp._plugins import rule_texts
from bluffstopp.codec import Record
from bluffstopp.frontends._wording import plain

from . import _plot, _text
from ._estimates import Estimate
from ._failures import Failure
from ._play import ArenaGame
from ._schedule import Schedule
from ._statistics import Column, Statistics

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FAILURES_SHOWN = 3


@final
@attrs.frozen(kw_only=True)
class Result:
    """What [`tournament`][bluffstopp.arena.tournament] found. Print it to get a table.

    Each tuple of numbers but `wins_by_seat` has one for each player, in the order of `bots`. A
    failed game counts as played and won by nobody, and its moves are not counted.

    Attributes:
        names: The players' names.
        rules: The rules in force.
        seed: The tournament's seed. Pass it again to get the same result.
        max_steps: The number of actions after which a game counted as unfinished.
        games: How many games were played, failed and unfinished ones included.
        wins: Games won, alone or as a co-winner.
        wins_by_seat: Games won from each seat, whoever sat there, starting on the dealer's left.
        drawn: Games that a rule ended with no winner.
        unfinished: Games that reached `max_steps`.
        failed: Games in which a bot or a rule failed. Without `keep_going` there are none.
        failures: The first ten of those.
        plays: Plays made. Several cards under one claim are one play.
        bluffs: Plays that were bluffs.
        caught: Bluffs that were challenged.
        challenges: Challenges made.
        catches: Challenges that caught a bluff.
        plugin_actions: `(plugin, action, times)` for each action that a rule adds.
        statistics: Rates and lengths, with confidence intervals.
        stopped: Why the `arena` command stopped early, for its report. It is `None` in a result
            that `tournament` or `compare` returns, because they raise instead.

    Examples:
        >>> from bluffstopp.arena import tournament
        >>> from bluffstopp.bots import HonestBot, RandomBot
        >>> result = tournament([HonestBot, RandomBot], games=10, seed=1)
        >>> print(result)
        10 games, seed 1. Brackets hold 95% intervals.
        ...
        >>> result.statistics.win_rates[0].value
        0.6
        >>> result.record(7).meta["game"]
        '7'
    """

    names: tuple[str, ...]
    rules: Rules
    seed: int
    max_steps: int
    games: int
    wins: tuple[int, ...]
    wins_by_seat: tuple[int, ...]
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
    _seat_rates: tuple[Estimate | None, ...] = attrs.field(repr=False)
    _schedule: Schedule = attrs.field(eq=False, repr=False)

    @property
    def warnings(self) -> tuple[str, ...]:
        """Reasons to doubt the figures, such as a rule's action that no bot ever used."""
        return tuple(_warnings(self))

    def record(self, game: int) -> Record:
        """Return the record of one game. No game is stored, so this process plays it again.

        Args:
            game: The game's number, from 0.

        Returns:
            A record whose `meta` names the bot at each seat, under `name.0`, `name.1` and so on.
                The record of a failed game ends where it failed.

        Raises:
            InvalidInput: `game` is not a whole number from 0 up.
        """
        game = check_number("game", game, 0)
        played = ArenaGame(self._schedule, self.rules, game, self.max_steps).play()
        return played.record()

    def to_json(self) -> str:
        """Return the attributes and `warnings` as a JSON object.

        Seeds are strings, since JavaScript rounds large numbers. An infinite bound is `null`.
        """
        return json.dumps(_data_of(self), indent=2, allow_nan=False)

    def plot(self, path: str | os.PathLike[str] | None = None) -> "Figure":
        """Draw the statistics with their intervals. This needs the `arena` extra.

        Args:
            path: A `.png`, `.svg` or `.pdf` file to create or replace.

        Returns:
            A matplotlib figure, which a notebook shows.

        Raises:
            InvalidInput: `path` has another ending.
            OSError: The file cannot be written. An old one is left whole.
        """
        return _draw([self], path)

    def _repr_pretty_(self, printer: Printer, _is_cycle: bool) -> None:
        printer.text(str(self))  # A notebook shows this.

    def __str__(self) -> str:
        return _report([self], [])


@final
@attrs.frozen
class Comparison:
    """What [`compare`][bluffstopp.arena.compare] found. Print it to get a table.

    Attributes:
        results: One for each rule set, in order.
        changes: For each rule set after the first, its figures minus those of the first. The
            intervals pair the games deal by deal. An interval that excludes zero shows an effect.

    Examples:
        >>> from bluffstopp import Rules, load_rules
        >>> from bluffstopp.arena import compare
        >>> from bluffstopp.bots import HonestBot
        >>> rule_sets = [Rules(), load_rules("jokers")]
        >>> comparison = compare([HonestBot, HonestBot], rule_sets, games=10, seed=1)
        >>> len(comparison.results), len(comparison.changes)
        (2, 1)
        >>> print(comparison)
        10 games under each rule set, seed 1. Brackets hold 95% intervals.
        ...
    """

    results: tuple[Result, ...]
    changes: tuple[Statistics, ...] = attrs.field(repr=False)

    def to_json(self) -> str:
        """Return `results` and `changes` as a JSON object.

        Each result is written as by [`Result.to_json`][bluffstopp.arena.Result.to_json].
        """
        results = [_data_of(result) for result in self.results]
        changes = [_as_dict(change) for change in self.changes]
        return json.dumps({"results": results, "changes": changes}, indent=2, allow_nan=False)

    def plot(self, path: str | os.PathLike[str] | None = None) -> "Figure":
        """Draw as [`Result.plot`][bluffstopp.arena.Result.plot] does, with all the rule sets."""
        return _draw(self.results, path)

    def _repr_pretty_(self, printer: Printer, _is_cycle: bool) -> None:
        printer.text(str(self))  # A notebook shows this.

    def __str__(self) -> str:
        return _report(self.results, self.changes)


def _draw(results: Sequence[Result], path: str | os.PathLike[str] | None) -> "Figure":
    first = results[0]
    each = " under each rule set" if len(results) > 1 else ""
    title = [f"{_games(first.games)}{each}, with 95% intervals"]
    if first.stopped:
        title.append("The run stopped early.")
    columns = [_column(result) for result in results]
    for result, column in zip(results, columns, strict=True):
        under = f" ({column.label})" if len(results) > 1 else ""
        if result.failed:
            title.append(f"{_games(result.failed)} failed{under}, counted as won by nobody.")
        if result.unfinished:
            title.append(f"{_games(result.unfinished)} met the step limit{under}.")
    return _plot.draw(title, first.names, columns, path)


def _report(results: Sequence[Result], changes: Sequence[Statistics]) -> str:
    first = results[0]
    each = " under each rule set" if changes else ""
    width = shutil.get_terminal_size().columns
    heading = f"{_games(first.games)}{each}, seed {first.seed}. Brackets hold 95% intervals."
    columns = [_column(result) for result in results]
    lines = _text.wrap(heading, width)
    lines.append("")
    lines += _text.table(first.names, columns, changes, width)
    if changes:
        lines.append("")
        lines += _text.wrap("A * marks a change whose interval leaves out zero.", width)

    notes = []
    if first.stopped:
        notes.append(f"Stopped early ({first.stopped}): these are the games that were played.")
    for result in results:
        notes += _notes(result, width, is_one_of_many=len(results) > 1)
    if notes:
        lines.append("")
        lines += [plain(note) for note in notes]
    return "\n".join(lines)


def _warnings(result: Result) -> Iterator[str]:
    if result.failed:
        yield (
            f"{_games(result.failed)} of {result.games:,} failed. A failed game counts as won by "
            "nobody, and only the rates of wins include it"
        )
    if result.unfinished:
        yield (
            f"{_games(result.unfinished)} met the limit of {result.max_steps:,} steps. Such a game "
            "counts as won by nobody, and with the length that it had then"
        )
    has_counted_games = result.games > result.failed
    for plugin, action, times in result.plugin_actions:
        if has_counted_games and times == 0:
            yield (
                f"the bots never used {action} of the rule {plugin!r}, "
                "so the figures do not show what it does; try the bot 'random', or one of your own"
            )


def _games(count: int) -> str:
    return "1 game" if count == 1 else f"{count:,} games"


def _notes(result: Result, width: int, *, is_one_of_many: bool) -> Iterator[str]:
    under = f" ({_column(result).label})" if is_one_of_many else ""
    for warning in result.warnings:
        yield from _text.wrap(f"Warning{under}: {warning}.", width)
    for failure in result.failures[:_FAILURES_SHOWN]:
        who = "" if failure.player is None else f"{result.names[failure.player]}: "
        yield f"Failed{under}: game {failure.game} of seed {failure.seed}: {who}{failure.message}"


def _column(result: Result) -> Column:
    counted = max(1, result.games - result.failed)
    extras = {}
    if result.drawn:
        extras["Games with no winner"] = f"{result.drawn:,} "
    if result.failed:
        extras["Failed games"] = f"{result.failed:,} "
    for plugin, action, times in result.plugin_actions:
        extras[f"{action} ({plugin}) per game"] = f"{times / counted:.2f}"
    label = plain(" ".join(rule_texts(result.rules)) or "base game")
    return Column(label, result.statistics, result._seat_rates, extras)  # noqa: SLF001


def _data_of(result: Result) -> dict[str, object]:
    actions: dict[str, dict[str, int]] = {}
    for plugin, action, times in result.plugin_actions:
        actions.setdefault(plugin, {})[action] = times
    return _as_dict(result, "rules", "_seat_rates", "_schedule") | {
        "rules": rule_texts(result.rules),
        "plugin_actions": actions,
        "warnings": result.warnings,
    }


def _as_dict(value: attrs.AttrsInstance, *left_out: str) -> dict[str, object]:
    return attrs.asdict(
        value, filter=attrs.filters.exclude(*left_out), value_serializer=_json_value
    )


def _json_value(_owner: object, field: "attrs.Attribute[object] | None", value: object) -> object:
    if field is not None and field.name == "seed":
        return str(value)  # JavaScript rounds large numbers.
    if isinstance(value, float) and math.isinf(value):
        return None  # JSON has no infinity.
    return value
