"""Ways to play that, between them, reach every part of a game."""

import random

import attrs

from bluffstopp import Accept, Action, Challenge, Pass, Play, State, legal_actions
from bluffstopp._core import non_plays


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


def choose(state: State, style: Style, rng: random.Random, seat: int | None = None) -> Action:
    """An action of `seat`, or of any of the seats that are to act."""
    seat = rng.choice(state.to_act) if seat is None else seat
    others = non_plays(legal_actions(state, seat))
    base = {type(a): a for a in others if isinstance(a, Pass | Accept | Challenge)}
    extras = others[len(base) :]
    if extras and rng.random() < style.extra:
        return rng.choice(extras)
    if Accept in base:
        return base[Challenge if rng.random() < style.challenge else Accept]
    cards, claims = tuple(dict.fromkeys(state.hands[seat])), state.rules.claims(state)
    if not claims or (Pass in base and rng.random() < style.passing):
        return base[Pass]
    true = [card for card in cards if card in claims]
    if true and rng.random() < style.truth:
        card = rng.choice(true)
        return Play(seat, card, card)
    return Play(seat, rng.choice(cards), rng.choice(claims))
