"""Results as a table of plain text."""

import math
from collections.abc import Iterator, Sequence

from bluffstopp.frontends._internal import plain

from ._estimates import Estimate
from ._statistics import Column, Statistics


def table(
    names: Sequence[str], shown: Sequence[Column], changes: Sequence[Statistics]
) -> list[str]:
    """Return the lines of the table. Each rule set after the first is followed by its change."""
    names = [plain(name) for name in names]
    actions = list(dict.fromkeys(key for each in shown for key in each.actions))
    has_draws = any(each.drawn for each in shown)
    extra_titles = ["Games with no winner"] * has_draws
    extra_titles += [f"{action} ({plugin}) per game" for plugin, action in actions]
    titles = [title for title, *_ in _rows(names, shown[0].statistics)]
    columns = [["", *titles, *map(plain, extra_titles)]]
    for each, change in zip(shown, [None, *changes], strict=True):
        extras = [f"{each.drawn:,}"] * has_draws
        extras += [f"{each.actions[key]:.2f}" if key in each.actions else "-" for key in actions]
        columns.append(_column(each.label, names, each.statistics, extras))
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
    """Yield the title, the figure and the unit of each row. A heading has no unit."""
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
