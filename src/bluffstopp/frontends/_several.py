"""Turns several cards that are typed as one play, "3c 6c as 3", into the rules' own actions."""

from collections.abc import Sequence

from bluffstopp import Action, Card, Phase, Play, State, View, apply, view_for
from bluffstopp.bots._internal import state_at_sight

from ._menu import move_options
from ._wording import Names


def laying(view: View, names: Names, play: Play, more: Sequence[Card]) -> list[Action]:
    """Return the actions that lay the play's card and then `more` under one claim.

    They are found by trying on a guessed state, so no rule is named. If the rules do not allow all
    the cards, the list has one action for each that they do allow.
    """
    actions: list[Action] = [play]
    if not more:
        return actions
    state = apply(state_at_sight(view), play)
    for card in (*more, None):  # After the cards comes the action that says "no more".
        count = len(actions) + (card is not None)
        for action in _choices(state, play.seat, names, card):
            if (after := apply(state, action)).rules.open_cards(after) == count:
                break
        else:
            break
        state = after
        actions.append(action)
    return actions


def _choices(state: State, seat: int, names: Names, card: Card | None) -> list[Action]:
    if state.phase is not Phase.CHOICE or state.interrupted is not Phase.WINDOW:
        return []
    moves = move_options(view_for(state, seat), names)
    return [move.action for move in moves if move.card is card and not move.is_anytime]
