"""Styles of random play that together reach every part of a game."""

import random
from collections.abc import Sequence

import attrs

import bluffstopp as bs
from bluffstopp._core import anytime_of, lowest_true_claims, non_plays, plugins_with


@attrs.frozen
class Style:
    """The chance of each kind of action, where it is legal."""

    extra: float
    challenge: float
    truth: float
    passing: float


_ELIMINATING = 0.05
SHEDDING = Style(extra=0.0, challenge=0.0, truth=1.0, passing=0.0)
STYLES = (
    Style(extra=0.1, challenge=0.1, truth=0.9, passing=0.2),  # Reaches last cards and the end.
    Style(extra=0.25, challenge=0.4, truth=0.1, passing=0.1),  # Penalties, and an empty stock.
    Style(extra=0.03, challenge=0.02, truth=0.7, passing=0.85),  # Late turns with cards unseen.
    Style(extra=0.05, challenge=0.03, truth=0.95, passing=0.05),
    Style(extra=0.01, challenge=0.25, truth=0.5, passing=0.4),
)


def actor(state: bs.State, style: Style, rng: random.Random) -> int:
    """Return a seat that is to act, or now and then one that can act out of turn."""
    if plugins_with(state.rules, "anytime_actions") and rng.random() < style.extra:
        seat = rng.choice(state.still_in)
        if bs.legal_actions(state, seat):
            return seat
    return rng.choice(state.to_act)


def choose(state: bs.State, style: Style, rng: random.Random, seat: int | None = None) -> bs.Action:
    """Return a random legal action of `seat`, or of any seat that can act."""
    seat = actor(state, style, rng) if seat is None else seat
    legal = bs.legal_actions(state, seat)
    others, anytime = non_plays(legal), anytime_of(legal)
    if anytime and (seat not in state.to_act or rng.random() < style.extra):
        action = _of_any_kind(anytime, rng)
        # Seldom take an action that eliminates a seat, or no game would reach its late turns.
        if not _eliminates(state, action) or rng.random() < _ELIMINATING:
            return action
        if seat not in state.to_act:
            return choose(state, style, rng, rng.choice(state.to_act))
    others = others[: len(others) - len(anytime)]
    if state.phase is bs.Phase.CHOICE:
        return _of_any_kind(others, rng)
    base = {type(a): a for a in others if isinstance(a, bs.Pass | bs.Accept | bs.Challenge)}
    extras = others[len(base) :]
    if extras and rng.random() < style.extra:
        return rng.choice(extras)
    if bs.Challenge in base:
        challenges = rng.random() < style.challenge or bs.Accept not in base
        return base[bs.Challenge if challenges else bs.Accept]
    cards, claims = tuple(dict.fromkeys(state.hands[seat])), state.rules.claims(state)
    if not claims or (bs.Pass in base and rng.random() < style.passing):
        return base[bs.Pass]
    true_claims = lowest_true_claims(state.rules, claims)
    true = [card for card in cards if card in true_claims]
    if true and rng.random() < style.truth:
        card = rng.choice(true)
        return bs.Play(seat, card, true_claims[card])
    return bs.Play(seat, rng.choice(cards), rng.choice(claims))


def played_on(state: bs.State, style: Style, rng: random.Random, steps: int) -> bs.State:
    """Return the state after so many random actions, or at the end of the game."""
    while state.to_act and (steps := steps - 1) >= 0:
        state = bs.apply(state, choose(state, style, rng))
    return state


def _of_any_kind(actions: Sequence[bs.Action], rng: random.Random) -> bs.Action:
    """Pick a class and then an action, so that a class with many actions is not favoured."""
    kind = rng.choice(list(dict.fromkeys(map(type, actions))))
    return rng.choice([action for action in actions if type(action) is kind])


def _eliminates(state: bs.State, action: bs.Action) -> bool:
    try:
        return bs.apply(state, action).eliminated != state.eliminated
    except bs.IllegalAction:
        return False  # The caller gets the same error when it applies the action.
