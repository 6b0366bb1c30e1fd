"""Checks that the fields of a loaded state or view agree, so that play cannot fail on them."""

import itertools
from collections.abc import Iterable, Sequence

from bluffstopp import Action, Phase, Play, State, View, _core
from bluffstopp._core import Pause, Step

from ._errors import DataError, errors_at

_MAX_COUNT = 2**53  # Above this, JavaScript rounds whole numbers.
# Where a choice can interrupt the game: (step, phase, whether the play was challenged).
_PAUSES = {
    (Step.TURN, Phase.TURN, False),
    (Step.WINDOW, Phase.WINDOW, False),
    (Step.PENALTY, Phase.WINDOW, True),
    (Step.END, Phase.TURN, False),
    (Step.END, Phase.WINDOW, False),
    (Step.END, Phase.WINDOW, True),
}


def _require(holds: object, place: str, cause: str) -> None:
    if not holds:
        raise DataError(cause, place)


def _check_seats(place: str, seats: Sequence[int | None], players: int) -> None:
    with errors_at(place):
        for seat in seats:
            if seat is not None:
                _core.check_seat(seat, players, "a seat")
    _require(len(set(seats)) == len(seats), place, "a seat is listed twice")


def _check_counts(place: str, counts: Iterable[int]) -> None:
    with errors_at(place):
        for count in counts:
            _core.check_number("a count", count, 0, _MAX_COUNT)


def _check_table(
    table: State | View[int | None], pause: Pause | None, place_of_players: str
) -> None:
    """Check the fields that a state and a view have in common."""
    with errors_at(place_of_players):
        _core.check_players(table.players, table.rules)
    players, phase = table.players, table.phase
    _check_seats("claimant", [table.claimant], players)
    _check_seats("on_turn", [table.on_turn], players)
    _check_seats("to_act", table.to_act, players)
    _check_seats("finished", table.finished, players)
    _check_seats("eliminated", table.finished + table.eliminated, players)
    _check_counts("passes", [table.passes])
    _check_counts("turn_number", [table.turn_number])
    _check_counts("deal_number", [table.deal_number])
    _require(table.deal_number > 0, "deal_number", "deals are counted from 1")
    is_within_game = 0 <= table.turn_in_deal <= table.turn_number
    _require(is_within_game, "turn_in_deal", "a deal has no more turns than the whole game")
    _require(table.claimant is None or table.to_beat, "to_beat", "a claimant needs a claim")
    for place, value in (("interrupted", table.interrupted), ("pause", pause)):
        _require(bool(value) == (phase is Phase.CHOICE), place, "a choice has this, and only that")
    if phase is Phase.OVER:
        _require(not table.to_act, "to_act", "nobody is to act when the game is over")
        _check_outcome(table)
        return
    _require(table.outcome is None, "outcome", "a game that goes on has no outcome")
    _require(len(table.still_in) > 1, "finished", "a game that goes on needs two players")
    if pause:
        _check_choice(table, pause)
    else:
        _check_waiting(table, phase, table.to_act, "to_act")


def _check_outcome(table: State | View[int | None]) -> None:
    outcome = table.outcome
    if outcome is None or not _core.plugins_with(table.rules, "outcome"):
        fits = outcome == _core.outcome_of(table.players, table.finished, table.eliminated)
        _require(fits, "outcome", "it does not fit the seats that have finished")
        return
    _check_seats("outcome.places", outcome.places, table.players)
    _check_seats("outcome", outcome.winners, table.players)
    _require(outcome.winners or not outcome.co_winners, "outcome", "co-winners need a winner")


def _check_choice(table: State | View[int | None], pause: Pause) -> None:
    may_choose = table.to_act and set(table.to_act) <= set(table.still_in)
    _require(may_choose, "to_act", "in a choice, seats still in are to act")
    _check_seats("pause.challenger", [pause.challenger], table.players)
    _require(pause.laid > 0, "pause.laid", "a play has at least one card")
    is_challenged = pause.challenger is not None
    fits = (pause.step, table.interrupted, is_challenged) in _PAUSES
    _require(fits, "pause", "no choice comes at this point of the interrupted phase")
    assert table.interrupted is not None
    if pause.step in (Step.TURN, Step.WINDOW):
        _check_waiting(table, table.interrupted, pause.to_act, "pause.to_act")
    else:
        _require(not pause.to_act, "pause.to_act", "nobody is awaited at this step")


def _check_waiting(
    table: State | View[int | None], phase: Phase, to_act: tuple[int, ...], place: str
) -> None:
    on_turn = table.on_turn
    _require(on_turn in table.still_in, "on_turn", "this seat has gone out")
    if phase is Phase.TURN:
        _require(to_act == (on_turn,), place, "in a turn, the seat on turn is to act")
        return
    _require(table.claimant == on_turn, "claimant", "in a window, the claimant is on turn")
    others = _core.others_still_in(table.players, on_turn, table.finished + table.eliminated)
    rule = "in a window, other seats still in are to act, in order from the claimant's left"
    _require(to_act and to_act == tuple(seat for seat in others if seat in to_act), place, rule)


def check_state(state: State, pause: Pause | None, draws: Sequence[tuple[str, int]]) -> None:
    _check_table(state, pause, "hands")
    _check_seats("dealer", [state.dealer], state.players)
    _check_counts("draws", [count for _, count in draws])
    _require(len(dict(draws)) == len(draws), "draws", "a stream is listed twice")
    cards = itertools.chain(*state.hands, state.stock, state.pile, state.discards)
    with errors_at():
        _core.check_deck(cards, state.rules, "hands, stock, pile and discards")
    if state.phase is Phase.WINDOW or (pause and pause.step is Step.WINDOW):
        _require(state.pile, "pile", "in a window, the pile holds the card just played")
    if state.phase is Phase.TURN:
        seat = state.on_turn
        _require(state.hands[seat], f"hands[{seat}]", "the seat on turn has no card")
    if pause:
        fits = _core.choosers(state) == state.to_act
        _require(fits, "to_act", "the rules require others to choose")


def check_view(
    view: View[int | None], pause: Pause | None, actions: Sequence[Action], anytime: int
) -> None:
    _check_table(view, pause, "hand_sizes")
    _check_seats("seat", [view.seat], view.players)
    _check_counts("hand_sizes", view.hand_sizes)
    _check_counts("stock_size", [view.stock_size])
    _check_counts("pile_size", [view.pile_size])
    most_open = max(view.pile_size, 1)
    _require(0 <= view.open_cards <= most_open, "open_cards", "the pile has not so many")
    acts = view.seat in view.to_act
    is_playing = view.seat in view.still_in and view.outcome is None
    _require(view.seat is not None or not view.hand, "hand", "a spectator has no hand")
    _require(not view.claims or (acts and view.phase is Phase.TURN), "claims", "it is not to play")
    _require(0 <= anytime <= len(actions), "anytime", "there are not so many actions")
    has_awaited = len(view.legal_actions) > anytime
    _require(has_awaited == acts, "actions", "a seat that is to act has an action")
    for index, action in enumerate(actions):
        place = f"actions[{index}]"
        _require(is_playing and action.seat == view.seat, place, "this seat cannot do that")
        _require(type(action) is not Play, place, "plays are given by the claims")
