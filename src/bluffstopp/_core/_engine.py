"""The course of a game: what follows from each action.

An action's handler does what the action itself means, and sets the draft's `step`. `advance` then
takes the game from there to the next point at which somebody must act.
"""

import functools
from collections.abc import Callable

from ._actions import Accept, Action, Challenge, Pass, Play
from ._claims import announced_claim
from ._dealing import deal_again_if_asked
from ._draft import Draft
from ._events import Accepted, Challenged, GameOver, Passed, Played, TurnStarted, WentOut
from ._hooks._base_rules import TAKE_PILE
from ._legal import allows, choosers, offer_of
from ._refusals import refusal
from ._rules import seat_or_next
from ._state import State, check_state
from ._values import (
    AT_END,
    AT_PENALTY,
    AT_TURN,
    AT_WINDOW,
    TURN,
    WINDOW,
    Offence,
    Phase,
    TurnResult,
)

# These events are cached, because building a frozen instance is slower than looking one up.
_accepted, _passed = functools.cache(Accepted), functools.cache(Passed)
_free_lead = functools.lru_cache(maxsize=4096)(lambda seat, number: TurnStarted(seat, number, None))


def apply(state: State, action: Action) -> State:
    """Return the state that follows an action.

    The function is pure: `state` is unchanged, and the same arguments always give the same result.

    Args:
        state: The game before the action.
        action: One of [`legal_actions(state, action.seat)`][bluffstopp.legal_actions].

    Returns:
        The next state in which somebody must act or the game is over. Its `events` tell what
            happened.

    Raises:
        IllegalAction: The action is not legal now. The error's `code` says why.
        InvalidInput: `state` is not a state.
        PluginError: A rule plugin failed.

    Examples:
        >>> from bluffstopp import Card, Challenge, Play, apply
        >>> from bluffstopp.testing import position
        >>> state = position(["3S 9H", "2C"], to_beat="5H")
        >>> state = apply(state, Play(0, card=Card.parse("3S"), claim=Card.parse("KH")))
        >>> state = apply(state, Challenge(1))
        >>> [type(event).__name__ for event in state.events]
        ['Challenged', 'PileTaken', 'TurnStarted']
        >>> state.events[0].bluff
        True
    """
    if type(state) is not State:
        check_state(state)
    handle = _HANDLERS.get(type(action))
    if not (handle or isinstance(action, Action)) or type(action.seat) is not int:
        raise refusal(state, action)
    draft = Draft(state)
    if handle and action.seat in state.to_act and allows(state, action):
        handle(draft, action)
    elif not handle and (offer := offer_of(state, action)):
        draft.resume()
        draft.perform(*offer)
    else:
        raise refusal(state, action)
    return advance(draft)


def _play(draft: Draft, play: Play) -> None:
    claim = play.claim
    if draft.hooks.has_meanings and not draft._from_format_1:
        # Otherwise the choice among equal claims, such as the four queens, could tell of the card.
        claim = announced_claim(draft.rules, claim, draft.rules.claims(draft.state))
    hand = draft.hands[play.seat]
    place = hand.index(play.card)
    draft.set_hand(play.seat, hand[:place] + hand[place + 1 :])
    draft.pile += (play.card,)
    draft.to_beat, draft.claimant, draft.passes = claim, play.seat, 0
    draft.phase, draft.to_act, draft.step = WINDOW, (), AT_WINDOW
    draft.emit(Played(play.seat, claim, play.card))
    if draft.step is AT_WINDOW:  # A rule may have eliminated the claimant.
        draft.to_act = draft.rules.challengers(draft.state)


def _pass(draft: Draft, action: Pass) -> None:
    draft.passes += 1
    draft.to_act, draft.step = (), AT_END
    draft.emit(_passed(action.seat))


def _accept(draft: Draft, action: Accept) -> None:
    place = draft.to_act.index(action.seat)
    draft.to_act = draft.to_act[:place] + draft.to_act[place + 1 :]
    draft._unanswered = False
    if not draft.to_act:
        draft.close_window()
    draft.emit(_accepted(action.seat))


def _challenge(draft: Draft, action: Challenge) -> None:
    ask, claim, pile = draft.hooks.ask, draft.to_beat, draft.pile
    assert claim is not None
    others = pile[-ask.open_cards(draft.state) : -1]
    bluff = ask.is_bluff(draft.state)
    draft.laid = len(others) + 1
    draft.to_act, draft.step = (), AT_PENALTY
    draft.challenger, draft.bluff = action.seat, bluff
    draft.emit(Challenged(action.seat, draft.on_turn, claim, pile[-1], bluff, others))


_Handlers = dict[type[Action], Callable[..., None]]
_HANDLERS: _Handlers = {Play: _play, Pass: _pass, Accept: _accept, Challenge: _challenge}


def advance(draft: Draft) -> State:
    """Advance the game until somebody must act or it is over, and return that state."""
    may_require = draft.hooks.required_actions
    while True:
        step = draft.step
        if step is AT_WINDOW:
            if not draft.to_act and draft._unanswered:
                draft.to_act = draft.rules.challengers(draft.state)
            if not draft.to_act:
                step = AT_END
                draft.close_window()
        elif step is AT_TURN and not draft.hands[draft.on_turn]:  # A rule has emptied the hand.
            step = draft.step = AT_END
            draft.to_act = ()
        if may_require and (seats := choosers(draft.state._snapshot())):
            draft.pause(seats)
            return draft.state
        if step is AT_END:
            _end_turn(draft)
            if draft.outcome:
                return draft.state
        elif step is AT_PENALTY:
            _penalize_loser(draft)
        else:
            return draft.state


def _penalize_loser(draft: Draft) -> None:
    assert draft.challenger is not None
    draft.step = AT_END
    if draft.bluff:
        draft.penalize(draft.on_turn, Offence.BLUFF, TAKE_PILE)
    else:
        draft.penalize(draft.challenger, Offence.WRONG_CHALLENGE, TAKE_PILE)
    draft.let_react()


def _end_turn(draft: Draft) -> None:
    """Go on from the end of a turn or of the dealing: to a new deal, the end, or the next turn."""
    draft._unanswered = False
    has_had_turn = draft.turn_in_deal > 0
    result = draft.turn_result() if draft.hooks.taking_result and has_had_turn else None
    if draft.hooks.turn_ending and has_had_turn:
        _ask_turn_ending(draft, result)
        if deal_again_if_asked(draft):
            return
    if () in draft.hands:
        _go_out(draft)
    may_be_over = has_had_turn or draft.finished or draft.eliminated
    if may_be_over and draft.rules.is_over(draft.state):
        _end_game(draft)
    else:
        _start_next_turn(draft, result)


def _ask_turn_ending(draft: Draft, result: TurnResult | None) -> None:
    draft.next_dealer = None
    for name, turn_ending in draft.hooks.turn_ending:
        takes_result = (name, "turn_ending") in draft.hooks.taking_result
        if takes_result or draft.on_turn not in draft.eliminated:
            draft.consult(name, "turn_ending", turn_ending, result)
            draft.let_react()


def _end_game(draft: Draft) -> None:
    """End the game, unless a rule deals again."""
    outcome = draft.rules.outcome(draft.state)
    if draft.hooks.game_ending:
        draft.next_dealer = None
        for name, game_ending in draft.hooks.game_ending:
            draft.consult(name, "game_ending", game_ending, outcome)
            draft.let_react()
        if deal_again_if_asked(draft):
            return
        outcome = draft.rules.outcome(draft.state)
    draft.outcome = outcome
    draft.phase = Phase.OVER
    draft.emit(GameOver(outcome))


def _start_next_turn(draft: Draft, result: TurnResult | None) -> None:
    rules, state = draft.rules, draft.state
    if draft.challenger is not None:
        # Not `rules.leader`, whose checks of the seats cost a step 2%.
        leader = draft.hooks.ask.leader(state, draft.on_turn, draft.challenger, draft.bluff)
        _start_turn(draft, seat_or_next(state, leader), True)
    elif not draft.turn_in_deal:
        turn = rules.first_turn(state)
        _start_turn(draft, turn.seat, turn.free_lead)
    elif draft.to_beat is None and draft.on_turn in draft.eliminated:
        # The seat was eliminated on its free lead, so the next seat gets that lead.
        _start_turn(draft, rules.next_seat(state, draft.on_turn), True)
    else:
        turn = rules.next_turn(state, result)
        _start_turn(draft, turn.seat, turn.free_lead)


def _go_out(draft: Draft) -> None:
    # One at a time, from the seat on turn: a reaction to one may fill or empty another's hand.
    seats = (*range(draft.on_turn, draft.players), *range(draft.on_turn))
    while True:
        empty = [seat for seat in seats if not draft.hands[seat] and seat in draft.state.still_in]
        if not empty:
            return
        draft.finished += (empty[0],)
        draft.emit(WentOut(empty[0]))


def _start_turn(draft: Draft, seat: int, is_free_lead: bool) -> None:
    if is_free_lead:
        draft.to_beat, draft.claimant, draft.passes = None, None, 0
    draft.phase, draft.on_turn, draft.to_act = TURN, seat, (seat,)
    draft.step, draft.challenger, draft.laid = AT_TURN, None, 1
    draft.turn_number += 1
    draft.turn_in_deal += 1
    if draft.to_beat is None:
        draft.emit(_free_lead(seat, draft.turn_number))
    else:
        draft.emit(TurnStarted(seat, draft.turn_number, draft.to_beat))
