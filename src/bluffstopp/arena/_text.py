"""Results as a table of plain text."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ._estimates import Estimate
from ._labels import label_of, printable
from ._statistics import Statistics

if TYPE_CHECKING:
    from ._results import Result

_FAILURES_SHOWN = 3
_MANY_UNFINISHED = 0.05


def report(results: Sequence[Result], changes: Sequence[Statistics]) -> str:
    first = results[0]
    each = " under each rule set" if changes else ""
    lines = [f"{_games(first.games)}{each}, seed {first.seed}. Brackets hold 95% intervals.", ""]
    lines += _table(results, changes)
    if changes:
        lines += ["", "A * marks a change whose interval leaves out zero."]
    notes = [note for result in results for note in _notes(result, len(results) > 1)]
    if first.stopped:
        notes.insert(0, f"Stopped early ({first.stopped}): these are the games that were played.")
    return "\n".join([*lines, *([""] if notes else []), *map(printable, notes)])


def warnings(result: Result) -> Iterator[str]:
    if result.failed:
        yield f"{_games(result.failed)} of {result.games:,} failed, and no figure counts them"
    counted = result.games - result.failed
    if result.unfinished > _MANY_UNFINISHED * counted:
        yield (
            f"{_games(result.unfinished)} met the limit of {result.max_steps:,} steps, "
            "so the true length is greater than shown"
        )
    for plugin, action, times in result.plugin_actions:
        if counted and not times:
            yield (
                f"the bots never used {action} of the rule {plugin!r}, "
                "so the figures do not show what it does; try the bot 'random', or one of your own"
            )


def _games(count: int) -> str:
    return f"{count:,} game{'' if count == 1 else 's'}"


def _notes(result: Result, is_one_of_many: bool) -> Iterator[str]:
    under = f" ({label_of(result.rules)})" if is_one_of_many else ""
    for warning in result.warnings:
        yield f"Warning{under}: {warning}."
    for failure in result.failures[:_FAILURES_SHOWN]:
        who = "" if failure.player is None else f"{result.names[failure.player]}: "
        yield f"Failed{under}: game {failure.game} of seed {failure.seed}: {who}{failure.message}"


def _table(results: Sequence[Result], changes: Sequence[Statistics]) -> list[str]:
    names = [printable(name) for name in results[0].names]
    actions = list(dict.fromkeys(row[:2] for result in results for row in result.plugin_actions))
    has_draws = any(result.drawn for result in results)
    extra_titles = ["Games with no winner"] * has_draws
    extra_titles += [f"{action} ({plugin}) per game" for plugin, action in actions]
    titles = [title for title, *_ in _rows(names, results[0].statistics)]
    columns = [["", *titles, *map(printable, extra_titles)]]
    for result, change in zip(results, [None, *changes], strict=True):
        times = {row[:2]: row[2] for row in result.plugin_actions}
        counted = max(1, result.games - result.failed)
        extras = [f"{result.drawn:,}"] * has_draws
        extras += [f"{times[key] / counted:.2f}" if key in times else "-" for key in actions]
        columns.append(_column(label_of(result.rules), names, result.statistics, extras))
        if change:
            columns.append(_column("change", names, change, [""] * len(extras), is_change=True))
    widths = [max(map(len, column)) for column in columns]
    return [
        "   ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()
        for row in zip(*columns, strict=True)
    ]


def _rows(
    names: Sequence[str], figures: Statistics
) -> Iterator[tuple[str, Estimate | None, str | None]]:
    """Title, figure and unit. A heading has no unit."""
    for heading, by_player in (
        ("Games won", figures.win_rates),
        ("Plays that were bluffs", figures.bluff_rates),
        ("Bluffs that were caught", figures.caught_rates),
        ("Challenges that were right", figures.catch_rates),
    ):
        yield heading, None, None
        yield from ((f"  {n}", figure, "%") for n, figure in zip(names, by_player, strict=True))
    yield "Turns per game", figures.turns, ""
    yield "Steps per game", figures.steps, ""
    yield "Unfinished games", figures.unfinished_rate, "%"
    yield "First seat's edge", figures.first_seat_edge, "+%"


def _column(
    heading: str,
    names: Sequence[str],
    figures: Statistics,
    extras: Sequence[str],
    *,
    is_change: bool = False,
) -> list[str]:
    cells = [_cell(figure, unit, is_change) for _, figure, unit in _rows(names, figures)]
    cells += [(extra, "") for extra in extras]
    width = max(len(value) for value, _ in cells)
    return [heading, *(f"{value:>{width}} {interval}" for value, interval in cells)]


def _cell(figure: Estimate | None, unit: str | None, is_change: bool) -> tuple[str, str]:
    if figure is None:
        return "" if unit is None else "- ", ""
    scale, suffix = (100, "%") if unit else (1, " ")
    sign = "+" if is_change or unit == "+%" else ""
    value, low, high = (
        f"{number * scale:{sign}z.1f}" if math.isfinite(number) else "?"
        for number in (figure.value, figure.low, figure.high)
    )
    star = " *" if is_change and not figure.low <= 0 <= figure.high else ""
    return value + suffix, f"[{low}, {high}]{star}"
