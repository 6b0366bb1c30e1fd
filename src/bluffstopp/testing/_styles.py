"""Ways to play that, between them, reach every part of a game."""

import random

import attrs

from .._core._actions import Accept, Action, Challenge, Pass, Play
from .._core._legal import actions_of
from .._core._state import State


@attrs.frozen
class Style:
    """The chance of each kind of action, where it is legal."""

    extra: float
    challenge: float
    truth: float
    passing: float


SHEDDING = Style(extra=0.0, challenge=0.0, truth=1.0, passing=0.0)
STYLES = (
    Style(extra=0.1, challenge=0.1, truth=0.9, passing=0.2),  # Reaches last cards and the end.
    Style(extra=0.25, challenge=0.4, truth=0.1, passing=0.1),  # Penalties, and an empty stock.
    Style(extra=0.03, challenge=0.02, truth=0.7, passing=0.85),  # Late turns with cards unseen.
    Style(extra=0.05, challenge=0.03, truth=0.95, passing=0.05),
    Style(extra=0.01, challenge=0.25, truth=0.5, passing=0.4),
)


def choose(state: State, style: Style, luck: random.Random, seat: int | None = None) -> Action:
    """An action of `seat`, or of any of the seats that are to act."""
    seat = luck.choice(state.to_act) if seat is None else seat
    legal = actions_of(state, seat)
    base = {type(a): a for a in legal._others if isinstance(a, Pass | Accept | Challenge)}
    extras = legal._others[len(base) :]
    if extras and luck.random() < style.extra:
        return luck.choice(extras)
    if Accept in base:
        return base[Challenge if luck.random() < style.challenge else Accept]
    if not legal._claims or (Pass in base and luck.random() < style.passing):
        return base[Pass]
    true = [card for card in legal._cards if card in legal._claims]
    if true and luck.random() < style.truth:
        card = luck.choice(true)
        return Play(seat, card, card)
    return Play(seat, luck.choice(legal._cards), luck.choice(legal._claims))
