"""Results as a table of plain text."""

import math
import textwrap
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from bluffstopp.frontends._wording import plain

from ._estimates import Estimate
from ._statistics import Column, Statistics

_GAP = "  "
_LEAST_TITLE = 14


def table(
    names: Sequence[str], shown: Sequence[Column], changes: Sequence[Statistics], width: int
) -> list[str]:
    """Return the lines of the table. Each rule set after the first is followed by its change.

    Rule sets that do not fit in `width` go on in a block below, with the titles repeated.
    """
    extras = list(dict.fromkeys(title for each in shown for title in each.extras))
    titles = [title for title, *_ in _rows(names, shown[0].statistics, shown[0].seat_rates)]
    titles = [plain(title) for title in ("", *titles, *extras)]
    blocks = [[titles]]
    for each, change in zip(shown, [None, *changes], strict=True):
        cells = [_cell(*row[1:]) for row in _rows(names, each.statistics, each.seat_rates)]
        cells += [(each.extras.get(title, "- "), "") for title in extras]
        columns = [_column(each.label.replace(",", ", "), cells)]
        if change:
            cells = [_cell(*row[1:], is_change=True) for row in _rows(names, change)]
            columns.append(_column("change", cells))
        if len(blocks[-1]) > 1 and _width(blocks[-1] + columns) > width:
            blocks.append([titles])
        blocks[-1] += columns
    return [line for block in blocks for line in ("", *_lines(block, width))][1:]


def wrap(text: str, width: int) -> list[str]:
    return textwrap.wrap(text, width, break_on_hyphens=False) or [""]


def _width(columns: Sequence[Sequence[str]]) -> int:
    return len(_GAP.join(max(column, key=len) for column in columns))


def _lines(columns: Sequence[Sequence[str]], width: int) -> Iterator[str]:
    """Yield a block's lines. If it is too wide, wrap the name of its rules, and then the titles."""
    widths, excess = [max(map(len, column)) for column in columns], _width(columns) - width
    for place, least in ((1, max(_LEAST_TITLE, *map(len, columns[1][1:]))), (0, _LEAST_TITLE)):
        cut = min(max(0, excess), widths[place] - least)
        widths[place] -= cut
        excess -= cut
    for row in zip_longest(*columns, fillvalue=""):
        for cells in zip_longest(*map(wrap, row, widths), fillvalue=""):
            yield _GAP.join(map(str.ljust, cells, widths)).rstrip()


def _rows(
    names: Sequence[str], figures: Statistics, seat_rates: Sequence[Estimate | None] = ()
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
    yield "Games won by seat", None, None
    yield from ((f"  seat {seat}", figure, "%") for seat, figure in enumerate(seat_rates))


def _column(heading: str, cells: Sequence[tuple[str, str]]) -> list[str]:
    width = max(len(value) for value, _ in cells)
    return [heading, *(f"{value:>{width}} {interval}" for value, interval in cells)]


def _cell(figure: Estimate | None, unit: str | None, *, is_change: bool = False) -> tuple[str, str]:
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
