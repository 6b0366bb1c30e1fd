"""The course of a game: what follows from each action."""

import functools
from collections.abc import Callable

from ._actions import Accept, Action, Challenge, Pass, Play
from ._draft import Draft
from ._events import Accepted, Challenged, GameOver, Passed, Played, TurnStarted, WentOut
from ._legal import allows, offer_of
from ._refusals import refusal
from ._state import State, check_state
from ._values import TURN, WINDOW, Offence, Phase, TakePile, Turn, outcome_of, turn_of

_TAKE_PILE = TakePile()
_accepted, _passed = functools.cache(Accepted), functools.cache(Passed)


def apply(state: State, action: Action) -> State:
    """The state that follows `action`. Its `events` tell what happened. `state` is unchanged.

    Raises:
        IllegalAction: `action` is not among `legal_actions(state, action.seat)`.
        PluginError: A rule plugin failed.
    """
    check_state(state)
    if not isinstance(action, Action) or type(action.seat) is not int:
        raise refusal(state, action)
    if action.seat not in state.to_act:
        raise refusal(state, action)
    draft = Draft(state)
    handle = _HANDLERS.get(type(action))
    if handle and allows(state, action):
        handle(draft, action)
    elif not handle and (offer := offer_of(state, action)):
        draft.perform(*offer)
        if _has_nothing_to_play(draft):
            end_turn(draft, draft.rules.next_turn)
    else:
        raise refusal(state, action)
    return draft.state


def _play(draft: Draft, play: Play) -> None:
    hand = draft.hands[play.seat]
    place = hand.index(play.card)
    draft.set_hand(play.seat, hand[:place] + hand[place + 1 :])
    draft.pile += (play.card,)
    draft.to_beat, draft.claimant, draft.passes = play.claim, play.seat, 0
    draft.phase, draft.to_act, draft.is_open = WINDOW, (), True
    draft.emit(Played(play.seat, play.claim, play.card))
    draft.to_act = draft.rules.challengers(draft.state)
    if not draft.to_act:
        draft.is_open = False
        end_turn(draft, draft.rules.next_turn)


def _pass(draft: Draft, action: Pass) -> None:
    draft.passes += 1
    draft.to_act = ()
    draft.emit(_passed(action.seat))
    end_turn(draft, draft.rules.next_turn)


def _accept(draft: Draft, action: Accept) -> None:
    place = draft.to_act.index(action.seat)
    draft.to_act = draft.to_act[:place] + draft.to_act[place + 1 :]
    draft.is_open = bool(draft.to_act)
    draft.emit(_accepted(action.seat))
    if not draft.is_open:
        end_turn(draft, draft.rules.next_turn)


def _challenge(draft: Draft, action: Challenge) -> None:
    rules, seat = draft.rules, action.seat
    claimant, claim, card = draft.on_turn, draft.to_beat, draft.pile[-1]
    assert claim is not None
    bluff = not rules.is_truthful(card, claim)
    draft.to_act, draft.is_open = (), False
    draft.emit(Challenged(seat, claimant, claim, card, bluff))
    if bluff:
        draft.penalize(claimant, Offence.BLUFF, _TAKE_PILE)
    else:
        draft.penalize(seat, Offence.WRONG_CHALLENGE, _TAKE_PILE)
    draft.let_react()
    end_turn(draft, lambda state: turn_of(rules.leader(state, claimant, seat, bluff), True))


_HANDLERS: dict[type[Action], Callable[..., None]] = {
    Play: _play,
    Pass: _pass,
    Accept: _accept,
    Challenge: _challenge,
}


def end_turn(draft: Draft, following: Callable[[State], Turn]) -> None:
    """Let empty hands go out, then end the game or start the turn that `following` names."""
    while True:
        draft.to_act = ()
        if () in draft.hands:
            _go_out(draft)
        if (draft.turn_number or draft.finished) and draft.rules.is_over(draft.state):
            draft.phase, draft.outcome = Phase.OVER, outcome_of(draft.players, draft.finished)
            draft.emit(GameOver(draft.outcome))
            return
        _start_turn(draft, following(draft.state))
        if not _has_nothing_to_play(draft):
            return
        following = draft.rules.next_turn


def _go_out(draft: Draft) -> None:
    # One at a time, from the seat on turn: a reaction to one may fill or empty another's hand.
    seats = (*range(draft.on_turn, draft.players), *range(draft.on_turn))
    while empty := [s for s in seats if not draft.hands[s] and s not in draft.finished]:
        draft.finished += (empty[0],)
        draft.emit(WentOut(empty[0]))


def _start_turn(draft: Draft, turn: Turn) -> None:
    if turn.free_lead:
        draft.to_beat, draft.claimant, draft.passes = None, None, 0
    draft.phase, draft.on_turn, draft.to_act = TURN, turn.seat, (turn.seat,)
    draft.turn_number += 1
    draft.emit(TurnStarted(turn.seat, draft.turn_number, draft.to_beat))


def _has_nothing_to_play(draft: Draft) -> bool:
    """Whether a plugin has emptied the hand of a seat whose turn is unplayed."""
    return not draft.hands[draft.on_turn] and draft.phase is TURN
