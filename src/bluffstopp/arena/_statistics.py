"""The figures that a tournament estimates, and the counts behind each."""

from collections.abc import Callable
from typing import NamedTuple, final

import attrs

from ._counting import Key
from ._estimates import Estimate


class Ratio(NamedTuple):
    """A figure, as one count divided by another. A share lies between 0 and 1."""

    numerator: Key
    denominator: Key
    is_share: bool = True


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
    players: int, figure: Callable[[Ratio], Estimate | None], *, even_share: float
) -> Statistics:
    """Return the statistics, calling `figure` to work out each ratio."""

    def by_player(numerator: str, denominator: str) -> tuple[Estimate | None, ...]:
        return tuple(
            figure(Ratio((numerator, player), (denominator, player))) for player in range(players)
        )

    win_ratios = [Ratio(("wins", player), "games") for player in range(players)]
    first_seat_share = figure(Ratio("first won", "winners"))
    return Statistics(
        win_rates=tuple(figure(ratio) for ratio in win_ratios),
        bluff_rates=by_player("bluffs", "plays"),
        caught_rates=by_player("caught", "bluffs"),
        catch_rates=by_player("catches", "challenges"),
        turns=figure(Ratio("turns", "not failed", is_share=False)),
        steps=figure(Ratio("steps", "not failed", is_share=False)),
        unfinished_rate=figure(Ratio("unfinished", "not failed")),
        first_seat_edge=_minus(first_seat_share, even_share),
    )


def _minus(figure: Estimate | None, amount: float) -> Estimate | None:
    if figure is None:
        return None
    return Estimate(figure.value - amount, figure.low - amount, figure.high - amount)


def seat_ratios(players: int) -> list[Ratio]:
    return [Ratio(("seat wins", seat), "games") for seat in range(players)]


def ratios(players: int) -> list[Ratio]:
    """Return every ratio that a result needs."""
    needed = seat_ratios(players)
    statistics(players, needed.append, even_share=0)  # Only to learn which ratios it asks for.
    return needed
