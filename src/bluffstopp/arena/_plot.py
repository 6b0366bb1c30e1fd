"""Results as a picture: a panel for each figure, and a colour for each rule set."""

from __future__ import annotations

import io
import math
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from .._core._errors import InvalidInput, quote
from .._extras import require
from ._estimates import Estimate
from ._labels import label_of, printable
from ._statistics import Statistics

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from ._results import Result

FORMATS = ("png", "svg", "pdf")
# Okabe and Ito's colours, which the colour-blind can tell apart.
_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
_MARKERS = "osD^v"

_Pick = Callable[[Statistics], Sequence[Estimate | None]]
_BY_PLAYER: dict[str, _Pick] = {
    "Games won (%)": lambda figures: figures.win_rates,
    "Plays that were bluffs (%)": lambda figures: figures.bluff_rates,
    "Bluffs that were caught (%)": lambda figures: figures.caught_rates,
}
_BY_GAME: dict[str, _Pick] = {
    "Turns per game": lambda figures: [figures.turns],
    "Unfinished games (%)": lambda figures: [figures.unfinished_rate],
    "First seat's edge (%)": lambda figures: [figures.first_seat_edge],
}


def check(path: str | os.PathLike[str]) -> str:
    """Return the format, if a plot can be drawn in it. Cheap enough to ask before any game."""
    kind = Path(path).suffix[1:].lower()
    if kind not in FORMATS:
        raise InvalidInput(f"a plot's name ends in .png, .svg or .pdf, unlike {quote(str(path))}")
    require("matplotlib.figure", "arena")
    return kind


def save(results: Sequence[Result], path: str | os.PathLike[str]) -> None:
    kind, picture = check(path), io.BytesIO()
    draw(results).savefig(picture, format=kind, dpi=130)
    Path(path).write_bytes(picture.getvalue())


def draw(results: Sequence[Result]) -> Figure:
    from matplotlib.figure import Figure  # Not pyplot, which has global state and wants a screen.
    from matplotlib.lines import Line2D

    names = [_literal(name) for name in results[0].names]
    row = 0.2 + 0.2 * len(results)
    heights = [0.4 + row * len(names), 0.4 + row]
    figure = Figure(figsize=(11, 1.9 + sum(heights)), layout="constrained")
    gaps = {"wspace": 0.06, "hspace": 0.08}
    top, bottom = figure.subplots(2, 3, height_ratios=heights, sharey="row", gridspec_kw=gaps)
    for row_of_axes, panels, labels in ((top, _BY_PLAYER, names), (bottom, _BY_GAME, [""])):
        for axes, (title, pick) in zip(row_of_axes, panels.items(), strict=True):
            _panel(axes, title, labels, [pick(result.statistics) for result in results])
    top[0].axvline(100 / len(names), color="0.5", linestyle=":", zorder=1)
    bottom[2].axvline(0, color="0.5", linestyle=":", zorder=1)
    each = " under each rule set" if len(results) > 1 else ""
    figure.suptitle(f"{results[0].games:,} games{each}, with 95% intervals")
    styles = map(_style, range(len(results)))
    figure.legend(
        [Line2D([], [], color=colour, marker=marker) for colour, marker in styles],
        [_literal(label_of(result.rules)) for result in results],
        loc="outside lower center",
        ncols=min(3, len(results)),
        frameon=False,
    )
    return figure


def _panel(
    axes: Axes, title: str, labels: Sequence[str], series: Sequence[Sequence[Estimate | None]]
) -> None:
    scale = 100 if "%" in title else 1
    for index, figures in enumerate(series):
        colour, marker = _style(index)
        for place, figure in enumerate(figures):
            if figure is None:
                continue
            y = place + 0.8 * ((index + 0.5) / len(series) - 0.5)
            value, low, high = figure.value * scale, figure.low * scale, figure.high * scale
            if not math.isfinite(high):
                low = high = value
            axes.plot([low, high], [y, y], color=colour, clip_on=False)
            axes.plot(value, y, color=colour, marker=marker, markersize=5, clip_on=False)
            axes.annotate(
                f"{value:z.1f}", (high, y), (6, 0), textcoords="offset points", va="center", size=8
            )
    left, right = axes.get_xlim() if axes.lines else (0, 1)
    left = min(left, -1) if "edge" in title else 0
    right = max(right, 1)
    axes.set_xlim(left, right + 0.12 * (right - left))  # Room for the numbers.
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.set_yticks(range(len(labels)), labels)
    axes.tick_params(axis="y", length=0)
    axes.set_title(title, loc="left", size=11)
    axes.grid(axis="x", color="0.92")
    axes.spines[["top", "right"]].set_visible(False)


def _style(index: int) -> tuple[str, str]:
    return _COLOURS[index % len(_COLOURS)], _MARKERS[index % len(_MARKERS)]


def _literal(text: str) -> str:
    return printable(text).replace("$", r"\$")  # Two dollar signs would start a formula.
