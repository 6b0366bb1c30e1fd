"""Results as a picture: a panel for each figure, and a colour for each rule set."""

from __future__ import annotations

import functools
import io
import math
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from bluffstopp import InvalidInput
from bluffstopp._core import quote
from bluffstopp._plugins import require
from bluffstopp.codec._files import check_path, replace_file
from bluffstopp.frontends._wording import plain

from ._estimates import Estimate
from ._statistics import Column, Statistics

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Okabe and Ito's colours, which the colour-blind can tell apart.
_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
_MARKERS = "osD^v"


class _Panel(NamedTuple):
    title: str
    pick: Callable[[Statistics], Sequence[Estimate | None]]
    scale: int = 100
    is_signed: bool = False


_BY_PLAYER = (
    _Panel("Games won (%)", lambda figures: figures.win_rates),
    _Panel("Plays that were bluffs (%)", lambda figures: figures.bluff_rates),
    _Panel("Bluffs that were caught (%)", lambda figures: figures.caught_rates),
)
_BY_GAME = (
    _Panel("Turns per game", lambda figures: [figures.turns], scale=1),
    _Panel("Unfinished games (%)", lambda figures: [figures.unfinished_rate]),
    _Panel("First seat's edge (%)", lambda figures: [figures.first_seat_edge], is_signed=True),
)


def check_plot_path(path: str | os.PathLike[str]) -> None:
    """Raise if the file cannot be drawn. It is cheap to call before any game."""
    suffix = check_path(path).suffix.lower()
    if suffix not in (".png", ".svg", ".pdf"):
        raise InvalidInput(f"a plot's name ends in .png, .svg or .pdf, unlike {quote(str(path))}")
    require("matplotlib.figure", "arena")


def draw(
    title: Sequence[str],
    names: Sequence[str],
    columns: Sequence[Column],
    path: str | os.PathLike[str] | None,
) -> Figure:
    """Return the plot under the lines of `title`, and save it if there is a `path`."""
    if path is not None:
        check_plot_path(path)
    require("matplotlib.figure", "arena")
    from matplotlib.figure import Figure  # Not pyplot, which has global state and wants a screen.

    row_height = 0.2 + 0.2 * len(columns)  # Inches.
    heights = [0.4 + row_height * len(names), 0.4 + row_height]
    title_height = 0.2 * len(title)
    figure = Figure(figsize=(11, 1.7 + title_height + sum(heights)), layout="constrained")
    figure.suptitle("\n".join(_literal(line) for line in title))
    gaps = {"wspace": 0.06, "hspace": 0.08}
    top, bottom = figure.subplots(2, 3, height_ratios=heights, sharey="row", gridspec_kw=gaps)

    statistics = [column.statistics for column in columns]
    labels = [_literal(name) for name in names]
    for axes, panel in zip(top, _BY_PLAYER, strict=True):
        _draw_panel(axes, panel, labels, statistics)
    for axes, panel in zip(bottom, _BY_GAME, strict=True):
        _draw_panel(axes, panel, [""], statistics)
    # Dotted lines show an even share of the wins, and no edge for the first seat.
    top[0].axvline(100 / len(names), color="0.5", linestyle=":", zorder=1)
    bottom[2].axvline(0, color="0.5", linestyle=":", zorder=1)
    _draw_legend(figure, columns)

    # Without pyplot, a notebook would not know how to show it.
    figure._repr_png_ = functools.partial(_picture, figure, "png")  # type: ignore[attr-defined]
    if path is not None:
        replace_file(Path(path), picture_for(Path(path), figure), is_private=False)
    return figure


def picture_for(path: Path, figure: Figure) -> bytes:
    """Return the figure in the format that the path's suffix names."""
    return _picture(figure, path.suffix.removeprefix(".").lower())


def _picture(figure: Figure, kind: str) -> bytes:
    file = io.BytesIO()
    figure.savefig(file, format=kind, dpi=130)
    return file.getvalue()


def _draw_legend(figure: Figure, columns: Sequence[Column]) -> None:
    from matplotlib.lines import Line2D

    samples = []
    for index in range(len(columns)):
        colour, marker = _style(index)
        samples.append(Line2D([], [], color=colour, marker=marker))
    figure.legend(
        samples,
        [_literal(column.label) for column in columns],
        loc="outside lower center",
        ncols=min(3, len(columns)),
        frameon=False,
    )


def _draw_panel(
    axes: Axes, panel: _Panel, labels: Sequence[str], statistics: Sequence[Statistics]
) -> None:
    """Draw a row for each label, and in it an estimate for each rule set."""
    for index, figures in enumerate(statistics):
        offset_in_row = 0.8 * ((index + 0.5) / len(statistics) - 0.5)
        for row, estimate in enumerate(panel.pick(figures)):
            if estimate is not None:
                _draw_estimate(axes, estimate, panel.scale, row + offset_in_row, _style(index))
    left, right = axes.get_xlim() if axes.lines else (0, 1)
    left = min(left, -1) if panel.is_signed else 0
    right = max(right, 1)
    axes.set_xlim(left, right + 0.12 * (right - left))  # Room for the numbers.
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.set_yticks(range(len(labels)), labels)
    axes.tick_params(axis="y", length=0)
    axes.set_title(panel.title, loc="left", size=11)
    axes.grid(axis="x", color="0.92")
    axes.spines[["top", "right"]].set_visible(False)


def _draw_estimate(
    axes: Axes, estimate: Estimate, scale: int, y: float, style: tuple[str, str]
) -> None:
    colour, marker = style
    value = estimate.value * scale
    low = estimate.low * scale
    high = estimate.high * scale
    if not math.isfinite(high):  # Too few deals to give an interval.
        low = high = value
    axes.plot([low, high], [y, y], color=colour, clip_on=False)
    axes.plot(value, y, color=colour, marker=marker, markersize=5, clip_on=False)
    axes.annotate(
        f"{value:z.1f}", (high, y), (6, 0), textcoords="offset points", va="center", size=8
    )


def _style(index: int) -> tuple[str, str]:
    """Return the colour and the marker of a rule set."""
    return _COLOURS[index % len(_COLOURS)], _MARKERS[index % len(_MARKERS)]


def _literal(text: str) -> str:
    return plain(text).replace("$", r"\$")  # Two dollar signs would start a formula.
