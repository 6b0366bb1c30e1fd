"""The figures that a tournament estimates, and the counts behind each."""

from collections.abc import Callable
from typing import TypeAlias, final

import attrs

from ._estimates import Estimate
from ._play import Key

Ratio: TypeAlias = tuple[Key, Key]


@final
@attrs.frozen(kw_only=True)
class Statistics:
    """The figures of a tournament, or how much other rules changed them.

    A tuple has one figure for each player. A figure is `None` if there was nothing to measure,
    such as the share of caught bluffs for a bot that never bluffed. A failed game counts as
    played and won by nobody in `win_rates`. The other figures leave it out.

    Attributes:
        win_rates: The share of all games that the player won.
        bluff_rates: The share of the player's plays that were bluffs.
        caught_rates: The share of the player's bluffs that were caught.
        catch_rates: The share of the player's challenges that caught a bluff.
        turns: Turns played in a game. An unfinished game counts with those that it got to.
        steps: Actions made in a game, answers included. An unfinished game counts with `max_steps`.
        unfinished_rate: The share of games that reached the step limit.
        first_seat_edge: The share of wins that went to the seat with the first turn, minus an
            even share.
    """

    win_rates: tuple[Estimate | None, ...]
    bluff_rates: tuple[Estimate | None, ...]
    caught_rates: tuple[Estimate | None, ...]
    catch_rates: tuple[Estimate | None, ...]
    turns: Estimate | None
    steps: Estimate | None
    unfinished_rate: Estimate | None
    first_seat_edge: Estimate | None


@attrs.frozen
class Column:
    """What a table or a plot shows of one rule set.

    Attributes:
        label: The rules, as text.
        statistics: Its figures.
        seat_rates: The share of games won from each seat.
        extras: Other figures as text, by their titles.
    """

    label: str
    statistics: Statistics
    seat_rates: tuple[Estimate | None, ...]
    extras: dict[str, str]


def statistics(
    players: int, figure: Callable[[Ratio, bool], Estimate | None], *, even_share: float
) -> Statistics:
    """Return the statistics, calling `figure(ratio, is_share)` for each figure."""

    def by_player(top: str, bottom: str) -> tuple[Estimate | None, ...]:
        return tuple(figure(((top, p), (bottom, p)), True) for p in range(players))

    edge = figure(("first won", "winners"), True)
    return Statistics(
        win_rates=tuple(figure((("wins", p), "games"), True) for p in range(players)),
        bluff_rates=by_player("bluffs", "plays"),
        caught_rates=by_player("caught", "bluffs"),
        catch_rates=by_player("catches", "challenges"),
        turns=figure(("turns", "not failed"), False),
        steps=figure(("steps", "not failed"), False),
        unfinished_rate=figure(("unfinished", "not failed"), True),
        first_seat_edge=edge and Estimate(*(end - even_share for end in attrs.astuple(edge))),
    )


def seat_ratios(players: int) -> list[Ratio]:
    return [(("seat wins", seat), "games") for seat in range(players)]


def ratios(players: int) -> list[Ratio]:
    """Return every ratio that a result needs."""
    asked = seat_ratios(players)
    statistics(players, lambda ratio, _: asked.append(ratio), even_share=0)
    return asked
