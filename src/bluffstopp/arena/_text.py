"""Results as a table of plain text."""

import math
import textwrap
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from bluffstopp.frontends._wording import plain

from ._estimates import Estimate
from ._statistics import Column, Statistics

_GAP = "  "
_NARROWEST = 14  # Titles and names of rules are not wrapped to less than this.
_NOTHING = "- "


class _Row(NamedTuple):
    title: str
    figure: Estimate | None = None
    is_heading: bool = False
    is_share: bool = True
    is_signed: bool = False


class _Cell(NamedTuple):
    value: str
    interval: str = ""


def table(
    names: Sequence[str], shown: Sequence[Column], changes: Sequence[Statistics], width: int
) -> list[str]:
    """Return the lines of the table. Each rule set after the first is followed by its change.

    Rule sets that do not fit in `width` go on in a block below, with the titles repeated.
    """
    extra_titles = _extra_titles(shown)
    row_titles = [row.title for row in _rows(names, shown[0].statistics, shown[0].seat_rates)]
    titles = [plain(title) for title in ("", *row_titles, *extra_titles)]

    blocks = [[titles]]
    for rule_set, change in zip(shown, [None, *changes], strict=True):
        cells = [_cell(row) for row in _rows(names, rule_set.statistics, rule_set.seat_rates)]
        cells += [_Cell(rule_set.extras.get(title, _NOTHING)) for title in extra_titles]
        heading = rule_set.label.replace(",", ", ")  # So that it can be wrapped between options.
        columns = [_column(heading, cells)]
        if change:
            cells = [_cell(row, is_change=True) for row in _rows(names, change)]
            columns.append(_column("change", cells))
        block_has_figures = len(blocks[-1]) > 1
        if block_has_figures and _total_width(blocks[-1] + columns) > width:
            blocks.append([titles])
        blocks[-1] += columns

    lines: list[str] = []
    for block in blocks:
        if lines:
            lines.append("")
        lines += _lines(block, width)
    return lines


def wrap(text: str, width: int) -> list[str]:
    return textwrap.wrap(text, width, break_on_hyphens=False) or [""]


def _extra_titles(shown: Sequence[Column]) -> list[str]:
    """Return the title of each extra figure that any of the rule sets has, once."""
    titles = [title for rule_set in shown for title in rule_set.extras]
    return list(dict.fromkeys(titles))


def _longest(texts: Sequence[str]) -> int:
    return max(len(text) for text in texts)


def _total_width(columns: Sequence[Sequence[str]]) -> int:
    gaps = len(_GAP) * (len(columns) - 1)
    return sum(_longest(column) for column in columns) + gaps


def _lines(columns: Sequence[Sequence[str]], width: int) -> Iterator[str]:
    """Yield a block's lines. If it is too wide, wrap the name of its rules, and then the titles."""
    widths = [_longest(column) for column in columns]
    excess = _total_width(columns) - width
    figures = columns[1][1:]  # Those under the name of the rules, which must not be wrapped.
    least_widths = {1: max(_NARROWEST, _longest(figures)), 0: _NARROWEST}
    for index, least in least_widths.items():
        cut = min(max(0, excess), widths[index] - least)
        widths[index] -= cut
        excess -= cut
    for row in zip_longest(*columns, fillvalue=""):
        wrapped = [wrap(text, room) for text, room in zip(row, widths, strict=True)]
        for parts in zip_longest(*wrapped, fillvalue=""):
            padded = [part.ljust(room) for part, room in zip(parts, widths, strict=True)]
            yield _GAP.join(padded).rstrip()


def _rows(
    names: Sequence[str], figures: Statistics, seat_rates: Sequence[Estimate | None] = ()
) -> Iterator[_Row]:
    for heading, by_player in (
        ("Games won", figures.win_rates),
        ("Plays that were bluffs", figures.bluff_rates),
        ("Bluffs that were caught", figures.caught_rates),
        ("Challenges that were right", figures.catch_rates),
    ):
        yield _Row(heading, is_heading=True)
        for name, figure in zip(names, by_player, strict=True):
            yield _Row(f"  {name}", figure)
    yield _Row("Turns per game", figures.turns, is_share=False)
    yield _Row("Steps per game", figures.steps, is_share=False)
    yield _Row("Unfinished games", figures.unfinished_rate)
    yield _Row("First seat's edge", figures.first_seat_edge, is_signed=True)
    yield _Row("Games won by seat", is_heading=True)
    for seat, figure in enumerate(seat_rates):
        yield _Row(f"  seat {seat}", figure)


def _column(heading: str, cells: Sequence[_Cell]) -> list[str]:
    width = _longest([cell.value for cell in cells])
    lines = [f"{cell.value:>{width}} {cell.interval}" for cell in cells]
    return [heading, *lines]


def _cell(row: _Row, *, is_change: bool = False) -> _Cell:
    if row.is_heading:
        return _Cell("")
    figure = row.figure
    if figure is None:
        return _Cell(_NOTHING)
    scale = 100 if row.is_share else 1
    unit = "%" if row.is_share else " "
    sign = "+" if is_change or row.is_signed else ""

    def written(number: float) -> str:
        return f"{number * scale:{sign}z.1f}" if math.isfinite(number) else "?"

    interval = f"[{written(figure.low)}, {written(figure.high)}]"
    may_be_zero = figure.low <= 0 <= figure.high
    if is_change and not may_be_zero:
        interval += " *"
    return _Cell(written(figure.value) + unit, interval)
